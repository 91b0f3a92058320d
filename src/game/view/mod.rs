//! The scene as a view of the state. Only objects that have changed are written to it.

mod debug;
mod looks;
mod sketch;

use std::collections::BTreeSet;
use std::fmt;

use glam::{UVec2, Vec2};

pub use self::debug::DebugView;
use self::sketch::Strokes;
pub use self::sketch::{Drawable, Sketch};
use super::simulation::Bookmark;
use super::{Game, Lens, Look, Object, PlayerId, Simulation, WorldId};
use crate::color::Color;
use crate::geometry::tame;
use crate::limits::MAX_OBJECTS;
use crate::scene::{Compound, Id, Place, Scene};

/// Shows a [`Simulation`] in a [`Scene`], as one player sees it. The picture depends only on the
/// state, and not on what was shown before, so any simulation of the game can be shown next.
///
/// ```
/// use repaint::Frame;
/// use repaint::game::prelude::*;
///
/// let game = Game::new("dot", [64, 64]).setup(|sim| {
///     sim.spawn(Object::block([4, 4], Color::RED).at([10, 10]).velocity([60, 0]));
/// });
/// let mut sim = game.start(0)?;
/// let (mut view, scene) = View::with_scene(&game);
/// let mut frame = Frame::new(scene);
/// for _ in 0..2 {
///     sim.step(&Inputs::default())?;
///     view.show(&sim, frame.scene_mut());
///     frame.render()?;
/// }
/// assert_eq!(frame.stats().painted, 5 * 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct View {
    viewer: PlayerId,
    /// What zooms. It holds a layer for each world.
    stage: Id<Compound>,
    /// By world. The first is the overlay's, which is not on the stage.
    layers: Vec<Id<Compound>>,
    /// By object.
    drawn: Vec<Strokes>,
    /// The objects that must be drawn again next time, changed or not.
    restless: BTreeSet<usize>,
    /// Those that must be if the camera has moved.
    camera_bound: BTreeSet<usize>,
    /// What was last shown, and through what.
    outlook: Option<(WorldId, Lens)>,
    bookmark: Bookmark,
    /// What [`Game::each_frame`] has drawn on the world, and on the screen.
    extras: [Strokes; 2],
    redrawn: usize,
    debug: Option<DebugView>,
}

impl View {
    /// A view that fills a scene's root. It adds the game's fonts, and sets the background.
    pub fn new(game: &Game, scene: &mut Scene) -> Self {
        game.fonts
            .iter()
            .for_each(|font| scene.fonts_mut().add(font.clone()));
        Self {
            viewer: PlayerId::FIRST,
            stage: scene.add(scene.root(), Compound::new()),
            layers: vec![scene.add(scene.root(), Compound::new())],
            drawn: Vec::new(),
            restless: BTreeSet::new(),
            camera_bound: BTreeSet::new(),
            outlook: None,
            bookmark: Bookmark::default(),
            extras: Default::default(),
            redrawn: 0,
            debug: None,
        }
    }

    /// A view, and a scene of the game's size for it.
    pub fn with_scene(game: &Game) -> (Self, Scene) {
        let mut scene = Scene::new(game.size(), Color::BLACK);
        (Self::new(game, &mut scene), scene)
    }

    /// Sets whose camera and overlay it shows. At first it is [`PlayerId::FIRST`]'s.
    pub fn set_viewer(&mut self, viewer: PlayerId) {
        if std::mem::replace(&mut self.viewer, viewer) != viewer {
            self.bookmark = Bookmark::default();
        }
    }

    /// Turns the debug view on or off, from the next time that it shows.
    pub fn set_debug(&mut self, debug: Option<DebugView>) {
        self.debug = debug;
    }

    /// The debug view, if it is on.
    pub fn debug(&self) -> Option<DebugView> {
        self.debug
    }

    /// Brings the scene up to date with the last tick.
    pub fn show(&mut self, sim: &Simulation, scene: &mut Scene) {
        self.show_between(sim, scene, 1.0);
    }

    /// Shows what glides at `fraction` of its way through the last tick, for frames that come
    /// more often than ticks. Pass it [`Clock::fraction`](crate::Clock::fraction).
    pub fn show_between(&mut self, sim: &Simulation, scene: &mut Scene, fraction: f32) {
        let behind = 1.0 - tame(fraction, 1.0).max(0.0);
        let mut camera = sim.camera_of(self.viewer).clone();
        camera.position -= camera.travel * behind;
        let lens = sim.lens_of(&camera, UVec2::from(screen_of(scene)).as_vec2());
        self.frame_worlds(sim, scene, lens);

        let slots = sim.state.objects.slots().len().max(self.drawn.len());
        self.drawn.resize_with(slots, Strokes::default);
        let mut due: Vec<_> = match sim.changes.since(&mut self.bookmark) {
            // A rollback can add a slot and cut it off again between two frames.
            Some(changed) => changed.filter(|index| *index < slots).collect(),
            None => (0..slots).collect(),
        };
        due.extend(std::mem::take(&mut self.restless));
        let outlook = (sim.active_world(), lens);
        if self.outlook.replace(outlook) != Some(outlook) {
            due.extend(&self.camera_bound);
        }
        // An object that is still being edited has yet to mark its descendants.
        due.extend(sim.unsettled());
        due.sort_unstable();
        due.dedup();
        self.redrawn = due.len();
        for index in due {
            self.draw(sim, scene, index, lens, behind);
        }

        let layers = [self.layers[sim.active_world().index()], self.layers[0]];
        let mut moment = Moment {
            sim,
            scene,
            strokes: &mut self.extras,
            layers,
            viewer: self.viewer,
            lens,
            fraction: 1.0 - behind,
        };
        sim.game()
            .presenters
            .iter()
            .for_each(|present| present(&mut moment));
        if let Some(debug) = self.debug {
            debug.draw(&mut moment);
        }
        self.extras
            .iter_mut()
            .for_each(|strokes| strokes.finish(scene));
    }

