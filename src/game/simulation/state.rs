//! All that a tick depends on, as plain data.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::game::data::at_most;
use crate::game::slots::Slots;
use crate::game::world::Realm;
use crate::game::{
    Game, Message, Name, Object, ObjectId, PlayerId, PlayerState, Pose, Random, Timeline,
    TimelineId, Timer, World, WorldId,
};
use crate::limits::{MAX_ANCESTORS, MAX_TICK_RATE, MAX_WORLDS};

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It is not decided.
    #[default]
    Playing,
    /// It is won.
    Won,
    /// It is lost.
    Lost,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub shared: Shared,
    pub objects: Slots<Object>,
}

/// The state, but for the objects.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shared {
    pub tick: u64,
    pub tick_rate: u32,
    pub random: Random,
    pub outcome: Outcome,
    pub active: WorldId,
    #[serde(deserialize_with = "at_most::<MAX_WORLDS, _, _>")]
    pub worlds: Vec<Realm>,
    pub timelines: Slots<Timeline>,
    /// How many events have been scheduled.
    pub turns: u64,
    /// By turn, where the events that have followed an object to another timeline are now.
    pub rehomed: BTreeMap<u64, Timer>,
    pub globals: BTreeMap<Name, Message>,
    pub players: BTreeMap<PlayerId, PlayerState>,
    /// The plugins that are turned off.
    pub disabled: BTreeSet<Name>,
}

impl State {
    /// With the overlay and the main world, both empty.
    pub fn new(game: &Game, random: Random) -> Self {
        let mut timelines = Slots::default();
        let mut add = |anchor| {
            timelines
                .insert(Timeline::new(anchor))
                .map_or(TimelineId::REAL, TimelineId)
        };
        let real = add(None);
        let playing = add(Some(real));
        let overlay = World {
            name: "overlay".into(),
            ..World::default()
        };
        let worlds = vec![
            Realm::new(overlay, add(Some(real))),
            Realm::new(World::new("main", game.size()), add(Some(playing))),
        ];
        let tick_rate = game.tick_rate.clamp(1, MAX_TICK_RATE);
        Self {
            shared: Shared {
                tick_rate,
                random,
                worlds,
                timelines,
                ..Shared::default()
            },
            objects: Slots::default(),
        }
    }

    /// The object at an index that is known to have one.
    #[inline]
    pub fn object(&self, index: usize) -> &Object {
        self.objects.at(index).expect("the index is an object's")
    }

    #[inline]
    pub fn object_mut(&mut self, index: usize) -> &mut Object {
        self.objects
            .at_mut(index)
            .expect("the index is an object's")
    }

    #[inline]
    pub fn id_at(&self, index: usize) -> ObjectId {
        ObjectId(self.objects.key_at(index))
    }

    /// An object's ancestors, from its parent up.
    pub fn ancestors(&self, object: &Object) -> impl Iterator<Item = (ObjectId, &Object)> {
        let parent = |object: &Object| {
            Some((
                object.links.parent?,
                self.objects.get(object.links.parent?.0)?,
            ))
        };
        std::iter::successors(parent(object), move |(_, object)| parent(object))
            .take(MAX_ANCESTORS + 1)
    }

    /// How an object stands in its world.
    pub fn pose(&self, object: &Object) -> Pose {
        self.ancestors(object)
            .fold(object.own_pose(), |pose, (_, parent)| {
                parent.own_pose().then(pose)
            })
    }

    /// Appends the index of an object and of each of its descendants, parents first.
    pub fn family(&self, index: usize, members: &mut Vec<usize>) {
        let mut next = members.len();
        members.push(index);
        while let Some(&member) = members.get(next) {
            let is_child = |id: &&ObjectId| {
                self.objects
                    .get(id.0)
                    .is_some_and(|child| child.links.parent == Some(self.id_at(member)))
            };
            let children = self.object(member).links.children.iter().filter(is_child);
            members.extend(
                children
                    .map(|id| id.index())
                    .filter(|child| *child != index),
            );
            next += 1;
        }
    }

    /// Whether the objects of a world are ticked.
    pub fn is_running(&self, world: WorldId) -> bool {
        let mut chain = self
            .shared
            .timelines
            .chain(self.shared.worlds[world.index()].timeline);
        !chain.any(|timeline| timeline.held)
    }
}
