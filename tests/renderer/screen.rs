//! A frame that checks itself: against a fresh render, and against its sections alone.

use repaint::prelude::*;
use repaint::{Framebuffer, Stats, Viewport};

pub struct Screen {
    pub frame: Frame,
    /// Is given nothing but the reported sections.
    mirror: Framebuffer,
}

impl Screen {
    /// Renders the first frame.
    pub fn new(frame: impl Into<Frame>) -> Self {
        let mut frame = frame.into();
        frame.render().unwrap();
        let mirror = Framebuffer::new(frame.viewport().size(), frame.viewport().format()).unwrap();
        let mut screen = Self { frame, mirror };
        screen.check();
        screen
    }

    pub fn scene(&mut self) -> &mut Scene {
        self.frame.scene_mut()
    }

    /// Edits, renders and checks. Returns the sections, and the work that they took.
    pub fn step(&mut self, edit: impl FnOnce(&mut Scene)) -> (Vec<Rect>, Stats) {
        edit(self.scene());
        self.frame.render().unwrap();
        self.check()
    }

    pub fn color_at(&self, point: [i32; 2]) -> Color {
        self.frame.viewport().color_at(point).unwrap()
    }

    fn check(&mut self) -> (Vec<Rect>, Stats) {
        let (sections, stats) = (
            self.frame.pull_updated_sections().to_vec(),
            self.frame.stats(),
        );
        assert_disjoint(&sections, self.frame.viewport().area());
        sections.iter().for_each(|section| {
            self.mirror
                .target()
                .copy_from(&self.frame.viewport(), *section)
        });
        self.frame.renderer_mut().invalidate();
        let incremental = self.frame.viewport().to_vec();
        self.frame.render().unwrap();
        self.frame.clear_updated_sections();
        assert!(
            incremental == self.frame.viewport().to_vec(),
            "the frame differs from a full render"
        );
        assert_same(
            &self.mirror.viewport(),
            &self.frame.viewport(),
            "the sections alone",
        );
        (sections, stats)
    }
}

#[track_caller]
pub fn assert_disjoint(sections: &[Rect], bounds: Rect) {
    for (index, section) in sections.iter().enumerate() {
        assert!(
            !section.is_empty() && bounds.contains(*section),
            "{section:?} is not within {bounds:?}"
        );
        assert!(
            !sections[..index]
                .iter()
                .any(|other| other.intersects(*section)),
            "{section:?} overlaps another"
        );
    }
}

#[track_caller]
pub fn assert_same(actual: &Viewport<'_>, expected: &Viewport<'_>, what: &str) {
    if actual.lines().eq(expected.lines()) {
        return;
    }
    let mut wrong =
        points(expected.area()).filter(|&point| actual.color_at(point) != expected.color_at(point));
    let first = wrong
        .next()
        .map(|point| (point, actual.color_at(point), expected.color_at(point)));
    panic!(
        "{what}: {first:?} (place, actual, expected) and {} more pixels differ",
        wrong.count()
    );
}

pub fn points(area: Rect) -> impl Iterator<Item = [i32; 2]> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| [x, y]))
}

pub fn picture_of(scene: &mut Scene) -> Picture {
    Renderer::new().render_picture(scene).unwrap()
}

pub fn area_of(sections: &[Rect]) -> u64 {
    sections.iter().map(|section| section.area()).sum()
}
