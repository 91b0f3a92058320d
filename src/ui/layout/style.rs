//! Our settings as taffy's styles. Those are not `Send`, so they are made when asked for.

use taffy::style_helpers::{
    FromLength, FromPercent, TaffyAuto, auto, flex, length, line, percent, span,
};
use taffy::{
    AlignContent, AlignItems, CoreStyle, Dimension, FlexDirection, FlexWrap, FlexboxItemStyle,
    GridItemStyle, GridPlacement, GridTemplateComponent, LengthPercentage, LengthPercentageAuto,
    Line, Rect, Size, Style, TrackSizingFunction,
};

use super::cell::Cell;
use super::{Alignment, Direction, Item, Justify, Layout, Length, MAX_TRACKS, Sides, Track};
use crate::geometry::tame;
use crate::limits::MAX_COORDINATE;

impl Layout {
    /// The axis along which it places children, unless it is a grid.
    pub(super) fn main_axis(&self) -> Option<usize> {
        match self.direction {
            Direction::Row => Some(0),
            Direction::Column => Some(1),
            Direction::Grid => None,
        }
    }
}

/// What a node needs to size itself, and what its parent needs to place it. A parent asks for this
/// several times for each child, so each part is worked out only when it is read.
#[derive(Clone, Copy)]
pub(super) struct ItemStyle<'a> {
    pub cell: &'a Cell,
    pub parent: Option<&'a Cell>,
}

impl ItemStyle<'_> {
    #[inline]
    fn item(&self) -> Item {
        self.cell.item.unwrap_or_default()
    }

    fn parent_layout(&self) -> Option<&Layout> {
        self.parent?.layout.as_deref()
    }

    /// The axis along which its parent places it, unless that is a grid.
    fn main_axis(&self) -> Option<usize> {
        self.parent_layout()?.main_axis()
    }

    /// Whether its size along that axis depends on its siblings.
    pub fn is_flexible(&self) -> bool {
        self.flex_grow() > 0.0 || self.flex_shrink() > 0.0
    }

    fn is_auto(&self, axis: usize) -> bool {
        self.cell.lengths()[axis] == Length::Auto
    }

    /// Whether it is in a row, and may get narrower by wrapping.
    fn wraps(&self) -> bool {
        self.main_axis() == Some(0)
            && self.is_auto(0)
            && !self.cell.is_rigid()
            && self.parent.is_some_and(|parent| !parent.scrolls[0])
    }

    fn unstretched(&self, align: Alignment) -> AlignItems {
        match align {
            Alignment::Stretch if self.cell.is_rigid() => AlignItems::START,
            _ => alignment(align),
        }
    }

    fn cross_alignment(&self) -> Option<AlignItems> {
        let inherited = || Some(self.unstretched(self.parent_layout()?.align));
        self.item().align.map(alignment).or_else(inherited)
    }
}

impl CoreStyle for ItemStyle<'_> {
    type CustomIdent = <Style as CoreStyle>::CustomIdent;

    fn size(&self) -> Size<Dimension> {
        lengths(self.cell.lengths())
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        let mut least = self.item().min_size;
        // Then its least size does not depend on its content, so changes stop at it.
        if let Some(axis) = self.main_axis()
            && least[axis] == Length::Auto
            && (self.flex_grow() > 0.0 || self.cell.scrolls[axis] || !self.wraps())
        {
            least[axis] = Length::Pixels(0.0);
        }
        lengths(least)
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        lengths(self.item().max_size)
    }

    fn aspect_ratio(&self) -> Option<f32> {
        self.item()
            .aspect
            .filter(|ratio| (1e-3..=1e3).contains(ratio))
    }

    fn margin(&self) -> Rect<LengthPercentageAuto> {
        let item = self.parent_layout().and(self.cell.item.as_ref());
        item.map_or(Rect::zero(), |item| sides(item.margin, distance))
    }

    fn padding(&self) -> Rect<LengthPercentage> {
        let layout = self.cell.layout.as_ref();
        layout.map_or(Rect::zero(), |layout| sides(layout.padding, amount))
    }
}

impl FlexboxItemStyle for ItemStyle<'_> {
    fn flex_basis(&self) -> Dimension {
        // Then its size does not depend on its content, so changes stop at it.
        match self.main_axis() {
            Some(axis) if self.flex_grow() > 0.0 && self.is_auto(axis) => percent(0.0),
            _ => auto(),
        }
    }

    fn flex_grow(&self) -> f32 {
        amount(self.item().grow)
    }

    fn flex_shrink(&self) -> f32 {
        let scrolls = |axis: usize| self.is_auto(axis) && self.cell.scrolls[axis];
        let gives_way = self.wraps() || self.main_axis().is_some_and(scrolls);
        self.item()
            .shrink
            .map_or(u8::from(gives_way).into(), amount)
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.cross_alignment()
    }
}

