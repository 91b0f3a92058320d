//! Several worlds, the pause, and cameras.

use glam::{UVec2, Vec2};

use super::Simulation;
use super::index::WorldIndex;
use super::notices::Notice;
use crate::game::object::within_world;
use crate::game::world::Realm;
use crate::game::{
    Camera, Ground, Lens, Name, ObjectId, Paused, PlayerId, PlayerState, TimelineId, World,
    WorldEntered, WorldExited, WorldId,
};
use crate::geometry::Pair;
use crate::limits::MAX_WORLDS;

impl Simulation {
    /// Adds a world. It is paused until it is [entered](Self::enter_world).
    pub fn add_world(&mut self, world: World) -> WorldId {
        let id = WorldId(self.state.shared.worlds.len() as u16);
        if id.index() >= MAX_WORLDS {
            self.exceed(format!("a game may have at most {MAX_WORLDS} worlds"));
            return self.active_world();
        }
        let timeline = self.add_timeline(TimelineId::GAME);
        self.hold(timeline, !world.keeps_running);
        self.state.shared.worlds.push(Realm::new(world, timeline));
        self.index_world(id.index());
        id
    }

    /// The world that is shown.
    pub fn active_world(&self) -> WorldId {
        self.state.shared.active
    }

    /// The first world of this name.
    pub fn world_named(&self, name: &str) -> Option<WorldId> {
        let place = self
            .state
            .shared
            .worlds
            .iter()
            .position(|realm| realm.world.name == name)?;
        Some(WorldId(place as u16))
    }

    /// A world.
    ///
    /// # Panics
    /// If the handle is from before a restart, or from another game, and reaches none.
    pub fn world(&self, id: WorldId) -> &World {
        &self.realm(id).world
    }

    /// For changing a world's bounds, background, camera or music.
    ///
    /// # Panics
    /// As for [`Self::world`].
    pub fn world_mut(&mut self, id: WorldId) -> &mut World {
        &mut self.realm_mut(id).world
    }

    /// The timeline that a world's objects follow, unless they have another.
    ///
    /// # Panics
    /// As for [`Self::world`].
    pub fn world_timeline(&self, id: WorldId) -> TimelineId {
        self.realm(id).timeline
    }

    /// Whether a world's objects are ticked: it is active or keeps running, and the game is not paused.
    pub fn is_running(&self, world: WorldId) -> bool {
        self.has_world(world) && self.state.is_running(world)
    }

    /// Shows another world, and pauses the one that was shown.
    pub fn enter_world(&mut self, world: WorldId) {
        let left = self.active_world();
        if world == left || world == WorldId::OVERLAY || !self.has_world(world) {
            return;
        }
        self.notices
            .push_back(Notice::Event(None, WorldExited(left).into()));
        self.with_pause_hooks(|sim| {
            sim.hold(sim.world_timeline(left), !sim.world(left).keeps_running);
            sim.hold(sim.world_timeline(world), false);
            sim.state.shared.active = world;
        });
        self.aim_cameras();
        self.raise(WorldEntered(world));
    }

    /// Moves an object, with its descendants, to a place in a world. It leaves its parent.
    pub fn transfer(&mut self, id: ObjectId, world: WorldId, position: impl Pair) {
        if !self.is_alive(id) || !self.has_world(world) {
            return;
        }
        self.leave_parent(id);
        self.edit(id.index()).position = position.to_vec2();
        let anchor = self.world_timeline(world);
        for member in self.index.unsettled.clone() {
            let id = self.state.id_at(member);
            self.part_from_all(id);
            let before = self.timeline_of(self.state.object(member));
            let born = self
                .realm(world)
                .ticks
                .wrapping_sub(self.age(id).unwrap_or(0));
            let object = self.state.object_mut(member);
            object.links.born = born;
            let moved = std::mem::replace(&mut object.links.world, world) != world;
            let own = object
                .timeline
                .and_then(|timeline| self.timeline_mut(timeline));
            if let Some(own) = own.filter(|own| own.owner == Some(id)) {
                own.anchor = Some(anchor);
            }
            self.rehome_events(id, before);
            self.notices
                .extend(moved.then_some(Notice::EnteredWorld(id)));
        }
        self.settle();
        self.deliver_if_idle();
    }

    /// Stops or resumes every world but the overlay, from anywhere and at once.
    pub fn set_paused(&mut self, paused: bool) {
        if paused != self.is_paused() {
            self.with_pause_hooks(|sim| sim.hold(TimelineId::GAME, paused));
            self.raise(Paused(paused));
        }
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.timeline(TimelineId::GAME)
            .is_some_and(|game| game.held)
    }

    /// Sets what is added in a second to the velocity of a world's [falling](crate::game::Object::falling) objects.
    ///
    /// # Panics
    /// As for [`Self::world`].
    pub fn set_gravity(&mut self, world: WorldId, gravity: impl Pair) {
        let gravity = within_world(gravity.to_vec2());
        if std::mem::replace(&mut self.realm_mut(world).gravity, gravity) != gravity {
            self.wake_world(world);
        }
    }

    /// A world's gravity.
    ///
    /// # Panics
    /// As for [`Self::world`].
    pub fn gravity(&self, world: WorldId) -> Vec2 {
        self.realm(world).gravity
    }

