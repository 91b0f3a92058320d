//! Making, loading, updating and ticking scenes.

use std::mem::MaybeUninit;
use std::path::Path;
use std::time::Duration;

use super::handles::{Object, Table};
use super::status::{Outcome, RepaintStatus, guard};
use super::values::{RepaintColor, RepaintSize, RepaintString, answer, offer};
use crate::ui::file::Document;
use crate::{Clock, Font, Scene};

static STAGES: Table<Stage, 4096> = Table::new();

/// A scene, with the names of its nodes and its clock.
pub(super) struct Stage {
    pub scene: Scene,
    pub document: Document,
    clock: Clock,
}

impl Object for Stage {
    const KIND: &'static str = "scene";
    const TAG: u8 = 1;
}

/// A handle to a tree of nodes on a background.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct RepaintScene {
    id: u64,
}

impl RepaintScene {
    fn new((document, scene): (Document, Scene)) -> Outcome<Self> {
        let stage = Stage {
            scene,
            document,
            clock: Clock::default(),
        };
        STAGES.insert(stage).map(|id| Self { id })
    }

    #[inline]
    pub(super) fn with<R>(self, work: impl FnOnce(&mut Stage) -> Outcome<R>) -> Outcome<R> {
        STAGES.with(self.id, work)
    }

    /// The whole body of a function that only changes the scene.
    fn change(self, work: impl FnOnce(&mut Stage) -> Outcome) -> RepaintStatus {
        guard(|| self.with(work))
    }
}

/// What one tick owes.
#[repr(C)]
#[derive(Default)]
pub struct RepaintTick {
    /// How many fixed updates to run now, before rendering.
    updates: u32,
    /// When the next is due, on the caller's clock. `UINT64_MAX` while paused.
    next_micros: u64,
    /// Time that was beyond the cap on catching up, and is forgotten.
    dropped_micros: u64,
}

/// Makes an empty scene. Its updates can load pictures from within the working folder.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_new(
    width: u32,
    height: u32,
    background: RepaintColor,
    scene: Option<&mut MaybeUninit<RepaintScene>>,
) -> RepaintStatus {
    answer(scene, || {
        let (document, mut scene) = Document::parse(r#"{"size": [1, 1]}"#, ".")?;
        scene.resize([width, height])?;
        scene.set_background(background.into());
        RepaintScene::new((document, scene))
    })
}

/// Reads a scene file.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_load(
    path: RepaintString,
    scene: Option<&mut MaybeUninit<RepaintScene>>,
) -> RepaintStatus {
    answer(scene, || RepaintScene::new(Document::load(path.path()?)?))
}

/// Reads the text of a scene file, whose paths are relative to `folder` (null: the working one).
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_parse(
    json: RepaintString,
    folder: RepaintString,
    scene: Option<&mut MaybeUninit<RepaintScene>>,
) -> RepaintStatus {
    answer(scene, || {
        let folder = match folder.is_null() {
            true => Path::new("."),
            false => folder.path()?,
        };
        RepaintScene::new(Document::parse(json.text("the JSON")?, folder)?)
    })
}

/// Frees a scene and its nodes. A null handle is no error.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_free(scene: RepaintScene) -> RepaintStatus {
    guard(|| STAGES.remove(scene.id))
}

/// Applies one line of updates, whole or not at all: `{"set": "score", "text": "10"}`. This reaches
/// every type of node and every key that scene files have.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_update(scene: RepaintScene, json: RepaintString) -> RepaintStatus {
    scene.change(|stage| Ok((stage.document).update(&mut stage.scene, json.text("the JSON")?)?))
}

/// Lets updates load files from within `folder`, as well as from within the scene's own.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_allow_folder(
    scene: RepaintScene,
    folder: RepaintString,
) -> RepaintStatus {
    scene.change(|stage| Ok(stage.document.allow_folder(folder.path()?)?))
}

/// Loads a font file. With `as_default`, text that names no family takes it.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_add_font(
    scene: RepaintScene,
    path: RepaintString,
    as_default: bool,
) -> RepaintStatus {
    scene.change(|stage| {
        let (font, fonts) = (Font::load(path.path()?)?, stage.scene.fonts_mut());
        if as_default {
            fonts.set_default_family(font.family());
        }
        fonts.add(font);
        Ok(())
    })
}

/// Gives the scene's size.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_size(
    scene: RepaintScene,
    size: Option<&mut MaybeUninit<RepaintSize>>,
) -> RepaintStatus {
    answer(size, || scene.with(|stage| Ok(stage.scene.size().into())))
}

/// Changes the scene's size. The nodes stay where they are.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_resize(
    scene: RepaintScene,
    width: u32,
    height: u32,
) -> RepaintStatus {
    scene.change(|stage| Ok(stage.scene.resize([width, height])?))
}

/// Sets the colour under everything.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_set_background(
    scene: RepaintScene,
    color: RepaintColor,
) -> RepaintStatus {
    scene.change(|stage| {
        stage.scene.set_background(color.into());
        Ok(())
    })
}

/// Sets how many updates a second ticks ask for (at first 60), and the most that one tick asks for
/// (at first 5).
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_set_rate(
    scene: RepaintScene,
    updates_per_second: u32,
    max_catch_up: u32,
) -> RepaintStatus {
    scene.change(|stage| {
        if updates_per_second == 0 || max_catch_up == 0 {
            return Err(RepaintStatus::Invalid.because("the rate and the cap must be at least 1"));
        }
        stage.clock.set_rate(&Clock::per_second(updates_per_second));
        stage.clock.set_max_catch_up(max_catch_up);
        Ok(())
    })
}

/// Stops or starts the counting of time. Time spent paused is not owed afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_set_paused(scene: RepaintScene, paused: bool) -> RepaintStatus {
    scene.change(|stage| {
        stage.clock.set_paused(paused);
        Ok(())
    })
}

/// Tells the scene the time, in microseconds since any fixed moment. The first call starts the
/// count. `tick` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_tick(
    scene: RepaintScene,
    now_micros: u64,
    tick: Option<&mut MaybeUninit<RepaintTick>>,
) -> RepaintStatus {
    // Rounded up, so that a caller who sleeps until then does not wake too early.
    let micros = |time: Duration| u64::try_from(time.as_nanos().div_ceil(1000)).unwrap_or(u64::MAX);
    offer(tick, || {
        scene.with(|stage| {
            let due = stage.clock.advance(Duration::from_micros(now_micros));
            Ok(RepaintTick {
                updates: due.updates,
                next_micros: stage.clock.next_deadline().map_or(u64::MAX, micros),
                dropped_micros: micros(due.dropped),
            })
        })
    })
}
