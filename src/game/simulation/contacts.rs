//! Which bodies touch. Each contact is listed on both of its objects, and is looked at again only
//! when one of them is awake.

use glam::Vec2;

use super::Simulation;
use super::index::Roll;
use super::notices::Notice;
use crate::game::{Collision, Contact, ObjectId, Stage};

impl Simulation {
    /// Notes that `index` has found `other`.
    pub(super) fn link(&mut self, index: usize, other: usize, normal: Vec2, moved: bool) {
        let (id, other) = (self.state.id_at(index), self.state.id_at(other));
        let contacts = &mut self.state.object_mut(index).links.contacts;
        let contact = Contact {
            other,
            normal,
            moved,
            seen: true,
        };
        let Some(known) = contacts.iter_mut().find(|known| known.other == other) else {
            contacts.push(contact);
            let mirrored = Contact {
                other: id,
                normal: -normal,
                moved: !moved,
                seen: false,
            };
            self.state
                .object_mut(other.index())
                .links
                .contacts
                .push(mirrored);
            return self.tell(id, contact, Stage::Enter);
        };
        known.seen = true;
        if known.normal != normal {
            known.normal = normal;
            let mut theirs = self
                .state
                .object_mut(other.index())
                .links
                .contacts
                .iter_mut();
            if let Some(theirs) = theirs.find(|theirs| theirs.other == id) {
                theirs.normal = -normal;
                self.changes.mark(other.index());
            }
        }
    }

    /// Forgets a contact, without a word.
    pub(super) fn unlink(&mut self, a: ObjectId, b: ObjectId) {
        for (own, other) in [(a, b), (b, a)] {
            if let Some(object) = self.state.objects.get_mut(own.0) {
                object
                    .links
                    .contacts
                    .retain(|contact| contact.other != other);
                self.changes.mark(own.index());
                if object.links.contacts.is_empty() {
                    self.index.set_member(own.index(), Roll::Touching, false);
                }
                self.wake(own);
            }
        }
    }

    /// Ends every contact of an object.
    pub(super) fn part_from_all(&mut self, id: ObjectId) {
        for contact in std::mem::take(&mut self.state.object_mut(id.index()).links.contacts) {
            self.unlink(id, contact.other);
            self.tell(id, contact, Stage::Exit);
        }
    }

    /// Ends the contacts of these objects that neither side has found again.
    pub(super) fn drop_lost_contacts(&mut self, examined: &[usize]) {
        for &index in examined {
            let (id, mut place) = (self.state.id_at(index), 0);
            while let Some(&contact) = self.state.object(index).links.contacts.get(place) {
                let seen_by_other = |other: &crate::game::Object| {
                    other
                        .contacts()
                        .iter()
                        .any(|theirs| theirs.other == id && theirs.seen)
                };
                if contact.seen || self.get(contact.other).is_some_and(seen_by_other) {
                    place += 1;
                } else {
                    self.unlink(id, contact.other);
                    self.tell(id, contact, Stage::Exit);
                }
            }
        }
        for &index in examined {
            let contacts = &mut self.state.object_mut(index).links.contacts;
            contacts.iter_mut().for_each(|contact| contact.seen = false);
        }
    }

    /// The contacts that someone wants to hear of in every tick, each once.
    pub(super) fn standing_pairs(&mut self) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for id in self.roll_call(Roll::Touching) {
            let others = self[id]
                .contacts()
                .iter()
                .map(|contact| contact.other.index());
            pairs.extend(others.map(|other| [id.index().min(other), id.index().max(other)]));
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Tells of those that have lasted through this tick.
    pub(super) fn tell_of_standing(&mut self, pairs: Vec<[usize; 2]>) {
        for pair in pairs {
            let [Some(a), Some(b)] = pair.map(|index| self.state.objects.at(index)) else {
                continue;
            };
            if !self.state.is_running(a.world()) || a.paused && b.paused {
                continue;
            }
            let [object, other] = pair.map(|index| self.state.id_at(index));
            let stay = |object, contact: &Contact| collision(object, *contact, Stage::Stay);
            // A floor may have a long list, so the shorter one is searched.
            let found = if a.contacts().len() <= b.contacts().len() {
                a.contacts()
                    .iter()
                    .find(|contact| contact.other == other)
                    .map(|contact| stay(object, contact))
            } else {
                b.contacts()
                    .iter()
                    .find(|contact| contact.other == object)
                    .map(|contact| stay(other, contact))
            };
            self.notices.extend(found.map(Notice::Collision));
        }
    }

    fn tell(&mut self, id: ObjectId, contact: Contact, stage: Stage) {
        let listens = |id| {
            self.get(id)
                .is_some_and(|object| !object.behaviours.is_empty())
        };
        let heard = self.hears_collisions || listens(id) || listens(contact.other);
        if stage == Stage::Enter {
            self.changes.mark(contact.other.index());
        }
        if heard {
            if stage == Stage::Enter {
                [id, contact.other]
                    .iter()
                    .for_each(|id| self.enrol(id.index()));
            }
            self.notices
                .push_back(Notice::Collision(collision(id, contact, stage)));
        }
    }
}

fn collision(
    object: ObjectId,
    Contact {
        other,
        normal,
        moved,
        ..
    }: Contact,
    stage: Stage,
) -> Collision {
    Collision {
        object,
        other,
        stage,
        normal,
        moved,
    }
}
