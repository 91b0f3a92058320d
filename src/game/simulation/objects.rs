//! Adding, finding, changing and removing objects.

use std::ops::{Index, IndexMut};

use glam::Vec2;

use super::Simulation;
use super::index::{Mark, Roll};
use super::notices::Notice;
use crate::game::behaviour::Attached;
use crate::game::object::{Links, within_world};
use crate::game::{Area, Behaviour, Name, Object, ObjectId, Pose, WorldId};
use crate::geometry::Pair;
use crate::limits::{MAX_ANCESTORS, MAX_OBJECTS};

/// What a spawn that failed gives.
const NOBODY: ObjectId = ObjectId(u64::MAX);

impl Simulation {
    /// Adds an object to the active world. It can be changed and found at once.
    pub fn spawn(&mut self, object: Object) -> ObjectId {
        self.spawn_in(self.active_world(), object)
    }

    /// Adds an object to a world, or to the overlay.
    pub fn spawn_in(&mut self, world: WorldId, object: Object) -> ObjectId {
        if world.index() >= self.state.shared.worlds.len() {
            self.fail(format_args!("there is no {world:?}"));
            return NOBODY;
        }
        self.add(
            object,
            Links {
                world,
                ..Links::default()
            },
        )
    }

    /// Adds an object that moves, turns and scales with `parent`, and is destroyed with it. Nothing
    /// blocks it, and it does not collide with its own family. If the parent is gone, nothing is added.
    pub fn spawn_child(&mut self, parent: ObjectId, object: Object) -> ObjectId {
        if !self.can_adopt(parent, 0) {
            return NOBODY;
        }
        self.add(
            object,
            Links {
                world: self[parent].world(),
                parent: Some(parent),
                ..Links::default()
            },
        )
    }

    /// Adds a behaviour that belongs to no thing, such as a selection box. It draws in the
    /// coordinates of `world`, in front of everything.
    pub fn add_effect(&mut self, world: WorldId, effect: impl Behaviour) -> ObjectId {
        self.spawn_in(world, Object::new().z(i32::MAX).with(effect))
    }

    /// Destroys an object and its descendants. They are found and hit no more, but can be read
    /// until the events that are under way have been delivered.
    pub fn destroy(&mut self, id: ObjectId) {
        if !self.is_alive(id) {
            return;
        }
        self.edit(id.index());
        // Children go first, so that each still has its parent.
        for member in self.index.unsettled.clone().into_iter().rev() {
            if !std::mem::replace(&mut self.state.object_mut(member).links.doomed, true) {
                self.notices
                    .push_back(Notice::Remove(self.state.id_at(member)));
            }
        }
        self.deliver_if_idle();
    }

    /// Whether an object exists, and has not been destroyed.
    pub fn is_alive(&self, id: ObjectId) -> bool {
        self.get(id).is_some_and(|object| !object.links.doomed)
    }