    /// Where a point of the scene is in the overlay's coordinates, which are those of
    /// [`Input`](super::Input). They differ when the scene does not have the game's size.
    pub fn to_overlay(&self, scene: &mut Scene, point: Vec2) -> Vec2 {
        scene.to_local(self.layers[0], point).unwrap_or(point)
    }

    /// How many objects the last call looked at.
    pub fn redrawn(&self) -> usize {
        self.redrawn
    }

    fn frame_worlds(&mut self, sim: &Simulation, scene: &mut Scene, lens: Lens) {
        while self.layers.len() < sim.state.shared.worlds.len() {
            self.layers
                .push(scene.add(self.stage, Compound::new().visible(false)));
        }
        let active = sim.active_world();
        for (world, layer) in self.layers.iter().enumerate().skip(1) {
            scene.edit(*layer).set_visible(world == active.index());
        }
        scene.set_background(sim.world(active).background);
        scene.edit(self.stage).set_scale(lens.zoom);
        scene.edit(self.layers[0]).set_position(lens.origin);
        let mut layer = scene.edit(self.layers[active.index()]);
        layer.set_size((lens.screen / lens.zoom).ceil());
        layer.set_scroll(lens.corner);
    }

    fn draw(&mut self, sim: &Simulation, scene: &mut Scene, index: usize, lens: Lens, behind: f32) {
        self.camera_bound.remove(&index);
        let strokes = &mut self.drawn[index];
        let Some(object) = sim.state.objects.at(index) else {
            return strokes.finish(scene);
        };
        let own_pose = |index: usize, object: &Object| {
            let mut pose = object.own_pose();
            pose.position -= sim.travel_of(index) * behind;
            pose
        };
        let mut pose = own_pose(index, object);
        let mut glides = sim.travel_of(index) != Vec2::ZERO;
        for (id, parent) in sim.state.ancestors(object) {
            pose = own_pose(id.index(), parent).then(pose);
            glides |= sim.travel_of(id.index()) != Vec2::ZERO;
        }
        if glides {
            self.restless.insert(index);
        }
        let seen = sim.appearance(object, self.viewer, lens);
        if let Some(shift) = seen.shift {
            pose.position += shift;
            self.camera_bound.insert(index);
        }
        if seen.shown {
            let mut sketch = Sketch::new(
                scene,
                strokes,
                sim.assets(),
                self.layers[object.world().index()],
                sim.seen_of(object.world(), lens),
            );
            // Within a layer, the order is that of the objects, however their nodes came to be.
            sketch.z = seen.z * MAX_OBJECTS as i32 + index as i32;
            (sketch.pose, sketch.opacity) = (pose, seen.opacity);
            // The simulation has reported a missing asset already.
            _ = sketch.look(&object.look, Vec2::ZERO, object.anchor);
            for behaviour in object
                .behaviours
                .iter()
                .filter_map(|own| own.value.as_ref())
            {
                sketch.pose = pose;
                behaviour.draw(&mut sketch);
            }
            if sketch.minds_view {
                self.camera_bound.insert(index);
            }
        }
        strokes.finish(scene);
        if let Look::Scenery(_) = object.look
            && let Some(timeline) = sim.timeline(sim.world_timeline(object.world()))
            && strokes.animate(scene, sim.assets(), timeline.now())
        {
            self.restless.insert(index);
        }
    }
}

/// The room that a game has: the root's size, as after [`Scene::fit`], or else the scene's.
fn screen_of(scene: &Scene) -> [u32; 2] {
    scene
        .properties(scene.root())
        .and_then(|root| root.size())
        .unwrap_or(scene.size())
}

/// One frame that is about to be shown. See [`Game::each_frame`].
pub struct Moment<'a> {
    sim: &'a Simulation,
    scene: &'a mut Scene,
    strokes: &'a mut [Strokes; 2],
    layers: [Id<Compound>; 2],
    viewer: PlayerId,
    lens: Lens,
    fraction: f32,
}

impl<'a> Moment<'a> {
    /// What is shown.
    pub fn sim(&self) -> &'a Simulation {
        self.sim
    }

    /// To whom.
    pub fn viewer(&self) -> PlayerId {
        self.viewer
    }

    /// How the world maps onto the screen.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// How far it is through the last tick, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// For drawing over the active world, in its coordinates.
    pub fn on_world(&mut self) -> Sketch<'_> {
        Sketch::new(
            self.scene,
            &mut self.strokes[0],
            self.sim.assets(),
            self.layers[0],
            Some(self.lens.field_of_view()),
        )
    }

    /// For drawing over the overlay.
    pub fn on_screen(&mut self) -> Sketch<'_> {
        Sketch::new(
            self.scene,
            &mut self.strokes[1],
            self.sim.assets(),
            self.layers[1],
            self.sim.seen_of(WorldId::OVERLAY, self.lens),
        )
    }

    /// The scene itself, for nodes of your own.
    pub fn scene(&mut self) -> &mut Scene {
        self.scene
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("viewer", &self.viewer)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Moment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moment")
            .field("sim", self.sim)
            .finish_non_exhaustive()
    }
}
