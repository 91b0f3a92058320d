//! Shows what the simulation sees, over what the player sees.

use glam::Vec2;

use super::Moment;
use crate::color::Color;
use crate::game::{Area, Object, ObjectId, Solidity};
use crate::raster::Filter;
use crate::scene::{Fit, Image, Place, Text};
use crate::shape::Polyline;

/// How long the mark of an object's facing is, in screen pixels.
const FACING_LENGTH: f32 = 14.0;

/// Draws hitboxes, names, facing, terrain and [lines](crate::game::Simulation::debug_line). It
/// changes no state, and costs only what is on the screen.
///
/// ```
/// # use repaint::game::prelude::*;
/// let (mut view, scene) = View::with_scene(&Game::new("", [320, 240]));
/// view.set_debug(Some(DebugView { terrain: false, ..DebugView::default() }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugView {
    /// The outline of each body: red if it blocks, yellow if it overlaps, and cyan for a ghost.
    pub hitboxes: bool,
    /// The name of each object that has one.
    pub names: bool,
    /// A white line the way that each body faces, unless it is fixed.
    pub facing: bool,
    /// The terrain's picture.
    pub terrain: bool,
}

impl Default for DebugView {
    fn default() -> Self {
        Self {
            hitboxes: true,
            names: true,
            facing: true,
            terrain: true,
        }
    }
}

impl DebugView {
    /// Draws it in one frame, for a game that turns it on and off itself. Otherwise see
    /// [`View::set_debug`](super::View::set_debug).
    pub fn draw(self, moment: &mut Moment<'_>) {
        let (sim, lens) = (moment.sim(), moment.lens());
        if let Some(terrain) = sim.terrain(sim.active_world()).filter(|_| self.terrain) {
            let image = Image::new(terrain.picture())
                .fit(Fit::Fill)
                .filter(Filter::Nearest);
            moment
                .on_world()
                .add(image.size(terrain.size()).opacity(0.3));
        }
        let view = lens.field_of_view();
        let mut ids = sim.query().in_area(view);
        let near = sim.query().near(view.centre(), view.size().length() / 2.0);
        let position = |id| sim.pose(id).map_or(Vec2::ZERO, |pose| pose.position);
        ids.extend(near.into_iter().filter(|&id| view.contains(position(id))));
        ids.sort_unstable();
        ids.dedup();
        let objects: Vec<(ObjectId, &Object)> = ids.into_iter().map(|id| (id, &sim[id])).collect();

        // On the screen, lines and letters keep their size at any zoom.
        let mut sketch = moment.on_screen();
        let on_screen = |point: Vec2| lens.to_screen(point).floor() + 0.5;
        for &(id, object) in &objects {
            let Some(body) = &object.body else { continue };
            let outlines = if self.hitboxes {
                sim.outlines(id)
            } else {
                Vec::new()
            };
            for corners in outlines {
                let closed = corners.iter().chain(corners.first()).copied();
                sketch.add(Polyline::new(
                    closed.map(on_screen),
                    1.0,
                    color_of(body.solidity),
                ));
            }
            if self.facing && !body.fixed {
                let from = on_screen(position(id));
                sketch.add(Polyline::line(
                    from,
                    from + object.facing() * FACING_LENGTH,
                    1.0,
                    Color::WHITE,
                ));
            }
        }
        for &(from, to, color) in &sim.debug_lines {
            if view.intersects(Area::between(from, to)) {
                sketch.add(Polyline::line(on_screen(from), on_screen(to), 1.0, color));
            }
        }
        for (id, object) in objects
            .iter()
            .filter(|(_, object)| self.names && !object.name.is_empty())
        {
            let Some(bounds) = sim.bounds(*id) else {
                continue;
            };
            let below = on_screen(bounds.centre().with_y(bounds.max.y));
            for (offset, color) in [(2.0, Color::BLACK), (1.0, Color::WHITE)] {
                let name = Text::new(&object.name).font_size(10.0).color(color);
                sketch.add_anchored(name.at(below + offset), [0.5, 0.0]);
            }
        }
    }
}

fn color_of(solidity: Solidity) -> Color {
    match solidity {
        Solidity::Blocking => Color::RED,
        Solidity::Overlapping => Color::YELLOW,
        Solidity::Ghost => Color::hex(0x00ffff),
    }
}