impl GridItemStyle for ItemStyle<'_> {
    fn grid_column(&self) -> Line<GridPlacement> {
        placement(self.item().cell[0], self.item().span[0])
    }

    fn grid_row(&self) -> Line<GridPlacement> {
        placement(self.item().cell[1], self.item().span[1])
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.cross_alignment()
    }

    fn justify_self(&self) -> Option<AlignItems> {
        Some(self.unstretched(self.item().justify))
    }
}

/// What a node needs to arrange its children. If its size is `settled`, nothing else sizes it.
pub(super) fn container(cell: &Cell, settled: bool) -> Style {
    let own = ItemStyle { cell, parent: None };
    let mut style = Style {
        padding: own.padding(),
        ..Style::default()
    };
    if !settled {
        (style.size, style.aspect_ratio) = (own.size(), own.aspect_ratio());
        (style.min_size, style.max_size) = (own.min_size(), own.max_size());
    }
    let Some(layout) = &cell.layout else {
        return style;
    };
    style.gap = Size {
        width: length(amount(layout.gap.x)),
        height: length(amount(layout.gap.y)),
    };
    style.align_items = alignment(layout.align);
    style.justify_content = match layout.justify {
        Justify::Start => AlignContent::NORMAL,
        Justify::Center => AlignContent::SAFE_CENTER,
        Justify::End => AlignContent::SAFE_END,
        Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
        Justify::SpaceAround => AlignContent::SPACE_AROUND,
        Justify::SpaceEvenly => AlignContent::SPACE_EVENLY,
    };
    style.align_content = AlignContent::START;
    if layout.wrap {
        style.flex_wrap = FlexWrap::Wrap;
    }
    match layout.direction {
        Direction::Row => style.flex_direction = FlexDirection::Row,
        Direction::Column => style.flex_direction = FlexDirection::Column,
        Direction::Grid => add_tracks(&mut style, layout),
    }
    style
}

fn add_tracks(style: &mut Style, layout: &Layout) {
    let listed = |tracks: &[Track]| {
        let tracks = tracks.iter().take(MAX_TRACKS.into());
        tracks
            .map(|&each| GridTemplateComponent::Single(track(each)))
            .collect()
    };
    style.display = taffy::Display::Grid;
    style.grid_template_columns = listed(&layout.columns);
    style.grid_template_rows = listed(&layout.rows);
    style
        .grid_auto_rows
        .extend(layout.rows.last().copied().map(track));
}

/// A number that taffy can work with, and that is not negative.
pub(super) fn amount(value: f32) -> f32 {
    distance(value).max(0.0)
}

/// A number that taffy can work with.
pub(super) fn distance(value: f32) -> f32 {
    tame(value, MAX_COORDINATE as f32)
}

fn lengths<T: TaffyAuto + FromLength + FromPercent>(pair: [Length; 2]) -> Size<T> {
    let [width, height] = pair.map(|each| match each {
        Length::Auto => auto(),
        Length::Pixels(pixels) => length(amount(pixels)),
        Length::Percent(part) => percent(amount(part) / 100.0),
    });
    Size { width, height }
}

fn sides<T: FromLength>(sides: Sides, limit: fn(f32) -> f32) -> Rect<T> {
    let Sides {
        left,
        top,
        right,
        bottom,
    } = sides;
    Rect {
        left,
        right,
        top,
        bottom,
    }
    .map(|side| length(limit(side)))
}

fn alignment(align: Alignment) -> AlignItems {
    match align {
        Alignment::Stretch => AlignItems::STRETCH,
        Alignment::Start => AlignItems::START,
        Alignment::Center => AlignItems::CENTER,
        Alignment::End => AlignItems::END,
    }
}

fn track(track: Track) -> TrackSizingFunction {
    match track {
        Track::Auto => auto(),
        Track::Pixels(pixels) => length(amount(pixels)),
        Track::Percent(part) => percent(amount(part) / 100.0),
        Track::Share(shares) => flex(amount(shares)),
    }
}

fn placement(start: Option<u16>, tracks: u16) -> Line<GridPlacement> {
    Line {
        start: start.map_or(GridPlacement::Auto, |index| {
            line(index.min(MAX_TRACKS) as i16 + 1)
        }),
        end: span(tracks.clamp(1, MAX_TRACKS)),
    }
}
