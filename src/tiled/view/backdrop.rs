//! The component that draws an image layer.

use crate::color::Color;
use crate::geometry::Rect;
use crate::image::Picture;
use crate::limits::MAX_COORDINATE;
use crate::raster::{Canvas, Filter, Sampling};
use crate::scene::Component;

/// A picture that may repeat without end along each axis.
#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    pub picture: Picture,
    pub repeat: [bool; 2],
    pub tint: Color,
}

impl Component for Backdrop {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.set_smooth_edges(false);
        let whole = self.picture.bounds();
        let area = canvas.visible().aligned([whole.right, whole.bottom]);
        let sampling = Sampling {
            filter: Filter::Nearest,
            tint: self.tint,
            ..Sampling::default()
        };
        for y in (area.top..area.bottom).step_by(whole.bottom as usize) {
            for x in (area.left..area.right).step_by(whole.right as usize) {
                canvas.picture(&self.picture, whole, whole.translated([x, y]), sampling);
            }
        }
    }

    fn ink(&self, _size: [u32; 2]) -> Rect {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            if self.repeat[axis] {
                (-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)
            } else {
                (0, self.picture.size()[axis] as i32)
            }
        });
        Rect::from_edges(left, top, right, bottom)
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        if self.picture.is_opaque() && self.tint.a == 255 {
            self.ink(size)
        } else {
            Rect::EMPTY
        }
    }

    fn overlaps_itself(&self) -> bool {
        false
    }
}
