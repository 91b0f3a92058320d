//! What 1,000 scripted objects cost against native ones: `cargo bench --bench script`.
//!
//! Give a number of ticks to run more or fewer than 600.

use std::time::{Duration, Instant};

use repaint::game::prelude::*;
use repaint::script::{Console, Script, ScriptBehaviour};

const OBJECTS: u16 = 1000;

/// Each behaviour does in JavaScript what [`Native`] does under its name.
const SOURCE: &str = r#"
    behaviour("idle", {});
    behaviour("look", { tick(me) { if (me.x < -100) me.destroy(); } });
    behaviour("steer", {
        tick(me, dt) {
            me.vx += (500 - me.x) * dt;
            me.vy += (500 - me.y) * dt;
        },
    });
    behaviour("remember", {
        tick(me, dt) {
            const own = me.state;
            own.age += dt;
            me.vx = Math.sin(own.age) * 40;
        },
    });
"#;

#[derive(Clone, Serialize, Deserialize)]
struct Memory {
    age: f64,
}

#[derive(Clone, Serialize, Deserialize)]
enum Native {
    Idle,
    Look,
    Steer,
    Remember(Memory),
}

impl Behaviour for Native {
    const NAME: &str = "native";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let (id, dt, position, velocity) = (cx.id(), cx.dt(), cx.me().position, cx.me().velocity);
        match self {
            Self::Look if position.x < -100.0 => cx.destroy_me(),
            Self::Idle | Self::Look => {}
            Self::Steer => cx.set_velocity(id, velocity + (500.0 - position) * dt),
            Self::Remember(own) => {
                own.age += f64::from(dt);
                cx.set_velocity(id, [libm::sin(own.age) as f32 * 40.0, velocity.y]);
            }
        }
    }
}

/// The median time of a tick, and where the last object has got to.
fn measure(game: &Game, ticks: usize, dress: impl Fn(Object) -> Object) -> (Duration, Vec2) {
    let mut sim = game.start(1).expect("the game starts");
    let place = |index: u16| {
        [
            f32::from(100 + index % 40 * 20),
            f32::from(100 + index / 40 * 20),
        ]
    };
    let spawn = |index| sim.spawn(dress(Object::block([4, 4], Color::WHITE).at(place(index))));
    let ids: Vec<_> = (0..OBJECTS).map(spawn).collect();
    let mut times: Vec<_> = (0..ticks)
        .map(|_| {
            let start = Instant::now();
            sim.step(&Inputs::default()).expect("the tick runs");
            start.elapsed()
        })
        .collect();
    assert_eq!(
        Console::default().read(&sim),
        [],
        "the script must not have stopped"
    );
    times.sort();
    (times[ticks / 2], sim[ids[ids.len() - 1]].position)
}

fn main() -> Result<(), GameError> {
    let ticks = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(600)
        .max(1);
    let native = Game::new("bench", [1000, 1000]);
    let scripted = native.clone().plugin(Script::new("bench.js", SOURCE));
    let micros = |time: Duration| time.as_secs_f64() * 1e6;
    println!("| Each of {OBJECTS} objects, in each tick | Native | Scripted | Ratio |");
    println!("|---|---:|---:|---:|");
    for (title, name, behaviour) in [
        ("does nothing", "idle", Native::Idle),
        ("reads a field", "look", Native::Look),
        ("steers: four reads and two writes", "steer", Native::Steer),
        (
            "updates its `state`, and moves by it",
            "remember",
            Native::Remember(Memory { age: 0.0 }),
        ),
    ] {
        let script = ScriptBehaviour::new(name).with_state(&Memory { age: 0.0 })?;
        let (fast, there) = measure(&native, ticks, |it| it.with(behaviour.clone()));
        let (slow, here) = measure(&scripted, ticks, |it| it.with(script.clone()));
        assert!(here.distance(there) < 0.5, "{name}: {here} is not {there}");
        let (fast, slow) = (micros(fast), micros(slow));
        println!(
            "| {title} | {fast:.0} µs | {slow:.0} µs | {:.1} |",
            slow / fast
        );
    }
    let start = Instant::now();
    scripted.start(1)?;
    println!(
        "\nLoading the script takes {:.1} ms.",
        micros(start.elapsed()) / 1e3
    );
    Ok(())
}
