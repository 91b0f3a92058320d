//! Our settings as taffy's styles. Those are not `Send`, so they are made when asked for.

use taffy::style_helpers::{
    FromLength, FromPercent, TaffyAuto, auto, flex, length, line, percent, span,
};
use taffy::{
    AlignContent, AlignItems, FlexDirection, FlexWrap, GridPlacement, GridTemplateComponent, Line,
    Rect, Size, Style, TrackSizingFunction,
};

use super::cell::Cell;
use super::{Alignment, Direction, Justify, Layout, Length, MAX_TRACKS, Sides, Track};
use crate::geometry::tame;
use crate::limits::MAX_COORDINATE;

/// What a node needs to size itself.
pub(super) fn own(cell: &Cell) -> Style {
    let item = cell.sized_item();
    Style {
        size: lengths(item.size),
        min_size: lengths(item.min_size),
        max_size: lengths(item.max_size),
        aspect_ratio: item.aspect.filter(|ratio| (1e-3..=1e3).contains(ratio)),
        padding: sides(
            cell.layout
                .as_ref()
                .map_or_else(Sides::default, |layout| layout.padding),
            amount,
        ),
        ..Style::default()
    }
}

/// What a node needs to arrange its children. If its size is `settled`, nothing else sizes it.
pub(super) fn container(cell: &Cell, settled: bool) -> Style {
    let mut style = own(cell);
    if settled {
        style = Style {
            padding: style.padding,
            ..Style::default()
        };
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

/// What a parent needs to place one child.
pub(super) fn child(cell: &Cell, parent: &Cell) -> Style {
    let mut style = own(cell);
    let Some(layout) = &parent.layout else {
        return style;
    };
    let item = cell.sized_item();
    let unstretched = |align| match align {
        Alignment::Stretch if cell.is_rigid() => AlignItems::START,
        _ => alignment(align),
    };
    style.margin = sides(item.margin, distance);
    style.align_self = Some(
        item.align
            .map_or_else(|| unstretched(layout.align), alignment),
    );
    let axis = match layout.direction {
        Direction::Row => 0,
        Direction::Column => 1,
        Direction::Grid => {
            style.justify_self = Some(unstretched(item.justify));
            style.grid_column = placement(item.cell[0], item.span[0]);
            style.grid_row = placement(item.cell[1], item.span[1]);
            return style;
        }
    };

    style.flex_grow = amount(item.grow);
    let (grows, is_auto) = (style.flex_grow > 0.0, item.size[axis] == Length::Auto);
    let wraps = axis == 0 && is_auto && !cell.is_rigid() && !parent.scrolls[axis];
    let gives_way = wraps || (is_auto && cell.scrolls[axis]);
    style.flex_shrink = item.shrink.map_or(f32::from(u8::from(gives_way)), amount);
    // Then neither its size nor its least size depends on its content, so changes stop at it.
    if grows && is_auto {
        style.flex_basis = percent(0.0);
    }
    if item.min_size[axis] == Length::Auto && (grows || cell.scrolls[axis] || !wraps) {
        *[&mut style.min_size.width, &mut style.min_size.height][axis] = length(0.0);
    }
    style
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
