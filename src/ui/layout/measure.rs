//! The sizes of nodes that have no layout of their own.

use taffy::{AvailableSpace, CoreStyle, LayoutInput, MaybeResolve, Size, SizingMode};

use super::cell::Cell;
use super::style::ItemStyle;
use crate::scene::{NodeId, Scene, Text};
use crate::text::{Fonts, TextStyle};

pub(super) fn leaf(
    scene: &mut Scene,
    node: NodeId,
    cell: &mut Cell,
    input: LayoutInput,
) -> Size<f32> {
    let style = ItemStyle { cell, parent: None };
    let mut natural = cell.natural;
    let mut fixed = input.known_dimensions;
    if input.sizing_mode == SizingMode::InherentSize {
        fixed = fixed.or(style.size().maybe_resolve(input.parent_size, |_, _| 0.0));
    }
    let measure = |_, room: Size<AvailableSpace>| {
        let [width, height] = match scene.typed(node).and_then(|id| scene.get::<Text>(id)) {
            Some(text) => {
                let (text, style) = (text.text().to_owned(), text.style().clone());
                let fonts = scene.fonts_mut();
                let natural = *natural.get_or_insert_with(|| fonts.measure(&text, &style, None));
                text_size(fonts, &text, &style, natural, room.width).map(|side| side as f32)
            }
            None => proportional(cell, fixed),
        };
        Size { width, height }
    };
    let size = taffy::compute_leaf_layout(input, &style, |_, _| 0.0, measure).size;
    cell.natural = natural;
    size
}

fn text_size(
    fonts: &mut Fonts,
    text: &str,
    style: &TextStyle,
    natural: [u32; 2],
    room: AvailableSpace,
) -> [u32; 2] {
    let width = match room {
        AvailableSpace::MaxContent => natural[0],
        // Sums of fractions can fall just short of a whole pixel.
        AvailableSpace::Definite(width) => (width + 0.01) as u32,
        AvailableSpace::MinContent if style.ellipsis => 0,
        AvailableSpace::MinContent if style.wrap => {
            longest_word(fonts, text, style).unwrap_or(natural[0])
        }
        AvailableSpace::MinContent => natural[0],
    };
    if width >= natural[0] {
        return natural;
    }
    let [used, height] = fonts.measure(text, style, Some(width.max(1)));
    [used.min(width), height]
}

/// The width of the widest piece that cannot be broken, if there are several.
fn longest_word(fonts: &mut Fonts, text: &str, style: &TextStyle) -> Option<u32> {
    let mut start = 0;
    let words = unicode_linebreak::linebreaks(text)
        .map(|(end, _)| &text[std::mem::replace(&mut start, end)..end]);
    words
        .filter(|word| word.len() < text.len())
        .map(|word| fonts.measure(word.trim_end(), style, None)[0])
        .max()
}

/// A picture that is given one side keeps its shape.
fn proportional(cell: &Cell, fixed: Size<Option<f32>>) -> [f32; 2] {
    let [width, height] = cell.natural.unwrap_or_default().map(|side| side as f32);
    match (fixed.width, fixed.height) {
        (Some(given), None) if cell.is_rigid() => [given, given * height / width],
        (None, Some(given)) if cell.is_rigid() => [given * width / height, given],
        _ => [width, height],
    }
}
