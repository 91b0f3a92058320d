//! The keys of layout.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Target;
use crate::Compound;
use crate::json::shortened;
use crate::limits::MAX_COORDINATE;
use crate::ui::file::choice::{Choice, NumberOr, written_as};
use crate::ui::file::keys::Value;
use crate::ui::file::values::{Array, Coordinate, Length, Str, words};
use crate::ui::layout::MAX_TRACKS;
use crate::ui::{self, Item};

words! {
    enum Direction("direction") for ui::Direction {
        Row = "row",
        Column = "column",
        Grid = "grid",
    }
}

words! {
    pub(in crate::ui::file) enum Alignment("alignment") for ui::Alignment {
        Stretch = "stretch",
        Start = "start",
        Center = "center",
        End = "end",
    }
}

words! {
    enum Justify("way to justify") for ui::Justify {
        Start = "start",
        Center = "center",
        End = "end",
        SpaceBetween = "space_between",
        SpaceAround = "space_around",
        SpaceEvenly = "space_evenly",
    }
}

words! {
    pub(in crate::ui::file) enum Anchor("anchor") for ui::Anchor {
        Fill = "fill",
        Free = "free",
        TopLeft = "top_left",
        Top = "top",
        TopRight = "top_right",
        Left = "left",
        Center = "center",
        Right = "right",
        BottomLeft = "bottom_left",
        Bottom = "bottom",
        BottomRight = "bottom_right",
    }
}

/// A grid's column or row.
#[derive(Clone, Copy, Debug)]
struct Track(ui::Track);

