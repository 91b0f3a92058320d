//! The keys of shapes.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Target;
use crate::shape::{self, Chart, Ellipse, Polygon, Polyline, RoundedRect};
use crate::ui::file::choice::{Choice, written_as};
use crate::ui::file::keys::{Setting, Value, find};
use crate::ui::file::kind::Kind;
use crate::ui::file::values::{Color, Coordinate, Fraction, Length, Number, Point};
use crate::{NodeId, Vec2};

const MAX_STOPS: usize = 256;

/// One value of a chart.
pub(in crate::ui::file) type Reading = Number<{ -i32::MAX }, { i32::MAX }>;

/// A colour or a gradient.
#[derive(Clone, Debug)]
pub(in crate::ui::file) struct Paint(pub shape::Paint);

/// Colours that blend into each other across the node.
#[derive(Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a colour, or a gradient with its stops"
)]
struct Gradient {
    /// Colours, evenly spaced; or pairs of a place from 0 to 1 and a colour.
    stops: Vec<Choice<Color, (Fraction, Color)>>,
    /// The way it runs, in degrees clockwise from up. The default is 180, downwards.
    angle: Option<Coordinate>,
    /// Makes it radial, about this point, in fractions of the node's size.
    center: Option<Point>,
    /// Makes it radial, out to this fraction of the node's size.
    radius: Option<Length>,
}

written_as!(Paint, Choice<Color, Gradient>, |paint| match paint {
    Choice::Plain(color) => Ok(Self(color.0.into())),
    Choice::Rich(gradient) => Ok(Self(gradient.build()?.into())),
});

