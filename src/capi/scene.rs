//! Making, loading and updating scenes.

use std::mem::MaybeUninit;
use std::path::Path;

use super::handles::{Object, Table};
use super::status::{Outcome, RepaintStatus, guard};
use super::tick::Ticker;
use super::values::{RepaintColor, RepaintSize, RepaintString, answer};
use crate::ui::file::Document;
use crate::{Font, Scene};

static STAGES: Table<Stage, 4096> = Table::new();

/// A scene, with the names of its nodes and its clock.
pub(super) struct Stage {
    pub scene: Scene,
    pub document: Document,
    pub ticker: Ticker,
}

impl Stage {
    /// The scene, once layout has caught up with the setters.
    #[inline]
    pub fn settled(&mut self) -> &mut Scene {
        self.document.ui_mut().settle(&mut self.scene);
        &mut self.scene
    }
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
            ticker: Ticker::default(),
        };
        STAGES.insert(stage).map(|id| Self { id })
    }

    #[inline]
    pub(super) fn with<R>(self, work: impl FnOnce(&mut Stage) -> Outcome<R>) -> Outcome<R> {
        STAGES.with(self.id, work)
    }

    /// The whole body of a function that only changes the scene.
    pub(super) fn change(self, work: impl FnOnce(&mut Stage) -> Outcome) -> RepaintStatus {
        guard(|| self.with(work))
    }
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
