//! LVGL as a scene contestant. `lv_conf.h` and `build.rs` hold its build settings.

mod buffer;
mod display;
mod shapes;
mod sys;
mod tree;

use crate::contestant::SceneContestant;
use crate::picture::Picture;
use crate::workload::{Change, Workload};
use display::Display;
use sys::*;
use tree::{Builder, Image, Object};

/// The ways to run LVGL. Which is quickest depends on the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tuning {
    /// Tracks 32 invalid areas before it gives up and draws the whole screen.
    FewAreas,
    /// Tracks 512.
    ManyAreas,
    /// Tracks none, and draws the whole screen every frame.
    FullRedraw,
    /// Has a cursor scene's rectangles sorted into screen cells.
    Grouped,
}

pub struct Lvgl {
    // Declared before the images, so that the objects that show them are dropped first.
    display: Display,
    _images: Vec<Image>,
    objects: Vec<Object>,
    tuning: Tuning,
    damaged: u64,
}

impl Lvgl {
    pub fn new(workload: &Workload, tuning: Tuning) -> Self {
        let images: Vec<_> = workload.images.iter().map(Image::new).collect();
        let mut display = Display::new();
        if tuning == Tuning::FewAreas {
            display.limit_areas();
        }
        // SAFETY: the images stay in their vector, which is dropped after the display.
        let builder = unsafe { Builder::new(&display, &images) };
        let objects = display.untracked(|| match tuning {
            Tuning::Grouped => builder.grouped(&workload.items),
            _ => builder.flat(&workload.items),
        });
        Self {
            display,
            _images: images,
            objects,
            tuning,
            damaged: 0,
        }
    }

    fn object(&self, item: usize) -> Object {
        let object = self.objects[item];
        assert!(!object.is_null(), "a grouped rectangle cannot change");
        object
    }

    fn apply(&self, change: Change) {
        // SAFETY: the objects live as long as the display, and a script's changes suit their items.
        unsafe {
            match change {
                Change::Move { item, position } => {
                    lv_obj_set_pos(self.object(item), position[0], position[1]);
                }
                Change::SetText { item, text } => tree::set_text(self.object(item), text),
                Change::SetColor { item, color } => {
                    lv_obj_set_style_bg_color(self.object(item), tree::color(color), 0);
                }
                Change::Scroll { item, offset } => {
                    // Scrolling *to* an offset would first measure all the rows.
                    let view = self.object(item);
                    lv_obj_scroll_by(view, 0, lv_obj_get_scroll_y(view) - offset, false);
                }
                Change::SetGauge { item, degrees } => {
                    lv_arc_set_end_angle(self.object(item), degrees)
                }
                Change::RepaintAll => self.display.invalidate(),
            }
        }
    }
}

impl SceneContestant for Lvgl {
    fn frame(&mut self, changes: &[Change]) {
        let apply_all = || changes.iter().for_each(|&change| self.apply(change));
        match self.tuning {
            Tuning::FullRedraw => self.display.untracked(apply_all),
            _ => apply_all(),
        }
        self.damaged = self.display.refresh();
    }

    fn damaged_pixels(&self) -> u64 {
        self.damaged
    }

    fn picture(&self) -> Picture {
        self.display.picture()
    }
}
