//! The phase in which every object's `tick` hooks run at once.
//!
//! Nothing is written meanwhile, so the state is read in place. Each behaviour runs on a copy of
//! itself. Afterwards the copies are put back, and then the commands are applied in order.

use rayon::prelude::*;

use super::Simulation;
use super::index::Roll;
use crate::game::behaviour::{AnyBehaviour, Duty};
use crate::game::context::Command;
use crate::game::{Context, Glance, ObjectId};
use crate::render::Threads;

/// Fewer objects than this are not worth waking a thread for.
const BATCH: usize = 256;

/// An object, a place among its behaviours, and the new value, or `None` if that has no hook.
type Ticked = (usize, usize, Option<Box<dyn AnyBehaviour>>);

#[derive(Default)]
struct Results {
    behaviours: Vec<Ticked>,
    commands: Vec<(ObjectId, Command)>,
}

impl Simulation {
    pub(super) fn run_parallel_phase(&mut self) {
        let ids = self.roll_call(Roll::Tick);
        let sim = &*self;
        let spread = || {
            ids.par_chunks(BATCH)
                .map(|ids| sim.tick_batch(ids))
                .collect()
        };
        let mut batches: Vec<Results> = match &sim.threads {
            Threads::Auto if ids.len() > BATCH => spread(),
            Threads::Pool(pool) if ids.len() > BATCH => pool.install(spread),
            _ => vec![sim.tick_batch(&ids)],
        };
        for (index, place, value) in batches
            .iter_mut()
            .flat_map(|batch| batch.behaviours.drain(..))
        {
            self.work.hooks += 1;
            let attached = &mut self.state.object_mut(index).behaviours[place];
            if value.is_some() {
                attached.value = value;
                self.changes.mark(index);
            } else {
                attached.relieve_of(Duty::Tick);
                self.enrol(index);
            }
        }
        for (id, command) in batches.into_iter().flat_map(|batch| batch.commands) {
            match command {
                _ if !self.is_alive(id) => {}
                Command::Velocity(velocity) => self.set_velocity(id, velocity),
                Command::Other(change) => {
                    change(&mut Context::new(self, id));
                    self.deliver();
                }
            }
        }
    }

    fn tick_batch(&self, ids: &[ObjectId]) -> Results {
        let mut results = Results::default();
        for &id in ids.iter().filter(|id| self.takes_part(**id)) {
            let mut cx = Glance {
                sim: self,
                id,
                commands: &mut results.commands,
                random: None,
                left_out: None,
            };
            for (place, attached) in cx.me().behaviours.iter().enumerate() {
                let Some(value) = attached.value.as_ref().filter(|_| attached.has(Duty::Tick))
                else {
                    continue;
                };
                let mut copy = value.duplicate();
                copy.tick(&mut cx);
                let has_hook = cx.left_out.take() != Some(&attached.name);
                results
                    .behaviours
                    .push((id.index(), place, has_hook.then_some(copy)));
            }
        }
        results
    }
}
