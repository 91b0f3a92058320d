//! QuickJS. A `machine` is one script's heap, which its `meter` limits. `natives` puts the game's
//! functions in it, and they reach the game over the `bridge`. `ffi` is how the two call each other.

mod bridge;
mod convert;
mod fault;
mod ffi;
mod machine;
mod math;
mod meter;
mod natives;
mod states;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use self::machine::Machine;
pub use self::machine::checked_code;
use super::draft::{Draft, Sight};
use super::store::{Hook, Program};
use super::value::Value;
use super::{Output, Script, ScriptError, limits};
use crate::game::{ObjectId, Simulation};

/// How many heaps are kept, each within [`limits::MEMORY`].
const MAX_MACHINES: usize = 2 * limits::SCRIPTS;

/// Calls of the functions that a script has for one hook.
pub struct Job<'a> {
    pub hook: &'a Hook,
    pub arguments: &'a [Value],
    /// If there are any, it is called for each that is still alive, with its seconds.
    pub objects: &'a [(ObjectId, f32)],
    pub wants_results: bool,
}

impl<'a> Job<'a> {
    pub fn once(hook: &'a Hook, arguments: &'a [Value]) -> Self {
        Self {
            hook,
            arguments,
            objects: &[],
            wants_results: false,
        }
    }

    pub fn each(hook: &'a Hook, objects: &'a [(ObjectId, f32)]) -> Self {
        Self {
            objects,
            ..Self::once(hook, &[])
        }
    }
}

/// What all the simulations of one game share. No state depends on what it holds.
#[derive(Default)]
pub struct Engine(Mutex<Shared>);

#[derive(Default)]
struct Shared {
    /// From the least recently used. Each serves one thread, since it counts a tick's budget.
    machines: Vec<((u128, ThreadId), Machine)>,
    /// The hooks that have failed while they only watched.
    barred: Vec<(u128, Hook)>,
    /// The output of such hooks.
    remarks: Vec<Output>,
}

impl Engine {
    pub const ASSET: &str = "script.engine";

    pub fn of(sim: &Simulation) -> Option<Arc<Self>> {
        sim.assets().get(Self::ASSET).ok()
    }

    /// Runs a script's top level.
    pub fn load(
        &self,
        script: &Script,
        sight: Sight<'_>,
        draft: &mut Draft,
    ) -> Result<Arc<Program>, ScriptError> {
        let (machine, program) = Machine::load(script, sight, draft)?;
        // It takes the place of an equal one, as after a restart.
        self.take(&program);
        self.keep(&program, machine);
        Ok(Arc::new(program))
    }

    /// With `new_turn` the script gets a fresh budget.
    pub fn run(
        &self,
        program: &Program,
        new_turn: bool,
        sight: Sight<'_>,
        draft: &mut Draft,
        job: &Job<'_>,
    ) -> Result<Vec<Value>, ScriptError> {
        let (machine, new_turn) = match self.take(program) {
            Some(machine) => (machine, new_turn),
            None => (Machine::rebuild(program)?, true),
        };
        // One that has failed is dropped, since its heap may have changed.
        let results = machine.run(new_turn, sight, draft, job)?;
        self.keep(program, machine);
        Ok(results)
    }

    pub fn is_barred(&self, program: &Program, hook: &Hook) -> bool {
        let key = program.key();
        self.lock()
            .barred
            .iter()
            .any(|own| own.0 == key && own.1 == *hook)
    }

    pub fn bar(&self, program: &Program, hook: &Hook, error: ScriptError) {
        let mut shared = self.lock();
        if shared.barred.len() == MAX_MACHINES {
            shared.barred.remove(0);
        }
        shared.barred.push((program.key(), hook.clone()));
        shared.remarks.truncate(limits::LINES);
        shared.remarks.push(Output::Dropped(error));
    }

    pub fn remark(&self, output: Output) {
        let remarks = &mut self.lock().remarks;
        if remarks.len() < limits::LINES {
            remarks.push(output);
        }
    }

    pub fn take_remarks(&self) -> Vec<Output> {
        std::mem::take(&mut self.lock().remarks)
    }

    fn take(&self, program: &Program) -> Option<Machine> {
        let key = (program.key(), thread::current().id());
        let machines = &mut self.lock().machines;
        let place = machines.iter().rposition(|(own, _)| *own == key)?;
        Some(machines.remove(place).1)
    }

    fn keep(&self, program: &Program, machine: Machine) {
        let key = (program.key(), thread::current().id());
        let machines = &mut self.lock().machines;
        if machines.len() == MAX_MACHINES {
            machines.remove(0);
        }
        machines.push((key, machine));
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
