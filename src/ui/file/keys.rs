//! Every key that sets something on a node: its value, what it can be used on, and its meaning.
//! Reading, checking and the schema all come from this one table.

use schemars::{Schema, SchemaGenerator};
use serde::Deserializer;

use super::choice::{Choice, OneOrMany};
use super::kind::{Kind, Kinds};
use super::nodes::control::{Input, Keyboard, Theme, Way};
use super::nodes::layout::{Alignment, Anchor, Extent, Layout, Sides};
use super::nodes::motion::{Sprite, Tween};
use super::nodes::picture::{Filter, Fit, Inks, Source};
use super::nodes::shape::{Area, Paint, Points, Reading, Shadow, Stroke};
use super::nodes::text::{Align, Weight};
use super::nodes::tiles::{Cell, Tiles};
use super::values::{
    Array, Color, Coordinate, Factor, FontSize, Fraction, Length, Number, Pixels, Point, Seconds,
    Side, Str, Whole,
};
use crate::shape::Chart;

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

const fn on(kinds: &[Kind]) -> Kinds {
    Kinds::of(kinds)
}

const TRACKS: i32 = crate::ui::layout::MAX_TRACKS as i32;

const ALL: Kinds = Kinds::ALL;
const NODES: Kinds = Kinds::NODES;
const SCENE: Kinds = Kinds::SCENE;
const PARENTS: Kinds = Kinds::PARENTS;
const TEXT: Kinds = on(&[Kind::Text, Kind::Button]);
const IMAGE: Kinds = on(&[Kind::Image, Kind::Diffused]);
const PICTURES: Kinds = IMAGE.and(on(&[Kind::NineSlice]));
const TILES: Kinds = on(&[Kind::TileMap]);
const SVG: Kinds = on(&[Kind::Svg]);
const BOXES: Kinds = on(&[Kind::Rect, Kind::Card, Kind::Button]);
const ARC: Kinds = on(&[Kind::Arc]);
const OUTLINES: Kinds = on(&[Kind::Line, Kind::Polygon]);
const CHART: Kinds = on(&[Kind::Chart]);
const SHAPES: Kinds = BOXES
    .and(ARC)
    .and(CHART)
    .and(OUTLINES)
    .and(on(&[Kind::Ellipse]));
const BUTTON: Kinds = on(&[Kind::Button]);
const LIST: Kinds = on(&[Kind::List]);
const PAGES: Kinds = on(&[Kind::Pages]);
const MARQUEE: Kinds = on(&[Kind::Marquee]);
const FIELD: Kinds = on(&[Kind::Field]);

