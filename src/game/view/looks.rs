//! Drawing each kind of look.

use glam::Vec2;

use super::Sketch;
use crate::color::Color;
use crate::game::{AssetError, Label, Look};
use crate::raster::Filter;
use crate::scene::{Image, Place, Text};
use crate::shape::{Ellipse, RoundedRect};

impl Sketch<'_> {
    /// Draws a look, with the point at `anchor` of its size at `position`.
    ///
    /// # Errors
    /// If it names an asset that is missing or damaged.
    pub fn look(&mut self, look: &Look, position: Vec2, anchor: Vec2) -> Result<(), AssetError> {
        match look {
            Look::None => {}
            &Look::Block {
                size,
                color,
                outline,
            } if outline > 0.0 => {
                let frame = RoundedRect::new(Color::TRANSPARENT).border(outline, color);
                self.add_anchored(frame.at(position).size(size), anchor);
            }
            &Look::Block { size, color, .. } => {
                self.add_anchored(color.at(position).size(size), anchor)
            }
            &Look::Circle { radius, color } => {
                self.add_anchored(
                    Ellipse::new(color).at(position).size([radius * 2.0; 2]),
                    anchor,
                );
            }
            Look::Sprite(sprite) => {
                let (picture, region) = sprite.frame(self.assets())?;
                let image = Image::new(&picture)
                    .region(region)
                    .flip(sprite.flip)
                    .tint(sprite.tint);
                // Enlarged pixel art stays crisp, and what is shrunk keeps its detail.
                let enlarged = self.pose.scale.abs().min_element() >= 1.0;
                let image = if enlarged {
                    image.filter(Filter::Nearest)
                } else {
                    image
                };
                self.add_anchored(image.at(position), anchor);
            }
            Look::Text(label) => self.add_anchored(text(label).at(position), anchor),
            Look::Button { label, size, color } => {
                let plate = RoundedRect::new(*color).radius(size.min_element() / 5.0);
                self.add_anchored(plate.at(position).size(*size), anchor);
                self.add_anchored(text(label).at(position + *size * (0.5 - anchor)), [0.5; 2]);
            }
            Look::Scenery(name) => self.add_scenery(name, &self.assets().get(name)?),
        }
        Ok(())
    }
}

fn text(label: &Label) -> Text {
    let text = Text::new(&label.text)
        .font_size(label.size)
        .color(label.color)
        .align(crate::text::Align::Center);
    let text = if label.bold { text.bold() } else { text };
    if label.family.is_empty() {
        text
    } else {
        text.family(&label.family)
    }
}
