//! A line chart that scales its values to its node.

use std::collections::VecDeque;

use glam::{DVec2, Vec2};

use super::options::options;
use super::style::Border;
use super::{Paint, Polyline, extent};
use crate::geometry::{Rect, tame};
use crate::raster::Canvas;
use crate::scene::{Component, Edit, Prepare};

/// A line through evenly spaced values, which fills its node and follows its size. Where many
/// values share a column of pixels, it goes through the least and the greatest of them.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::Chart;
///
/// let last_minute = Chart::new(2.0, Color::GREEN).capacity(60).range(0.0..=100.0);
/// let mut scene = Scene::new([320, 100], Color::BLACK);
/// let load = scene.add(scene.root(), last_minute.size([320, 100]));
/// scene.edit(load).push(42.0);
/// ```
#[derive(Clone, Debug)]
pub struct Chart {
    values: VecDeque<f32>,
    capacity: Option<usize>,
    /// The values at the bottom and at the top.
    range: Option<[f32; 2]>,
    stroke: Border,
    area_color: Paint,
    antialias: bool,
    /// Worked out by `prepare`.
    line: Polyline,
}

impl Chart {
    /// The most values that a chart holds.
    pub const MAX_VALUES: usize = 16_384;

    /// With no values yet, and a line `width` wide.
    pub fn new(width: f32, paint: impl Into<Paint>) -> Self {
        Self {
            values: VecDeque::new(),
            capacity: None,
            range: None,
            stroke: Border::new(width, paint),
            area_color: Paint::NONE,
            antialias: true,
            line: Polyline::new([Vec2::ZERO; 0], 0.0, Paint::NONE),
        }
    }

    /// Sets the values, oldest first. It keeps the latest that it has room for; NaN counts as zero.
    #[must_use]
    pub fn values(mut self, values: impl IntoIterator<Item = f32>) -> Self {
        self.replace_values(values);
        self
    }

    /// Makes its width stand for this many values: it fills from the left, and then drops the
    /// oldest. With `None`, as at first, whatever it holds is spread over the width.
    #[must_use]
    pub fn capacity(mut self, capacity: impl Into<Option<usize>>) -> Self {
        self.limit(capacity.into());
        self
    }

    /// The values, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = f32> {
        self.values.iter().copied()
    }

    /// The width and paint of the line.
    pub fn stroke_style(&self) -> (f32, &Paint) {
        (self.stroke.width, &self.stroke.paint)
    }

    fn replace_values(&mut self, values: impl IntoIterator<Item = f32>) {
        self.values.clear();
        values.into_iter().for_each(|value| self.append(value));
    }

    fn append(&mut self, value: f32) {
        if self.values.len() == self.capacity.unwrap_or(Self::MAX_VALUES) {
            self.values.pop_front();
        }
        self.values.push_back(finite(value));
    }

    fn limit(&mut self, capacity: Option<usize>) {
        self.capacity = usable(capacity);
        let room = self.capacity.unwrap_or(Self::MAX_VALUES);
        self.values.drain(..self.values.len().saturating_sub(room));
    }

    /// Where the values go in a node of `size`, far enough in for all of the line to show.
    fn points(&self, size: DVec2) -> impl Iterator<Item = Vec2> {
        let widen = |[low, high]: [f32; 2], value: f32| [low.min(value), high.max(value)];
        let extremes = || self.iter().fold([f32::MAX, f32::MIN], widen);
        let [bottom, top] = self.range.unwrap_or_else(extremes).map(f64::from);
        let margin = DVec2::splat(f64::from(self.stroke.width) / 2.0).min(size / 2.0);
        let steps = self.capacity.unwrap_or(self.values.len()).max(2) - 1;
        let shown = if size.min_element() > 0.0 {
            usize::MAX
        } else {
            0
        };
        let place = move |(index, value): (usize, f32)| {
            let depth = match top == bottom {
                true => 0.5,
                false => ((top - f64::from(value)) / (top - bottom)).clamp(0.0, 1.0),
            };
            let share = DVec2::new(index as f64 / steps as f64, depth);
            (margin + share * (size - 2.0 * margin)).as_vec2()
        };
        let in_column = (steps + 1) / (size.x as usize).max(1);
        self.outline(in_column.max(1)).take(shown).map(place)
    }

    /// The first and last values, and the least and greatest of each `group`, with their indices.
    /// More than those in one column of pixels would take time and look no different.
    fn outline(&self, group: usize) -> impl Iterator<Item = (usize, f32)> {
        let count = self.values.len();
        (0..count).step_by(group).flat_map(move |start| {
            let members = start..count.min(start + group);
            let by_value = |&a: &usize, &b: &usize| self.values[a].total_cmp(&self.values[b]);
            let extremes = [
                members.clone().min_by(by_value),
                members.clone().max_by(by_value),
            ];
            members
                .filter(move |&index| {
                    extremes.contains(&Some(index)) || index == 0 || index == count - 1
                })
                .map(|index| (index, self.values[index]))
        })
    }
}

