//! One script's heap: making it, sealing it, and calling into it.

use std::sync::Arc;

use rquickjs::context::{EvalOptions, intrinsic};
use rquickjs::function::Args;
use rquickjs::{Context, Ctx, Function, Object, Runtime, Value as Js};

use super::bridge::{Answers, Bridge, Tools};
use super::fault::{Fault, describe, file_of};
use super::meter::{Meter, Metered};
use super::{Job, ffi, math, natives};
use crate::script::draft::{Draft, Sight};
use crate::script::source::check_length;
use crate::script::store::{Hook, Program};
use crate::script::value::Value;
use crate::script::{Script, ScriptError, limits, power};

/// Left out are the clocks, and typed arrays, which cannot be frozen. The prelude takes `eval`,
/// `Promise` and `WeakRef` away again. There is no loader of modules.
type Intrinsics = (
    intrinsic::Eval,
    intrinsic::RegExpCompiler,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::Promise,
    intrinsic::WeakRef,
);

/// What messages call the code that is not the script's.
const PRELUDE: &str = "<repaint>";

/// What calling into a script costs of its budget.
const ENTRY_WORK: usize = 16;

const ASYNC: &str = "scripts cannot wait or import: use `after` to do something later";

pub struct Machine {
    context: Context,
    meter: Arc<Meter>,
    script: Script,
    /// What is run: the script, with the same lines.
    code: String,
}

/// Compiles a script, runs none of it, and gives what is to be run.
pub fn checked_code(script: &Script) -> Result<String, ScriptError> {
    let machine = Machine::new(script)?;
    let compiled = machine.context.with(|ctx| {
        let Err(error) = evaluate(&ctx, script.name(), &format!("throw 0;{}", machine.code)) else {
            return Ok(());
        };
        match ctx.catch() {
            thrown if thrown.is_int() => Ok(()),
            thrown => Err(describe(script, error, &thrown)),
        }
    });
    let exact =
        || power::rewritten(&machine.code).map_err(|(line, cause)| (Some(line), cause.into()));
    compiled
        .and_then(|()| exact())
        .map_err(|fault| machine.error(fault))
}

impl Machine {
    /// Runs a script's top level in a game.
    pub fn load(
        script: &Script,
        sight: Sight<'_>,
        draft: &mut Draft,
    ) -> Result<(Self, Program), ScriptError> {
        let machine = Self::prepared(script)?;
        let program = machine.enter(|bridge| {
            bridge.answers.replace(Answers::Noted(Vec::new()));
            let states = bridge.lend(sight, draft, || machine.run_top_level(bridge))?;
            let answers = match bridge.answers.take() {
                Answers::Noted(answers) => answers,
                _ => Vec::new(),
            };
            machine.seal(bridge, states)?;
            let hooks = bridge.handlers.borrow().keys().cloned().collect();
            Ok(Program::new(script.clone(), answers, hooks))
        })?;
        Ok((machine, program))
    }

    /// Makes the same heap as the load that gave `program` did.
    pub fn rebuild(program: &Program) -> Result<Self, ScriptError> {
        let machine = Self::prepared(&program.script)?;
        machine.enter(|bridge| {
            bridge
                .answers
                .replace(Answers::Repeated(program.answers.clone().into()));
            let states = machine.run_top_level(bridge)?;
            bridge.answers.take();
            machine.seal(bridge, states)
        })?;
        Ok(machine)
    }

    pub fn run(
        &self,
        new_turn: bool,
        sight: Sight<'_>,
        draft: &mut Draft,
        job: &Job<'_>,
    ) -> Result<Vec<Value>, ScriptError> {
        let mut last = 0;
        let results = self.enter(|bridge| {
            if new_turn {
                self.begin_turn(bridge, limits::STEPS);
            }
            // Only the top level can add to them.
            let handlers = bridge.handlers.borrow();
            let mut results = Vec::new();
            let ran = bridge.lend(sight, draft, || {
                for (place, handler) in handlers.get(job.hook).into_iter().flatten().enumerate() {
                    last = place;
                    results.extend(call(bridge, handler, job)?);
                }
                bridge.close_states()
            });
            bridge.trim_handles();
            self.caught(bridge, ran)?;
            self.consult(bridge, &tools(bridge).check, ())?;
            Ok(results)
        });
        // What is found only once the handler has returned has no line of its own.
        results.map_err(|error| ScriptError {
            line: error.line.or_else(|| self.line_of_handler(job.hook, last)),
            ..error
        })
    }

    fn line_of_handler(&self, hook: &Hook, place: usize) -> Option<u32> {
        self.context.with(|ctx| {
            let bridge = Bridge::of(&ctx);
            let handler = bridge.handlers.borrow().get(hook)?.get(place)?.clone();
            handler.get("lineNumber").ok()?
        })
    }

    fn new(script: &Script) -> Result<Self, ScriptError> {
        let fail = |cause: String| ScriptError::new(script.name(), None, cause);
        check_length(script.source().len()).map_err(fail)?;
        let meter = Arc::new(Meter::new());
        let context = Runtime::new_with_alloc(Metered(meter.clone())).and_then(|runtime| {
            let meter = meter.clone();
            runtime.set_max_stack_size(limits::STACK);
            runtime.set_interrupt_handler(Some(Box::new(move || meter.poll())));
            Context::custom::<Intrinsics>(&runtime)
        });
        let context = context.map_err(|error| fail(error.to_string()))?;
        Ok(Self {
            context,
            meter,
            script: script.clone(),
            code: match script.source().strip_prefix("#!") {
                Some(rest) => format!("//{rest}"),
                None => script.source().into(),
            },
        })
    }