    /// An object, unless it is gone.
    #[inline]
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.state.objects.get(id.0)
    }

    /// For changing an object's fields. This wakes it, so use [`Self::get`] to read.
    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.get(id)?;
        Some(self.edit(id.index()))
    }

    /// Sets an object's velocity, which is quicker than through [`Self::get_mut`].
    pub fn set_velocity(&mut self, id: ObjectId, velocity: impl Pair) {
        let velocity = within_world(velocity.to_vec2());
        if let Some(object) = self
            .state
            .objects
            .get_mut(id.0)
            .filter(|object| object.velocity != velocity)
        {
            (object.velocity, object.links.awake) = (velocity, true);
            self.index
                .set_member(id.index(), Roll::Awake, !object.paused);
            self.changes.mark(id.index());
        }
    }

    /// How many objects there are, in all worlds.
    pub fn len(&self) -> usize {
        self.state.objects.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every object of every world.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        let alive = self
            .state
            .objects
            .iter()
            .filter(|(_, object)| !object.links.doomed);
        alive.map(|(key, object)| (ObjectId(key), object))
    }

    /// The first object of this name, in any world.
    pub fn named(&self, name: &str) -> Option<ObjectId> {
        self.marked(&Mark::Name(name.into())).first().copied()
    }

    /// The objects with this tag, in any world.
    pub fn tagged(&self, tag: &str) -> Vec<ObjectId> {
        self.marked(&Mark::Tag(tag.into()))
    }

    /// The objects with this behaviour, in any world.
    pub fn having<B: Behaviour>(&self) -> Vec<ObjectId> {
        self.marked(&Mark::Behaviour(Name::new_static(B::NAME)))
    }

    /// Whether an object exists and has this tag.
    pub fn has_tag(&self, id: ObjectId, tag: &str) -> bool {
        self.get(id).is_some_and(|object| object.has_tag(tag))
    }

    /// An object's behaviour of this type.
    pub fn behaviour<B: Behaviour>(&self, id: ObjectId) -> Option<&B> {
        self.get(id)?.behaviour()
    }

    /// For changing an object's behaviour, without waking the object.
    pub fn behaviour_mut<B: Behaviour>(&mut self, id: ObjectId) -> Option<&mut B> {
        let behaviour = self.state.objects.get_mut(id.0)?.behaviour_mut()?;
        self.changes.mark(id.index());
        Some(behaviour)
    }

    /// Gives an object a behaviour. Any of the same type is detached.
    pub fn attach<B: Behaviour>(&mut self, id: ObjectId, behaviour: B) {
        self.attach_any(id, Attached::new(behaviour));
    }

    pub(crate) fn attach_any(&mut self, id: ObjectId, behaviour: Attached) {
        let Some(object) = self.get_mut(id) else {
            return;
        };
        let name = behaviour.name.clone();
        let replaced = object.put(behaviour);
        self.notices
            .extend(replaced.map(|old| Notice::Replaced(id, old)));
        self.tell_attached(id, name);
    }

    /// Has the `attached` hook of an object's behaviour called.
    pub(crate) fn tell_attached(&mut self, id: ObjectId, name: Name) {
        self.notify(Notice::Attached(id, name));
    }

    /// Takes a behaviour off an object, once the current hook or system has returned.
    pub fn detach<B: Behaviour>(&mut self, id: ObjectId) {
        self.detach_named(id, Name::new_static(B::NAME));
    }

    pub(crate) fn detach_named(&mut self, id: ObjectId, name: Name) {
        let Some(object) = self.state.objects.get_mut(id.0) else {
            return;
        };
        if let Some(own) = object.behaviours.iter_mut().find(|own| own.name == name) {
            own.leaving = true;
            self.notify(Notice::Detach(id, name));
        }
    }

    /// How an object stands in its world, whatever it is a child of.
    pub fn pose(&self, id: ObjectId) -> Option<Pose> {
        Some(self.state.pose(self.get(id)?))
    }

    /// The box around an object's body, or else around its look, in its world.
    pub fn bounds(&self, id: ObjectId) -> Option<Area> {
        self.get(id)?;
        self.with_hitbox(id.index(), |hitbox, position| {
            hitbox.tight_bounds().translated(position)
        })
    }

    /// The corners of each convex part of an object's body, or else of its look, in its world.
    pub fn outlines(&self, id: ObjectId) -> Vec<Vec<Vec2>> {
        let placed = |hitbox: &crate::game::collision::Hitbox, position| {
            let mut outlines = hitbox.outlines();
            outlines
                .iter_mut()
                .flatten()
                .for_each(|point| *point += position);
            outlines
        };
        self.get(id)
            .and_then(|_| self.with_hitbox(id.index(), placed))
            .unwrap_or_default()
    }

    /// Makes an object the child of another in its world, or of none. It stays where it is seen.
    /// Tells whether that could be done.
    pub fn set_parent(&mut self, id: ObjectId, parent: Option<ObjectId>) -> bool {
        let Some(object) = self.get(id) else {
            return false;
        };
        let (world, pose) = (object.world(), self.state.pose(object));
        let mut family = Vec::new();
        self.state.family(id.index(), &mut family);
        let depth = |index| self.state.ancestors(self.state.object(index)).count();
        let height = depth(family[family.len() - 1]) - depth(id.index());
        if parent.is_some_and(|parent| {
            family.contains(&parent.index())
                || !self.can_adopt(parent, height)
                || self[parent].world() != world
        }) {
            return false;
        }
        self.leave_parent(id);
        let outer = parent
            .and_then(|parent| self.pose(parent))
            .unwrap_or(Pose::IDENTITY);
        let (object, inner) = (self.edit(id.index()), outer.undo(pose));
        object.rotation += inner.rotation - object.own_pose().rotation;
        (object.position, object.scale, object.links.parent) =
            (inner.position, inner.scale, parent);
        self.join_parent(id);
        true
    }

    pub(super) fn leave_parent(&mut self, id: ObjectId) {
        self.settle();
        let parent = self.state.object_mut(id.index()).links.parent.take();
        if let Some(parent) = parent.filter(|parent| self.get(*parent).is_some()) {
            let children = &mut self.state.object_mut(parent.index()).links.children;
            // From the end, which is where a family's removal begins.
            if let Some(place) = children.iter().rposition(|child| *child == id) {
                children.remove(place);
            }
            self.enter(parent.index());
        }
    }

    /// Takes a destroyed object out of the state.
    pub(super) fn remove(&mut self, id: ObjectId) {
        if self.get(id).is_none() {
            return;
        }
        self.leave_parent(id);
        self.part_from_all(id);
        let object = self.state.objects.remove(id.0);
        if let Some(own) = object.and_then(|object| object.timeline)
            && self
                .timeline(own)
                .is_some_and(|timeline| timeline.owner == Some(id))
        {
            self.remove_timeline(own);
        }
        self.index.remove(id.index());
        self.changes.mark(id.index());
    }

    fn join_parent(&mut self, id: ObjectId) {
        if let Some(parent) = self[id].parent() {
            self.state
                .object_mut(parent.index())
                .links
                .children
                .push(id);
            self.index.records[parent.index()].related = true;
            self.changes.mark(parent.index());
        }
    }

    fn can_adopt(&mut self, parent: ObjectId, height: usize) -> bool {
        let fits = |parent| self.state.ancestors(parent).count() + height < MAX_ANCESTORS;
        if self.get(parent).is_some_and(|parent| !fits(parent)) {
            self.exceed(format!("objects may nest at most {MAX_ANCESTORS} deep"));
            return false;
        }
        self.is_alive(parent)
    }

    fn add(&mut self, mut object: Object, mut links: Links) -> ObjectId {
        links.born = self.realm(links.world).ticks;
        // A clone that was made during a hook lacks the behaviour that was running.
        object.behaviours.retain(|own| own.value.is_some());
        self.settle();
        let Some(id) = self
            .state
            .objects
            .insert(Object { links, ..object })
            .map(ObjectId)
        else {
            self.exceed(format!("a game may have at most {MAX_OBJECTS} objects"));
            return NOBODY;
        };
        self.join_parent(id);
        self.enter(id.index());
        let behaviours = &self.state.object(id.index()).behaviours;
        self.notices.extend(
            behaviours
                .iter()
                .map(|own| Notice::Attached(id, own.name.clone())),
        );
        if !behaviours.is_empty() {
            self.notify(Notice::EnteredWorld(id));
        }
        id
    }

    pub(super) fn marked(&self, mark: &Mark) -> Vec<ObjectId> {
        let unsettled = &self.index.unsettled;
        let known = self
            .index
            .marked
            .get(mark)
            .into_iter()
            .flatten()
            .filter(|index| !unsettled.contains(index));
        let fresh = unsettled
            .iter()
            .filter(|index| Mark::all_of(self.state.object(**index)).any(|own| own == *mark));
        let mut ids: Vec<_> = known
            .chain(fresh)
            .map(|index| self.state.id_at(*index))
            .collect();
        ids.sort_by_key(|id| id.index());
        ids
    }
}

/// Like [`Simulation::get`], but panics if the object is gone.
impl Index<ObjectId> for Simulation {
    type Output = Object;

    #[track_caller]
    fn index(&self, id: ObjectId) -> &Object {
        self.get(id)
            .expect("there is no such object: it may have been destroyed")
    }
}

/// Like [`Simulation::get_mut`], but panics if the object is gone.
impl IndexMut<ObjectId> for Simulation {
    #[track_caller]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        self.get_mut(id)
            .expect("there is no such object: it may have been destroyed")
    }
}