fn finite(value: f32) -> f32 {
    tame(value, f32::MAX)
}

fn usable(capacity: Option<usize>) -> Option<usize> {
    capacity.map(|capacity| capacity.clamp(2, Chart::MAX_VALUES))
}

options! { Chart:
    /// Sets the values at the bottom and at the top; those beyond lie on the edge. With `None`, as
    /// at first, they are the least and the greatest that it holds.
    range, set_range(range: impl Into<Option<std::ops::RangeInclusive<f32>>>)
        => range.into().map(|range| [*range.start(), *range.end()].map(finite));
    /// Sets the width and paint of the line.
    stroke, set_stroke(width: f32, paint: impl Into<Paint>) => Border::new(width, paint);
    /// Fills between the line and the bottom. A clear paint takes that away.
    area_color, set_area_color(paint: impl Into<Paint>) => paint.into();
    /// Sets whether edges are smooth, as they are at first.
    antialias, set_antialias(on: bool) => on;
}

impl Edit<'_, Chart> {
    /// Adds a value after the last. Only the stretch of the line that moves is repainted.
    pub fn push(&mut self, value: f32) {
        self.update_part(Rect::EMPTY, |chart| chart.append(value));
    }

    /// See [`Chart::values`].
    pub fn set_values(&mut self, values: impl IntoIterator<Item = f32>) {
        self.update_part(Rect::EMPTY, |chart| chart.replace_values(values));
    }

    /// See [`Chart::capacity`].
    pub fn set_capacity(&mut self, capacity: impl Into<Option<usize>>) {
        self.update_part(Rect::EMPTY, |chart| chart.limit(capacity.into()));
    }
}

impl PartialEq for Chart {
    fn eq(&self, other: &Self) -> bool {
        let plain = |chart: &Self| (chart.capacity, chart.range, chart.antialias);
        plain(self) == plain(other)
            && (&self.values, &self.stroke) == (&other.values, &other.stroke)
            && self.area_color == other.area_color
    }
}

impl Component for Chart {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        self.line.paint(canvas);
    }

    fn prepare(&mut self, context: &mut Prepare<'_>) {
        let size = extent(self.resolve_size(context.size()));
        let blank = Polyline::new([Vec2::ZERO; 0], 0.0, Paint::NONE);
        // The line remembers what it last showed, and marks the difference.
        let mut line = std::mem::replace(&mut self.line, blank)
            .stroke(self.stroke.width, self.stroke.paint.clone())
            .area(size.y as f32, self.area_color.clone())
            .antialias(self.antialias);
        line.points.set(self.points(size));
        line.prepare(context);
        self.line = line;
    }

    fn ink(&self, size: [u32; 2]) -> Rect {
        self.line.ink(size)
    }

    fn overlaps_itself(&self) -> bool {
        self.line.overlaps_itself()
    }
}
