//! Every key that sets something on a node: its value, what it can be used on, and its meaning.
//! Reading, checking and the schema all come from this one table.

use schemars::{Schema, SchemaGenerator};
use serde::Deserializer;

use super::kind::{Kind, Kinds};
use super::nodes::picture::{Cell, Filter, Fit, Source, Tiles};
use super::nodes::text::{Align, Weight};
use super::values::{
    Array, Color, Coordinate, Factor, FontSize, Fraction, Length, Number, Pixels, Point, Side, Str,
    Whole,
};

type Tracked<'de, D> = serde_path_to_error::Error<<D as Deserializer<'de>>::Error>;

macro_rules! keys {
    ($($(#[doc = $doc:literal])+ $name:literal => $variant:ident($value:ty) on $on:expr;)*) => {
        /// One key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Key {
            $($variant,)*
        }

        /// One key with its value.
        #[derive(Clone, Debug)]
        pub(super) enum Value {
            $($variant($value),)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// What it can be used on.
            pub fn kinds(self) -> Kinds {
                const KINDS: &[Kinds] = &[$($on,)*];
                KINDS[self as usize]
            }

            // Inlined, its locals would be on the stack once for each level of nesting.
            #[inline(never)]
            pub fn read<'de, D>(self, input: D) -> Result<Value, Tracked<'de, D>>
            where
                D: Deserializer<'de>,
            {
                match self {
                    $(Self::$variant => serde_path_to_error::deserialize(input).map(Value::$variant),)*
                }
            }

            pub fn schema(self, generator: &mut SchemaGenerator) -> Schema {
                let (mut schema, meaning) = match self {
                    $(Self::$variant => (generator.subschema_for::<$value>(), concat!($($doc),+)),)*
                };
                schema.insert("description".into(), meaning.trim().into());
                schema
            }
        }

        impl Value {
            pub fn key(&self) -> Key {
                match self {
                    $(Self::$variant(_) => Key::$variant,)*
                }
            }
        }
    };
}

/// A value, and where in its text the key was.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub offset: usize,
    pub value: Value,
}

/// The last of some settings that has this key: `find!(settings, Source)`.
macro_rules! find {
    ($settings:expr, $key:ident) => {
        ($settings.iter().rev()).find_map(|setting| match &setting.value {
            $crate::ui::file::keys::Value::$key(value) => Some(value),
            _ => None,
        })
    };
}
pub(super) use find;

const ALL: Kinds = Kinds::ALL;
const GROUP: Kinds = Kinds::of(&[Kind::Compound]).and(Kinds::SCENE);
const TEXT: Kinds = Kinds::of(&[Kind::Text]);
const IMAGE: Kinds = Kinds::of(&[Kind::Image]);
const TILES: Kinds = Kinds::of(&[Kind::TileMap]);

keys! {
    /// The top left corner, in pixels from the parent's.
    "position" => Position(Point) on ALL;
    /// Width and height in pixels. A compound clips to it, an image fits it, text wraps to it.
    "size" => Size(Option<Array<Length, 2>>) on ALL;
    /// Higher is in front; ties go to the later sibling.
    "z" => Z(Whole<{ i32::MIN }, { i32::MAX }>) on Kinds::NODES;
    /// Whether it is drawn.
    "visible" => Visible(bool) on ALL;
    /// From 0 to 1. A compound fades as a whole.
    "opacity" => Opacity(Fraction) on ALL;
    /// Degrees clockwise, about the centre.
    "rotation" => Rotation(Coordinate) on ALL;
    /// A factor, or one for each axis, about the centre.
    "scale" => Scale(Array<Factor, 2, true>) on ALL;

    /// The colour under everything. It may be translucent.
    "background" => Background(Color) on Kinds::SCENE;
    /// Subtracted from the children's positions.
    "scroll" => Scroll(Point) on GROUP;
    /// Rounds the corners.
    "corner_radius" => CornerRadius(Length) on GROUP;
    /// #rgb, #rrggbb, #rrggbbaa or a CSS name.
    "color" => Color(Color) on Kinds::of(&[Kind::Color]).and(TEXT);

    /// What it says.
    "text" => Text(Str) on TEXT;
    /// The size of an em, in pixels.
    "font_size" => FontSize(FontSize) on TEXT;
    /// The family of one of the scene's fonts. On the scene, that of text which names none.
    "font_family" => FontFamily(Str) on TEXT.and(Kinds::SCENE);
    /// "normal", "bold", or a number from 1 to 1000.
    "font_weight" => FontWeight(Weight) on TEXT;
    /// Uses the italic, or slants a font that has none.
    "italic" => Italic(bool) on TEXT;
    /// Asks the font for digits of equal width.
    "tabular_digits" => TabularDigits(bool) on TEXT;
    /// The distance between lines, as a multiple of the font size.
    "line_height" => LineHeight(Option<Number<0, 100>>) on TEXT;
    /// The place of each line across the box.
    "align" => Align(Align) on TEXT;
    /// The place of the lines down the box.
    "vertical_align" => VerticalAlign(Align) on TEXT;
    /// Whether lines break to fit the width.
    "wrap" => Wrap(bool) on TEXT;
    /// Whether what does not fit is cut, and ends in an ellipsis.
    "ellipsis" => Ellipsis(bool) on TEXT;
    /// The most lines to show.
    "max_lines" => MaxLines(Option<Whole<1, 1_000_000>>) on TEXT;
    /// Whether edges are smooth.
    "antialias" => Antialias(bool) on TEXT;

    /// A picture file, relative to the scene file.
    "source" => Source(Source) on IMAGE.and(TILES);
    /// The part of the picture to show: x, y, width and height.
    "region" => Region(Option<Array<Pixels, 4>>) on IMAGE;
    /// How the picture meets a size that is not its own.
    "fit" => Fit(Fit) on IMAGE;
    /// Whether to mirror it left to right, and top to bottom.
    "flip" => Flip(Array<bool, 2>) on IMAGE;
    /// Multiplies every pixel.
    "tint" => Tint(Color) on IMAGE;
    /// How the picture is read when it is scaled or rotated.
    "filter" => Filter(Filter) on IMAGE.and(TILES);

    /// The width and height of one tile.
    "tile_size" => TileSize(Array<Side, 2, true>) on TILES;
    /// The pixels around the edge of the sheet.
    "tile_margin" => TileMargin(Pixels) on TILES;
    /// The pixels between the sheet's tiles.
    "tile_spacing" => TileSpacing(Pixels) on TILES;
    /// Rows of tiles: each an index into the sheet, -1 for none, or "3h", "3v" or "3hv" to mirror.
    "tiles" => Tiles(Tiles) on TILES;
    /// Single tiles to change, each as column, row and tile.
    "cells" => Cells(Vec<Cell>) on TILES;
}