    /// With the API, and before the script.
    fn prepared(script: &Script) -> Result<Self, ScriptError> {
        let mut machine = Self::new(script)?;
        if machine.code.contains("**") {
            machine.code = checked_code(script)?;
        }
        let prepared = machine.context.with(|ctx| {
            let prepare = || {
                Bridge::install(&ctx, machine.meter.clone())?;
                let bridge = Bridge::of(&ctx);
                let part = |code| evaluate(&ctx, PRELUDE, code)?.get::<Function<'_>>();
                math::install(&bridge)?;
                let host = natives::install(&bridge)?;
                let tools: Object<'_> =
                    part(include_str!("seal.js"))?.call((host.clone(), PRELUDE))?;
                _ = bridge.tools.set(Tools {
                    seal: tools.get("seal")?,
                    check: tools.get("check")?,
                    spin: tools.get("spin")?,
                });
                part(include_str!("prelude.js"))?.call::<_, ()>((host,))
            };
            prepare().map_err(|error| describe(script, error, &ctx.catch()))
        });
        prepared.map_err(|fault| machine.error(fault))?;
        Ok(machine)
    }

    fn enter<T>(
        &self,
        run: impl for<'js> FnOnce(&Bridge<'js>) -> Result<T, Fault>,
    ) -> Result<T, ScriptError> {
        self.meter.lap();
        let result = self.context.with(|ctx| run(&Bridge::of(&ctx)));
        let fault = match (result, self.meter.overdraft()) {
            (Err((line, _)), Some(limit)) => (line, limit.into()),
            (Ok(_), Some(limit)) => (None, limit.into()),
            (Err(fault), None) => fault,
            (Ok(_), None) if self.context.runtime().is_job_pending() => (None, ASYNC.into()),
            (Ok(result), None) => return Ok(result),
        };
        Err(self.error(fault))
    }

    /// QuickJS polls on a count that cannot be read or set, and that holds whatever ran before.
    /// Spinning until the next poll starts every turn from the same count.
    fn begin_turn(&self, bridge: &Bridge<'_>, steps: usize) {
        self.meter.end_turn();
        if tools(bridge).spin.call::<_, ()>(()).is_err() {
            bridge.ctx().catch();
        }
        self.meter.begin_turn(steps);
    }

    /// Gives the `state`s that it held.
    fn run_top_level<'js>(&self, bridge: &Bridge<'js>) -> Result<Vec<Js<'js>>, Fault> {
        self.begin_turn(bridge, limits::STEPS);
        let ran = evaluate(bridge.ctx(), self.script.name(), &self.code);
        let states = self.caught(bridge, ran.and_then(|_| bridge.close_states()))?;
        self.meter
            .overdraft()
            .map_or(Ok(states), |limit| Err((None, limit.into())))
    }

    fn seal<'js>(&self, bridge: &Bridge<'js>, states: Vec<Js<'js>>) -> Result<(), Fault> {
        bridge.pin_handles();
        self.begin_turn(bridge, limits::SEAL_STEPS);
        let handlers: Vec<_> = bridge
            .handlers
            .borrow()
            .values()
            .flatten()
            .cloned()
            .collect();
        self.consult(
            bridge,
            &tools(bridge).seal,
            (self.code.as_str(), handlers, states),
        )
    }

    /// Calls a function of `seal.js`, which returns what is wrong, if anything is.
    fn consult<'js>(
        &self,
        bridge: &Bridge<'js>,
        tool: &Function<'js>,
        arguments: impl rquickjs::function::IntoArgs<'js>,
    ) -> Result<(), Fault> {
        let consult = || -> rquickjs::Result<Option<Fault>> {
            let fault: Option<Object<'js>> = tool.call(arguments)?;
            fault
                .map(|fault| Ok((fault.get("line")?, fault.get("cause")?)))
                .transpose()
        };
        self.caught(bridge, consult())?.map_or(Ok(()), Err)
    }

    fn caught<T>(&self, bridge: &Bridge<'_>, result: rquickjs::Result<T>) -> Result<T, Fault> {
        result.map_err(|error| describe(&self.script, error, &bridge.ctx().catch()))
    }

    fn error(&self, (line, cause): Fault) -> ScriptError {
        ScriptError::new(self.script.name(), line, cause)
    }
}

/// Calls one handler as a job says, and gives what it returned if that is wanted.
fn call<'js>(
    bridge: &Bridge<'js>,
    handler: &Function<'js>,
    job: &Job<'_>,
) -> rquickjs::Result<Option<Value>> {
    for &(id, seconds) in job.objects {
        bridge.charge(1)?;
        if bridge.with_game(|cx| Ok(cx.is_alive(id))) == Ok(true) {
            ffi::call_hook(handler, &bridge.handle(id)?, seconds.into())?;
        }
    }
    if !job.objects.is_empty() {
        return Ok(None);
    }
    bridge.charge(ENTRY_WORK)?;
    let mut arguments = Args::new(bridge.ctx().clone(), job.arguments.len());
    for argument in job.arguments {
        arguments.push_arg(bridge.to_js(argument, false)?)?;
    }
    let returned: Js<'js> = handler.call_arg(arguments)?;
    let read = || bridge.to_value(&returned, "what it returned", limits::SMALL_WEIGHT);
    job.wants_results.then(read).transpose()
}

fn tools<'a, 'js>(bridge: &'a Bridge<'js>) -> &'a Tools<'js> {
    bridge.tools.get().expect("the machine has been prepared")
}

/// In strict mode, where a write to what is frozen throws.
fn evaluate<'js>(ctx: &Ctx<'js>, name: &str, code: &str) -> rquickjs::Result<Js<'js>> {
    let mut options = EvalOptions::default();
    options.filename = Some(file_of(name));
    ctx.eval_with_options(code, options)
}