written_as!(Track, NumberOr<Length, Str>, |track| match track {
    NumberOr::Number(pixels) => Ok(Self(ui::Track::Pixels(pixels.get()))),
    NumberOr::Word(Str(text)) => {
        let word = text.trim().to_ascii_lowercase();
        let number = |unit| {
            let number: f32 = word.strip_suffix(unit)?.trim().parse().ok()?;
            (0.0..=MAX_COORDINATE as f32).contains(&number).then_some(number)
        };
        let track = (number("%").map(ui::Track::Percent))
            .or(number("fr").map(ui::Track::Share))
            .or((word == "auto").then_some(ui::Track::Auto));
        track.map(Self).ok_or_else(|| {
            let text = shortened(&text);
            format!(r#"{text:?} is not a length: use pixels, "50%", "auto", or in a grid "1fr""#)
        })
    }
});

/// A width or height.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ui::file) struct Extent(ui::Length);

written_as!(Extent, Track, |track| match track.0 {
    ui::Track::Auto => Ok(Self(ui::Length::Auto)),
    ui::Track::Pixels(pixels) => Ok(Self(ui::Length::Pixels(pixels))),
    ui::Track::Percent(percent) => Ok(Self(ui::Length::Percent(percent))),
    ui::Track::Share(_) => Err(r#"only a grid's tracks take "fr": use "grow""#.into()),
});

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ui::file) struct Sides(pub ui::Sides);

written_as!(Sides, Choice<Coordinate, Vec<Coordinate>>, |sides| match sides {
    Choice::Plain(all) => Ok(Self(all.get().into())),
    Choice::Rich(sides) => match sides.iter().map(|side| side.get()).collect::<Vec<_>>()[..] {
        [across, down] => Ok(Self([across, down].into())),
        [top, right, bottom, left] => Ok(Self(ui::Sides { left, top, right, bottom })),
        _ => Err("use one number, [across, down], or [top, right, bottom, left]".into()),
    },
});

#[derive(Clone, Debug)]
pub(in crate::ui::file) struct Layout(ui::Layout);

/// How children are arranged.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a direction, or an object with one")]
struct Arrangement {
    /// The default is a column; or a grid, if there are "columns".
    direction: Option<Direction>,
    /// A grid's columns: each is pixels, "50%", "auto", or a share of the rest such as "1fr".
    columns: Option<Vec<Track>>,
    /// A grid's rows. Further rows are like the last.
    rows: Option<Vec<Track>>,
    /// The room inside the edges: all, [across, down], or [top, right, bottom, left].
    padding: Option<Sides>,
    /// The room between children: one number, or [across, down].
    gap: Option<Array<Length, 2, true>>,
    /// Where children sit across a row or column, or down their cells.
    align: Option<Alignment>,
    /// Where spare room goes along a row or column.
    justify: Option<Justify>,
    /// Whether children that do not fit start another row or column.
    wrap: Option<bool>,
}

written_as!(Layout, Choice<Direction, Arrangement>, |layout| match layout {
    Choice::Plain(direction) => Arrangement {
        direction: Some(direction),
        ..Arrangement::default()
    }
    .build(),
    Choice::Rich(arrangement) => arrangement.build(),
});

impl Arrangement {
    fn build(self) -> Result<Layout, String> {
        let has_tracks = self.columns.is_some() || self.rows.is_some();
        let direction = match (self.direction, has_tracks) {
            (None | Some(Direction::Grid), true) => Direction::Grid,
            (Some(_), true) => return Err(r#"only a grid has "columns" and "rows""#.into()),
            (direction, false) => direction.unwrap_or(Direction::Column),
        };
        let tracks = |tracks: Option<Vec<Track>>| match tracks.unwrap_or_default() {
            tracks if tracks.len() <= MAX_TRACKS.into() => {
                Ok(tracks.iter().map(|own| own.0).collect())
            }
            _ => Err(format!("a grid names at most {MAX_TRACKS} columns or rows")),
        };
        Ok(Layout(ui::Layout {
            direction: direction.into(),
            columns: tracks(self.columns)?,
            rows: tracks(self.rows)?,
            padding: self.padding.unwrap_or_default().0,
            gap: self.gap.map_or([0.0; 2], Array::get).into(),
            align: self.align.map(Into::into).unwrap_or_default(),
            justify: self.justify.map(Into::into).unwrap_or_default(),
            wrap: self.wrap.unwrap_or(false),
        }))
    }
}

impl Target<'_> {
    /// Tells whether `value` is one of layout's.
    pub(super) fn set_layout(&mut self, value: &Value) -> bool {
        match value {
            Value::Layout(layout) => {
                if let Some(id) = self.scene.typed::<Compound>(self.id) {
                    let layout = layout.as_ref().map(|layout| layout.0.clone());
                    self.ui.set_layout(self.scene, id, layout);
                }
            }
            Value::Width(width) => self.alter(|item| item.size[0] = width.0),
            Value::Height(height) => self.alter(|item| item.size[1] = height.0),
            Value::MinSize(size) => self.alter(|item| item.min_size = size.0.map(|side| side.0)),
            Value::MaxSize(size) => self.alter(|item| item.max_size = size.0.map(|side| side.0)),
            Value::Aspect(ratio) => self.alter(|item| item.aspect = ratio.map(Length::get)),
            Value::Grow(grow) => self.alter(|item| item.grow = grow.get()),
            Value::Shrink(shrink) => self.alter(|item| item.shrink = shrink.map(Length::get)),
            Value::AlignSelf(align) => self.alter(|item| item.align = align.map(Into::into)),
            Value::JustifySelf(justify) => self.alter(|item| item.justify = (*justify).into()),
            Value::Margin(margin) => self.alter(|item| item.margin = margin.0),
            Value::Anchor(anchor) => self.alter(|item| item.anchor = anchor.map(Into::into)),
            Value::Cell(cell) => {
                self.alter(|item| item.cell = cell.0.map(|place| Some(place?.0 as u16)));
            }
            Value::Span(span) => self.alter(|item| item.span = span.0.map(|span| span.0 as u16)),
            Value::Offset(offset) => self.alter(|item| item.offset = offset.get().into()),
            _ => return false,
        }
        true
    }

    pub(super) fn set_clip(&mut self, clip: bool) {
        if let Some(mut compound) = self.edit::<Compound>(self.id) {
            compound.set_overflow(!clip);
        }
        self.alter(|item| item.clip = clip);
    }

    fn alter(&mut self, change: impl FnOnce(&mut Item)) {
        let mut item = self.ui.item(self.id).copied().unwrap_or_default();
        change(&mut item);
        self.ui.set_item(self.scene, self.id, item);
    }
}