impl Gradient {
    fn build(&self) -> Result<shape::Gradient, String> {
        if !(2..=MAX_STOPS).contains(&self.stops.len()) {
            return Err(format!("a gradient needs 2 to {MAX_STOPS} stops"));
        }
        let last = (self.stops.len() - 1) as f32;
        let stops = self.stops.iter().zip(0..).map(|(stop, index)| match stop {
            Choice::Plain(color) => (index as f32 / last, color.0),
            Choice::Rich((place, color)) => (place.get(), color.0),
        });
        match (self.angle, self.center, self.radius) {
            (angle, None, None) => {
                let angle = angle.map_or(180.0, Coordinate::get);
                Ok(shape::Gradient::linear(angle, stops))
            }
            (None, center, radius) => {
                let center = center.map_or([0.5; 2], Point::get);
                let radius = radius.map_or(0.5, Length::get);
                Ok(shape::Gradient::radial(center, radius, stops))
            }
            _ => Err(r#"a gradient has an "angle", or else a "center" and a "radius""#.into()),
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with a width and a color")]
pub(in crate::ui::file) struct Stroke {
    /// In pixels. The default is 1.
    width: Option<Length>,
    color: Paint,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with a color and a blur")]
pub(in crate::ui::file) struct Shadow {
    color: Color,
    /// How far it fades on each side of its edge.
    blur: Option<Length>,
    offset: Option<Point>,
    /// Grows it on every side.
    spread: Option<Coordinate>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with a baseline and a color"
)]
pub(in crate::ui::file) struct Area {
    /// The y that it fills to.
    baseline: Coordinate,
    color: Paint,
}

#[derive(Clone, Debug)]
pub(in crate::ui::file) struct Points(Arc<[Vec2]>);

written_as!(Points, Vec<Point>, |points| {
    Ok(Self(
        points.iter().map(|point| point.get().into()).collect(),
    ))
});

fn width_and_paint(stroke: &Option<Box<Stroke>>) -> (f32, shape::Paint) {
    stroke.as_ref().map_or((0.0, shape::Paint::NONE), |stroke| {
        (
            stroke.width.map_or(1.0, Length::get),
            stroke.color.0.clone(),
        )
    })
}

impl Target<'_> {
    pub(super) fn set_on_shape(&mut self, kind: Kind, value: &Value) -> Option<()> {
        match kind {
            Kind::Rect => self.set_on_rect(self.id, value),
            Kind::Ellipse => self.set_on_ellipse(value),
            Kind::Arc => self.set_on_arc(value),
            Kind::Line => self.set_on_line(value),
            Kind::Chart => self.set_on_chart(value),
            Kind::Polygon => self.set_on_polygon(value),
            _ => None,
        }
    }

    /// `None` if a rectangle has no such key.
    pub(super) fn set_on_rect(&mut self, id: NodeId, value: &Value) -> Option<()> {
        let mut rect = self.edit::<RoundedRect>(id)?;
        match value {
            Value::Color(paint) => rect.set_fill(paint.0.clone()),
            Value::CornerRadius(radius) => rect.set_radius(radius.get()),
            Value::Border(border) => {
                let (width, paint) = width_and_paint(border);
                rect.set_border(width, paint);
            }
            Value::Shadow(shadow) => rect.set_shadow(shadow.as_ref().map(|shadow| {
                shape::Shadow::new(shadow.color.0, shadow.blur.map_or(0.0, Length::get))
                    .offset(shadow.offset.map_or([0.0; 2], Point::get))
                    .spread(shadow.spread.map_or(0.0, Coordinate::get))
            })),
            Value::Antialias(on) => rect.set_antialias(*on),
            _ => return None,
        }
        Some(())
    }

    fn set_on_ellipse(&mut self, value: &Value) -> Option<()> {
        let mut ellipse = self.edit::<Ellipse>(self.id)?;
        match value {
            Value::Color(paint) => ellipse.set_fill(paint.0.clone()),
            Value::Border(border) => {
                let (width, paint) = width_and_paint(border);
                ellipse.set_border(width, paint);
            }
            Value::Antialias(on) => ellipse.set_antialias(*on),
            _ => {}
        }
        Some(())
    }

    fn set_on_arc(&mut self, value: &Value) -> Option<()> {
        let mut arc = self.edit::<shape::Arc>(self.id)?;
        match value {
            Value::Color(paint) => arc.set_fill(paint.0.clone()),
            Value::Track(paint) => arc.set_track(paint.0.clone()),
            Value::Thickness(thickness) => arc.set_thickness(thickness.get()),
            Value::Angles(angles) => arc.set_angles(angles.0[0].get(), angles.0[1].get()),
            Value::Filled(filled) => arc.set_value(filled.get()),
            Value::RoundCaps(round) => arc.set_round_caps(*round),
            Value::Antialias(on) => arc.set_antialias(*on),
            _ => {}
        }
        Some(())
    }

    fn set_on_line(&mut self, value: &Value) -> Option<()> {
        let mut line = self.edit::<Polyline>(self.id)?;
        match value {
            Value::Points(points) => line.set_points(&points.0),
            Value::Area(Some(area)) => line.set_area(area.baseline.get(), area.color.0.clone()),
            Value::Area(None) => line.set_area(0.0, shape::Paint::NONE),
            Value::Antialias(on) => line.set_antialias(*on),
            _ => {}
        }
        Some(())
    }

    /// A line's width and paint have one setter between them.
    pub(super) fn rebuild_line(&mut self, kept: &[Setting], changed: &[Setting]) -> Option<()> {
        let width = find!(kept, Thickness).map_or(1.0, |width| width.get());
        let paint = |(shown_width, shown): (f32, &shape::Paint)| match find!(changed, Color) {
            // A tween may have changed the colour since it was set.
            None if shown_width > 0.0 => shown.clone(),
            _ => find!(kept, Color).map_or(crate::Color::WHITE.into(), |paint| paint.0.clone()),
        };
        if let Some(mut chart) = self.edit::<Chart>(self.id) {
            chart.set_stroke(width, paint(chart.component()?.stroke_style()));
        } else {
            let mut line = self.edit::<Polyline>(self.id)?;
            line.set_stroke(width, paint(line.component()?.stroke_style()));
        }
        Some(())
    }

    fn set_on_chart(&mut self, value: &Value) -> Option<()> {
        let mut chart = self.edit::<Chart>(self.id)?;
        match value {
            Value::Capacity(count) => chart.set_capacity(count.map(|count| count.0 as usize)),
            Value::Range(range) => {
                chart.set_range(range.map(|range| range.0[0].get()..=range.0[1].get()))
            }
            Value::AreaColor(paint) => chart.set_area_color(paint.0.clone()),
            Value::Antialias(on) => chart.set_antialias(*on),
            _ => {}
        }
        Some(())
    }

    pub(super) fn feed_chart(&mut self, settings: &[Setting]) {
        let Some(mut chart) = self.edit::<Chart>(self.id) else {
            return;
        };
        if let Some(values) = find!(settings, Values) {
            chart.set_values(values.iter().map(|value| value.get()));
        }
        let pushed = match find!(settings, Push) {
            Some(Choice::Plain(value)) => std::slice::from_ref(value),
            Some(Choice::Rich(values)) => values,
            None => &[],
        };
        pushed.iter().for_each(|value| chart.push(value.get()));
    }

    fn set_on_polygon(&mut self, value: &Value) -> Option<()> {
        let mut polygon = self.edit::<Polygon>(self.id)?;
        match value {
            Value::Points(points) => polygon.set_points(&points.0),
            Value::Color(paint) => polygon.set_fill(paint.0.clone()),
            Value::Border(border) => {
                let (width, paint) = width_and_paint(border);
                polygon.set_stroke(width, paint);
            }
            Value::Antialias(on) => polygon.set_antialias(*on),
            _ => {}
        }
        Some(())
    }
}
