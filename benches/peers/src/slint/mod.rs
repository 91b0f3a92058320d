//! Slint's software renderer as a scene contestant.

mod models;

use std::cell::Cell;
use std::rc::Rc;

use slint::platform::software_renderer::{
    MinimalSoftwareWindow, PhysicalRegion, PremultipliedRgbaColor, RepaintBufferType,
};
use slint::platform::{Platform, WindowAdapter};
use slint::{ComponentHandle, PhysicalSize, PlatformError};

use crate::contestant::SceneContestant;
use crate::picture::Picture;
use crate::workload::{Change, SCREEN, Workload};
use generated::Stage;
use models::Models;

mod generated {
    slint::include_modules!();
}

thread_local! {
    /// The window that the next component is to get.
    static NEXT_WINDOW: Cell<Option<Rc<MinimalSoftwareWindow>>> = const { Cell::new(None) };
}

struct Headless;

impl Platform for Headless {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(NEXT_WINDOW.take().ok_or("no window is waiting")?)
    }
}

pub struct Slint {
    stage: Stage,
    models: Models,
    window: Rc<MinimalSoftwareWindow>,
    pixels: Vec<PremultipliedRgbaColor>,
    damage: Option<PhysicalRegion>,
}

impl Slint {
    pub fn new(workload: &Workload) -> Self {
        // This fails only when an earlier contestant has already set the same platform.
        let _ = slint::platform::set_platform(Box::new(Headless));
        let window = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
        NEXT_WINDOW.set(Some(window.clone()));
        let stage = Stage::new().expect("a window is waiting");
        let models = Models::new(workload, &stage);
        window.set_size(PhysicalSize::new(SCREEN[0], SCREEN[1]));
        stage.show().expect("a headless window always shows");
        Self {
            stage,
            models,
            window,
            pixels: vec![Default::default(); (SCREEN[0] * SCREEN[1]) as usize],
            damage: None,
        }
    }
}

impl SceneContestant for Slint {
    fn frame(&mut self, changes: &[Change]) {
        let mut buffer_type = RepaintBufferType::ReusedBuffer;
        for &change in changes {
            match change {
                Change::Move { item, position } => self.models.set_position(item, position),
                Change::SetText { item, text } => self.models.set_text(item, text),
                Change::SetColor { item, color } => self.models.set_color(item, color),
                Change::Scroll { offset, .. } => self.stage.set_scroll(offset as f32),
                Change::SetGauge { .. } => panic!("the stage has no gauges"),
                Change::RepaintAll => {
                    buffer_type = RepaintBufferType::NewBuffer;
                    self.window.request_redraw();
                }
            }
        }
        self.damage = None;
        self.window.draw_if_needed(|renderer| {
            renderer.set_repaint_buffer_type(buffer_type);
            self.damage = Some(renderer.render(&mut self.pixels, SCREEN[0] as usize));
        });
    }

    fn damaged_pixels(&self) -> u64 {
        let rectangles = self.damage.iter().flat_map(PhysicalRegion::iter);
        let areas = rectangles.map(|(_, size)| u64::from(size.width * size.height));
        areas.sum()
    }

    fn picture(&self) -> Picture {
        let pixels = self.pixels.iter();
        Picture::from_colors(
            SCREEN,
            pixels.map(|pixel| [pixel.red, pixel.green, pixel.blue]),
        )
    }
}

impl Drop for Slint {
    fn drop(&mut self) {
        // A window keeps its component alive for as long as it is shown.
        let _ = self.stage.hide();
    }
}
