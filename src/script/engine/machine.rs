//! One script's heap: making it, sealing it, and calling into it.

use std::sync::Arc;

use rquickjs::context::{EvalOptions, intrinsic};
use rquickjs::function::Args;
use rquickjs::{Coerced, Context, Ctx, Error, FromJs, Function, Object, Runtime, Value as Js};

use super::bridge::{Answers, Bridge};
use super::meter::{Meter, Metered};
use super::{Job, math, natives};
use crate::script::draft::{Draft, Sight};
use crate::script::source::check_length;
use crate::script::store::Program;
use crate::script::value::Value;
use crate::script::{Script, ScriptError, limits};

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

/// A line, if it is known, and a cause.
type Fault = (Option<u32>, String);

pub struct Machine {
    context: Context,
    meter: Arc<Meter>,
    script: Script,
}

/// Compiles a script, and runs none of it.
pub fn check_syntax(script: &Script) -> Result<(), ScriptError> {
    let machine = Machine::new(script)?;
    let checked = machine.context.with(|ctx| {
        let Err(error) = evaluate(&ctx, script.name(), &format!("throw 0;{}", code_of(script)))
        else {
            return Ok(());
        };
        match ctx.catch() {
            thrown if thrown.is_int() => Ok(()),
            thrown => Err(machine.describe(error, &thrown)),
        }
    });
    checked.map_err(|fault| machine.error(fault))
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
        let handlers_line = |handler: &Function<'_>| handler.get("lineNumber").ok().flatten();
        let mut last_line = None;
        let results = self.enter(|bridge| {
            if new_turn {
                self.begin_turn(bridge);
            }
            let handlers = bridge
                .handlers
                .borrow()
                .get(job.hook)
                .cloned()
                .unwrap_or_default();
            let mut results = Vec::new();
            let mut last = None;
            let ran = bridge.lend(sight, draft, || {
                for handler in &handlers {
                    last = Some(handler);
                    results.extend(call(bridge, handler, job)?);
                }
                bridge.close_states()
            });
            bridge.trim_handles();
            let checked = self
                .caught(bridge, ran)
                .and_then(|_| self.consult(bridge, "check", ()));
            last_line = last.and_then(handlers_line);
            checked.map(|()| results)
        });
        // What is found only once the handler has returned has no line of its own.
        results.map_err(|error| ScriptError {
            line: error.line.or(last_line),
            ..error
        })
    }

    fn new(script: &Script) -> Result<Self, ScriptError> {
        let fail = |cause: String| ScriptError::new(script.name(), None, cause);
        check_length(script.source().len()).map_err(fail)?;
        let meter = Arc::new(Meter::default());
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
        })
    }

    /// With the API, and before the script.
    fn prepared(script: &Script) -> Result<Self, ScriptError> {
        let machine = Self::new(script)?;
        let prepared = machine.context.with(|ctx| {
            let prepare = || {
                Bridge::install(&ctx, machine.meter.clone())?;
                let bridge = Bridge::of(&ctx);
                let part = |code| evaluate(&ctx, PRELUDE, code)?.get::<Function<'_>>();
                math::install(&ctx)?;
                let host = natives::install(&bridge)?;
                let tools = part(include_str!("seal.js"))?.call((host.clone(), PRELUDE))?;
                bridge.tools.replace(Some(tools));
                part(include_str!("prelude.js"))?.call::<_, ()>((host,))
            };
            prepare().map_err(|error| machine.describe(error, &ctx.catch()))
        });
        prepared.map_err(|fault| machine.error(fault))?;
        Ok(machine)
    }

    fn enter<T>(
        &self,
        run: impl for<'js> FnOnce(&Bridge<'js>) -> Result<T, Fault>,
    ) -> Result<T, ScriptError> {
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
    fn begin_turn(&self, bridge: &Bridge<'_>) {
        self.meter.end_turn();
        if tool(bridge, "spin")
            .and_then(|spin| spin.call::<_, ()>(()))
            .is_err()
        {
            bridge.ctx().catch();
        }
        self.meter.begin_turn();
    }

    /// Gives the `state`s that it held.
    fn run_top_level<'js>(&self, bridge: &Bridge<'js>) -> Result<Vec<Js<'js>>, Fault> {
        self.begin_turn(bridge);
        let ran = evaluate(bridge.ctx(), self.script.name(), &code_of(&self.script));
        let states = self.caught(bridge, ran.and_then(|_| bridge.close_states()))?;
        self.meter
            .overdraft()
            .map_or(Ok(states), |limit| Err((None, limit.into())))
    }

    fn seal<'js>(&self, bridge: &Bridge<'js>, states: Vec<Js<'js>>) -> Result<(), Fault> {
        bridge.pin_handles();
        self.begin_turn(bridge);
        let handlers: Vec<_> = bridge
            .handlers
            .borrow()
            .values()
            .flatten()
            .cloned()
            .collect();
        self.consult(bridge, "seal", (self.script.source(), handlers, states))
    }

    /// Calls a function of `seal.js`, which returns what is wrong, if anything is.
    fn consult<'js>(
        &self,
        bridge: &Bridge<'js>,
        name: &str,
        arguments: impl rquickjs::function::IntoArgs<'js>,
    ) -> Result<(), Fault> {
        let consult = || -> rquickjs::Result<Option<Fault>> {
            let fault: Option<Object<'js>> = tool(bridge, name)?.call(arguments)?;
            fault
                .map(|fault| Ok((fault.get("line")?, fault.get("cause")?)))
                .transpose()
        };
        self.caught(bridge, consult())?.map_or(Ok(()), Err)
    }

    fn caught<T>(&self, bridge: &Bridge<'_>, result: rquickjs::Result<T>) -> Result<T, Fault> {
        result.map_err(|error| self.describe(error, &bridge.ctx().catch()))
    }

    fn describe(&self, error: Error, thrown: &Js<'_>) -> Fault {
        if !error.is_exception() {
            return (None, error.to_string());
        }
        let stack = thrown
            .as_object()
            .and_then(|it| it.get::<_, String>("stack").ok());
        let line = stack.and_then(|stack| {
            let (_, place) = stack.split_once(&format!("{}:", file_of(self.script.name())))?;
            place
                .split(|character: char| !character.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        });
        let text = Coerced::<String>::from_js(thrown.ctx(), thrown.clone());
        let text = text.map_or_else(|_| "an exception".into(), |text| text.0);
        // Looking at it may have thrown another.
        thrown.ctx().catch();
        let line = match thrown.is_uncatchable_error() {
            true => line.map(|line| line_of_loop(self.script.source(), line)),
            false => line,
        };
        let mut cause = text.strip_prefix("Error: ").unwrap_or(&text).to_owned();
        cause.truncate(cause.floor_char_boundary(limits::LINE_BYTES / 4));
        if cause.ends_with("is read-only") || cause.ends_with("is not extensible") {
            cause += ": what the top level made, and copies of fields, are frozen; \
                      keep what changes in `state`";
        }
        (line, cause)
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
            handler.call::<_, ()>((bridge.handle(id)?, bridge.number(seconds.into())))?;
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

/// Stopped as it goes round a loop, QuickJS names the last expression before the loop.
fn line_of_loop(source: &str, line: u32) -> u32 {
    let loops = |text: &str| {
        let mut words = text.split(|it: char| !it.is_alphanumeric());
        !text.starts_with("//") && words.any(|word| matches!(word, "for" | "while" | "do"))
    };
    let has_no_place = |text: &str| {
        let openings = ["//", "/*", "*", "let ", "const ", "var ", "try"];
        text.chars().all(|it| "{};".contains(it)) || openings.iter().any(|it| text.starts_with(it))
    };
    let lines = (1..).zip(source.lines().map(str::trim));
    let mut lines = lines.skip_while(|(number, _)| *number < line);
    match lines.find(|(number, text)| loops(text) || *number > line && !has_no_place(text)) {
        Some((number, text)) if loops(text) => number,
        _ => line,
    }
}

fn tool<'js>(bridge: &Bridge<'js>, name: &str) -> rquickjs::Result<Function<'js>> {
    bridge
        .tools
        .borrow()
        .as_ref()
        .ok_or(Error::Unknown)?
        .get(name)
}

/// In strict mode, where a write to what is frozen throws.
fn evaluate<'js>(ctx: &Ctx<'js>, name: &str, code: &str) -> rquickjs::Result<Js<'js>> {
    let mut options = EvalOptions::default();
    options.filename = Some(file_of(name));
    ctx.eval_with_options(code, options)
}

fn file_of(name: &str) -> String {
    name.replace('\0', " ")
}

fn code_of(script: &Script) -> String {
    match script.source().strip_prefix("#!") {
        Some(rest) => format!("//{rest}"),
        None => script.source().into(),
    }
}
