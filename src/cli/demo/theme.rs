//! The demo's measures and colours, and the two things that it is built from.

use repaint::prelude::*;

pub const SIZE: [u32; 2] = [960, 620];
pub const MARGIN: i32 = 28;
/// The width between the margins.
pub const WIDTH: i32 = SIZE[0] as i32 - 2 * MARGIN;

pub const GROUND: Color = Color::hex(0x0b1220);
pub const CARD: Color = Color::hex(0x172238);
pub const BRIGHT: Color = Color::hex(0xf2f6fc);
pub const DIM: Color = Color::hex(0x8b9ab5);
pub const AMBER: Color = Color::hex(0xffc53d);
pub const MINT: Color = Color::hex(0x4ade9b);

/// Text that is centred from top to bottom of whatever height it is given.
pub fn label(text: &str, size: f32, color: Color) -> Text {
    let text = Text::new(text).font_size(size).color(color);
    text.vertical_align(Align::Center)
}

/// A rounded box to put things in, and its fill.
pub fn plate(
    scene: &mut Scene,
    parent: Id<Compound>,
    [x, y, width, height]: [i32; 4],
    radius: u32,
    color: Color,
) -> (Id<Compound>, Id<Color>) {
    let clip = Compound::new().corner_radius(radius);
    let clip = scene.add(parent, clip.at([x, y]).size([width, height]));
    (clip, scene.add(clip, color.size([width, height])))
}
