//! What the tests share.

use repaint::game::prelude::*;
use repaint::script::{Console, Output, Script, ScriptError};

pub const COMETS: &str = include_str!("../../examples/script/comets.js");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hurt {
    pub whom: Option<ObjectId>,
    pub hearts: u8,
}

impl Data for Hurt {
    const NAME: &str = "hurt";
}

pub fn stage() -> Game {
    Game::new("test", [480, 320])
}

pub fn script(source: &str) -> Script {
    Script::new("test.js", source)
}

/// A running game, and its console.
pub struct Rig {
    pub sim: Simulation,
    console: Console,
}

impl Rig {
    pub fn new(source: &str) -> Self {
        Self::on(stage(), source)
    }

    pub fn on(game: Game, source: &str) -> Self {
        Self::of(game.plugin(script(source)).start(7).unwrap())
    }

    pub fn of(sim: Simulation) -> Self {
        Self {
            sim,
            console: Console::default(),
        }
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.hold(Input::default()));
        self
    }

    pub fn hold(&mut self, input: Input) -> &mut Self {
        self.sim.step(&input.into()).unwrap();
        self
    }

    pub fn send(&mut self, event: impl Into<Message>) -> &mut Self {
        let mut inputs = Inputs::from(Input::default());
        inputs.events.push(event.into());
        self.sim.step(&inputs).unwrap();
        self
    }

    pub fn output(&mut self) -> Vec<Output> {
        self.console.read(&self.sim)
    }

    /// What is new, as it would be shown.
    pub fn said(&mut self) -> Vec<String> {
        self.output().iter().map(Output::to_string).collect()
    }

    /// Checks that the script has stopped, where, and why.
    #[track_caller]
    pub fn assert_stopped(&mut self, line: u32, cause: &str) {
        let error = self.failure();
        assert!(
            error.line == Some(line) && error.cause.contains(cause),
            "{error}"
        );
        assert_eq!(error.file, "test.js");
    }

    #[track_caller]
    pub fn failure(&mut self) -> ScriptError {
        match self.output().pop() {
            Some(Output::Stopped(error)) => error,
            other => panic!("the script has not stopped: {other:?}"),
        }
    }

    pub fn object(&self, name: &str) -> &Object {
        &self.sim[self.sim.named(name).unwrap()]
    }
}

/// The same state, by way of bytes, in another game.
pub fn carried_over(sim: &Simulation, game: &Game) -> Simulation {
    game.resume(Snapshot::from_bytes(&sim.to_bytes().unwrap()).unwrap())
        .unwrap()
}
