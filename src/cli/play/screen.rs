//! How the scene meets the screen's size.

use repaint::options::Fit;
use repaint::{Pair, Scene, Vec2};

use crate::cli::Result;

/// Keeps one scene fitted to the screen.
pub struct Fitter {
    fit: Fit,
    /// The size that the file, or the last update that set one, gave the scene.
    design: [u32; 2],
    /// The size that this last left it with.
    given: [u32; 2],
}

impl Fitter {
    pub fn new(fit: Option<Fit>, scene: &Scene) -> Self {
        let fit = fit.unwrap_or(Fit::Scale);
        let (design, given) = (scene.size(), scene.size());
        Self { fit, design, given }
    }

    /// Where a point of the file's scene is, once that has been scaled and centred.
    pub fn to_shown(&self, point: Vec2) -> Vec2 {
        let (offset, factor) = self.placement();
        offset + point * factor
    }

    /// Undoes [`Self::to_shown`].
    pub fn to_design(&self, point: Vec2) -> Vec2 {
        let (offset, factor) = self.placement();
        (point - offset) / factor
    }

    fn placement(&self) -> (Vec2, f32) {
        let (design, given) = (self.design.to_vec2(), self.given.to_vec2());
        let factor = (given / design).min_element();
        match self.fit {
            Fit::Scale => ((given - design * factor) / 2.0, factor),
            Fit::Pixels | Fit::Resize => (Vec2::ZERO, 1.0),
        }
    }

    /// `room` is the screen's size as the scene sees it, so after any turn.
    pub fn fit(&mut self, scene: &mut Scene, room: [u32; 2]) -> Result {
        if scene.size() != self.given {
            self.design = scene.size();
        }
        if scene.size() != room {
            match self.fit {
                Fit::Scale => scene.fit(self.design, room)?,
                Fit::Resize => scene.resize(room)?,
                Fit::Pixels => {}
            }
        }
        self.given = scene.size();
        Ok(())
    }
}