    /// Gives a world the [`Terrain`](crate::game::Terrain) of this name among the assets, or none.
    ///
    /// # Panics
    /// As for [`Self::world`].
    pub fn set_terrain(&mut self, world: WorldId, terrain: Option<&str>) {
        self.realm_mut(world).terrain = terrain.map(Name::new);
        self.index_world(world.index());
        self.wake_world(world);
    }

    /// A world's terrain, if it has any.
    pub fn terrain(&self, world: WorldId) -> Option<&crate::game::Terrain> {
        self.index.worlds.get(world.index())?.terrain.as_ref()
    }

    /// The ground under an object's position, if its world has terrain.
    pub fn ground_under(&self, id: ObjectId) -> Option<&Ground> {
        Some(
            self.terrain(self.get(id)?.world())?
                .ground_at(self.pose(id)?.position),
        )
    }

    /// The active world's camera.
    pub fn camera(&self) -> &Camera {
        &self.world(self.active_world()).camera
    }

    /// For changing it.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.world_mut(self.active_world()).camera
    }

    /// How a player sees the active world.
    pub fn lens(&self, player: PlayerId) -> Lens {
        let screen = self.screen_of(self.player(player));
        self.lens_of(self.camera_of(player), screen)
    }

    pub(crate) fn camera_of(&self, player: PlayerId) -> &Camera {
        self.player(player)
            .and_then(|player| player.camera.as_ref())
            .unwrap_or(self.camera())
    }

    pub(crate) fn lens_of(&self, camera: &Camera, screen: Vec2) -> Lens {
        let origin = ((screen - UVec2::from(self.game.size()).as_vec2()) / 2.0).floor();
        Lens {
            origin,
            ..camera.lens(self.world(self.active_world()).bounds, screen)
        }
    }

    pub(super) fn advance_cameras(&mut self) {
        let seconds = self.dt() * self.rate(self.world_timeline(self.active_world()));
        self.each_camera(|sim, camera, screen| {
            let shared = &sim.state.shared;
            let bounds = sim.world(shared.active).bounds;
            camera.advance(
                sim.target_of(camera),
                seconds,
                bounds,
                screen,
                shared.random.fork(shared.tick),
            );
        });
    }

    /// Puts each camera on its target, whatever its lag.
    pub(super) fn aim_cameras(&mut self) {
        self.each_camera(|sim, camera, _| {
            camera.position = sim
                .target_of(camera)
                .map_or(camera.position, |(target, _)| target + camera.offset);
        });
    }

    pub(super) fn index_world(&mut self, world: usize) {
        self.index
            .worlds
            .resize(self.state.shared.worlds.len(), WorldIndex::default());
        let terrain = self.state.shared.worlds[world].terrain.as_ref();
        match terrain.map(|name| self.game.assets().get(name)).transpose() {
            Ok(terrain) => self.index.worlds[world].terrain = terrain,
            Err(error) => _ = self.fault.get_or_insert(error.into()),
        }
    }

    fn each_camera(&mut self, change: impl Fn(&Self, &mut Camera, Vec2)) {
        let mut camera = self.camera().clone();
        change(
            self,
            &mut camera,
            self.screen_of(self.state.shared.players.values().next()),
        );
        *self.camera_mut() = camera;
        let mut players = std::mem::take(&mut self.state.shared.players);
        for player in players.values_mut() {
            let screen = self.screen_of(Some(player));
            player
                .camera
                .iter_mut()
                .for_each(|camera| change(self, camera, screen));
        }
        self.state.shared.players = players;
    }

    fn target_of(&self, camera: &Camera) -> Option<(Vec2, Vec2)> {
        let target = self
            .get(camera.target?)
            .filter(|target| target.world() == self.active_world())?;
        let size = target.look.size(self.assets()).unwrap_or_default();
        Some((self.state.pose(target).position, -size * target.anchor))
    }

    fn screen_of(&self, player: Option<&PlayerState>) -> Vec2 {
        let own = player.and_then(|player| player.input.screen);
        UVec2::from(own.unwrap_or(self.game.size())).as_vec2()
    }

    #[inline]
    pub(super) fn realm(&self, id: WorldId) -> &Realm {
        &self.state.shared.worlds[id.index()]
    }

    fn realm_mut(&mut self, id: WorldId) -> &mut Realm {
        &mut self.state.shared.worlds[id.index()]
    }

    pub(crate) fn has_world(&self, world: WorldId) -> bool {
        world.index() < self.state.shared.worlds.len()
    }

    fn hold(&mut self, timeline: TimelineId, held: bool) {
        if let Some(timeline) = self.timeline_mut(timeline) {
            timeline.held = held;
        }
    }

    fn wake_world(&mut self, world: WorldId) {
        let members = self.objects().filter(|(_, object)| object.world() == world);
        members
            .map(|(id, _)| id)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| self.wake(id));
    }

    /// Makes a change, and tells the objects of each world that it has stopped or started.
    fn with_pause_hooks(&mut self, change: impl FnOnce(&mut Self)) {
        let running = |sim: &Self| -> Vec<bool> {
            (0..sim.state.shared.worlds.len())
                .map(|world| sim.state.is_running(WorldId(world as u16)))
                .collect()
        };
        let before = running(self);
        change(self);
        let after = running(self);
        for (key, object) in self
            .state
            .objects
            .iter()
            .filter(|(_, object)| !object.behaviours.is_empty())
        {
            let world = object.world().index();
            if before[world] != after[world] {
                self.notices
                    .push_back(Notice::Paused(ObjectId(key), before[world]));
            }
        }
    }
}