keys! {
    /// The top left corner, in pixels from the parent's.
    "position" => Position(Point) on ALL;
    /// Width and height in pixels. A compound clips to it, an image fits it, text wraps to it.
    "size" => Size(Option<Array<Length, 2>>) on ALL;
    /// Higher is in front; ties go to the later sibling.
    "z" => Z(Whole<{ i32::MIN + 1 }, { i32::MAX }>) on NODES;
    /// Whether it is drawn.
    "visible" => Visible(bool) on ALL;
    /// From 0 to 1. A compound fades as a whole.
    "opacity" => Opacity(Fraction) on ALL;
    /// Degrees clockwise, about the centre.
    "rotation" => Rotation(Coordinate) on ALL;
    /// A factor, or one for each axis, about the centre.
    "scale" => Scale(Array<Factor, 2, true>) on ALL;
    /// Changes over time, which start at once. null stops those that are under way.
    "tween" => Tween(Option<OneOrMany<Tween>>) on ALL;
    /// The input to report besides taps. Any node that listens keeps taps from those behind it.
    "listen" => Listen(Vec<Input>) on ALL;

    /// The colour under everything. It may be translucent.
    "background" => Background(Color) on SCENE;
    /// The look of buttons, fields and the keyboard that are made from now on.
    "theme" => Theme(Box<Theme>) on SCENE;
    /// Subtracted from the children's positions.
    "scroll" => Scroll(Point) on on(&[Kind::Compound, Kind::List]).and(SCENE);
    /// Whether children are cut off at its edge. By default they are if it has a "size".
    "clip" => Clip(bool) on on(&[Kind::Compound, Kind::Card, Kind::Button, Kind::Pages]);
    /// Rounds the corners.
    "corner_radius" => CornerRadius(Length) on PARENTS.and(BOXES);
    /// #rgb, #rrggbb, #rrggbbaa or a CSS name. A shape, card or button also takes a gradient.
    "color" => Color(Paint) on on(&[Kind::Color, Kind::Text]).and(SHAPES).and(SVG);

    /// Arranges the children in a row, a column or a grid.
    "layout" => Layout(Option<Box<Layout>>) on PARENTS;
    /// Pixels, a percentage of the parent such as "50%", or "auto".
    "width" => Width(Extent) on NODES;
    /// Pixels, a percentage of the parent such as "50%", or "auto".
    "height" => Height(Extent) on NODES;
    /// The least width and height.
    "min_size" => MinSize(Array<Extent, 2>) on NODES;
    /// The greatest width and height.
    "max_size" => MaxSize(Array<Extent, 2>) on NODES;
    /// Width over height, for a node that is given only one of them.
    "aspect" => Aspect(Option<Length>) on NODES;
    /// Its share of the room that the others leave in a row or column.
    "grow" => Grow(Length) on NODES;
    /// How readily it gives way when there is too little room.
    "shrink" => Shrink(Option<Length>) on NODES;
    /// Where it sits across its row or column, or down its cell.
    "align_self" => AlignSelf(Option<Alignment>) on NODES;
    /// Where it sits across its cell in a grid.
    "justify_self" => JustifySelf(Alignment) on NODES;
    /// The room outside its edges: all, [across, down], or [top, right, bottom, left].
    "margin" => Margin(Sides) on NODES;
    /// Takes it out of its parent's layout, and pins it to the parent's box.
    "anchor" => Anchor(Option<Anchor>) on NODES;
    /// Its column and row in a grid, from 0.
    "cell" => Cell(Array<Option<Whole<0, TRACKS>>, 2>) on NODES;
    /// How many columns and rows of a grid it covers.
    "span" => Span(Array<Whole<1, TRACKS>, 2>) on NODES;
    /// Shifts it from the place that layout gives it.
    "offset" => Offset(Point) on NODES;

    /// What it says.
    "text" => Text(Str) on TEXT.and(FIELD);
    /// The size of an em, in pixels.
    "font_size" => FontSize(FontSize) on TEXT;
    /// The family of one of the scene's fonts. On the scene, that of text which names none.
    "font_family" => FontFamily(Str) on TEXT.and(SCENE);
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
    "antialias" => Antialias(bool) on TEXT.and(SHAPES).and(SVG);

    /// A picture file, relative to the scene file.
    "source" => Source(Source) on PICTURES.and(TILES).and(SVG);
    /// The part of the picture to show: x, y, width and height.
    "region" => Region(Option<Array<Pixels, 4>>) on PICTURES;
    /// How the picture meets a size that is not its own.
    "fit" => Fit(Fit) on IMAGE;
    /// Whether to mirror it left to right, and top to bottom.
    "flip" => Flip(Array<bool, 2>) on IMAGE;
    /// Multiplies every pixel.
    "tint" => Tint(Color) on PICTURES;
    /// How the picture is read when it is scaled or rotated.
    "filter" => Filter(Filter) on PICTURES.and(TILES);
    /// Plays cells of the picture, which is a sprite sheet.
    "sprite" => Sprite(Option<Box<Sprite>>) on on(&[Kind::Image]);
    /// Whether an animated file or a sprite moves.
    "playing" => Playing(bool) on on(&[Kind::Image]);
    /// Where the picture is cut: all, [across, down], or [top, right, bottom, left].
    "insets" => Insets(Sides) on on(&[Kind::NineSlice]);
    /// The colours to diffuse to: a list, or a name as for --transform.
    "colors" => Colors(Inks) on on(&[Kind::Diffused]);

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

    /// A line just inside the edge; on a polygon, centred on it.
    "border" => Border(Option<Box<Stroke>>) on BOXES.and(on(&[Kind::Ellipse, Kind::Polygon]));
    /// A blurred copy beneath it.
    "shadow" => Shadow(Option<Box<Shadow>>) on BOXES;
    /// The width of the ring or line.
    "thickness" => Thickness(Length) on ARC.and(CHART).and(on(&[Kind::Line]));
    /// Where it starts and how far it sweeps, in degrees clockwise from the top.
    "angles" => Angles(Point) on ARC;
    /// How much of the sweep is filled, from 0 to 1.
    "value" => Filled(Fraction) on ARC;
    /// The colour of the whole sweep, beneath the filled part.
    "track" => Track(Paint) on ARC;
    /// Whether its ends are round.
    "round_caps" => RoundCaps(bool) on ARC;
    /// Each is [x, y], from the node's top left corner.
    "points" => Points(Points) on OUTLINES;
    /// Fills between the line and a level baseline.
    "area" => Area(Option<Box<Area>>) on on(&[Kind::Line]);
    /// The values, oldest first.
    "values" => Values(Vec<Reading>) on CHART;
    /// A value, or an array of them, to add after the last.
    "push" => Push(Choice<Reading, Vec<Reading>>) on CHART;
    /// How many values its width stands for. With null, all are spread over it.
    "capacity" => Capacity(Option<Whole<2, { Chart::MAX_VALUES as i32 }>>) on CHART;
    /// The values at the bottom and at the top. With null, the least and the greatest.
    "range" => Range(Option<Array<Reading, 2>>) on CHART;
    /// Fills between the line and the bottom.
    "area_color" => AreaColor(Paint) on CHART;

    /// The colour of its label.
    "text_color" => TextColor(Color) on BUTTON;
    /// Its colour while it is pressed. By default, a lighter or darker one.
    "pressed_color" => PressedColor(Option<Color>) on BUTTON;
    /// If not, it is dimmed, and swallows taps.
    "enabled" => Enabled(bool) on BUTTON;
    /// The id of a page: the one to show now, or the one that a tap on the button shows.
    "page" => Page(Str) on BUTTON.and(PAGES);
    /// The id of the page to start on and return to. By default, the first.
    "home" => Home(Str) on PAGES;
    /// The seconds without input after which it goes home; null for never.
    "timeout" => Timeout(Option<Seconds>) on PAGES;
    /// The seconds that a page takes to fade in.
    "fade" => Fade(Seconds) on PAGES;
    /// The way in which it moves.
    "direction" => Direction(Way) on LIST.and(MARQUEE);
    /// Whether it coasts on after a stroke.
    "momentum" => Momentum(bool) on LIST;
    /// The id of a node outside the list that shows how far it has scrolled.
    "thumb" => Thumb(Str) on LIST;
    /// In pixels a second.
    "speed" => Speed(Length) on MARQUEE;
    /// The seconds that it rests at the start.
    "pause" => Pause(Seconds) on MARQUEE;
    /// Whether it turns back at the end, instead of coming round again.
    "back_and_forth" => BackAndForth(bool) on MARQUEE;
    /// What it shows while it is empty.
    "placeholder" => Placeholder(Str) on FIELD;
    /// Whether it shows dots in place of the text.
    "secret" => Secret(bool) on FIELD;
    /// The most characters that it holds.
    "max_length" => MaxLength(Whole<1, 65_535>) on FIELD;
    /// What comes up on the screen while it has the focus: a name, or rows of letters.
    "keyboard" => Keyboard(Keyboard) on FIELD;
    /// Gives it the focus, or takes that away.
    "focus" => Focus(bool) on FIELD;
}
