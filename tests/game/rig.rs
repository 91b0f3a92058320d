//! What the tests share.

use repaint::game::prelude::*;

/// What has happened, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Log(pub Vec<String>);

impl Data for Log {
    const NAME: &str = "log";
}

pub fn log(sim: &mut Simulation, line: impl Into<String>) {
    sim.global_mut::<Log>().0.push(line.into());
}

/// The lines since it was last asked.
pub fn heard(sim: &mut Simulation) -> Vec<String> {
    std::mem::take(&mut sim.global_mut::<Log>().0)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ping(pub u32);

impl Data for Ping {
    const NAME: &str = "ping";
}

/// Logs every hook but those of each tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Witness;

fn say(cx: &mut Context<'_>, what: impl std::fmt::Display) {
    let line = format!("{} {what}", cx.me().name);
    log(cx, line);
}

impl Behaviour for Witness {
    const NAME: &str = "witness";

    fn attached(&mut self, cx: &mut Context<'_>) {
        say(cx, "attached");
    }

    fn detached(&mut self, cx: &mut Context<'_>) {
        say(cx, "detached");
    }

    fn entered_world(&mut self, cx: &mut Context<'_>) {
        say(cx, format!("entered {}", cx.world(cx.me().world()).name));
    }

    fn collided(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        let other = cx
            .get(hit.other)
            .map_or("gone".into(), |other| other.name.clone());
        say(
            cx,
            format!(
                "{:?} {other}{}",
                hit.stage,
                if hit.moved { " (moved)" } else { "" }
            ),
        );
    }

    fn hit_border(&mut self, cx: &mut Context<'_>, normal: Vec2) {
        say(cx, format!("border {}", normal.as_ivec2()));
    }

    fn terrain_changed(&mut self, cx: &mut Context<'_>, ground: &Ground) {
        say(cx, format!("on {}", ground.0));
    }

    fn animation_ended(&mut self, cx: &mut Context<'_>, animation: &str) {
        say(cx, format!("ended {animation}"));
    }

    fn paused(&mut self, cx: &mut Context<'_>, paused: bool) {
        say(cx, format!("paused {paused}"));
    }

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        say(cx, format!("got {}", event.name()));
    }
}

pub fn game() -> Game {
    Game::new("test", [320, 240])
        .data::<Log>()
        .data::<Ping>()
        .behaviour::<Witness>()
}

pub fn start() -> Simulation {
    game().start(1).unwrap()
}

/// A simulation whose world has no end.
pub fn unbounded() -> Simulation {
    let mut sim = start();
    sim.world_mut(WorldId::MAIN).bounds = None;
    sim
}

pub fn run(sim: &mut Simulation, ticks: u32) {
    (0..ticks).for_each(|_| sim.step(&Input::default().into()).unwrap());
}

pub fn square(side: i32) -> Object {
    Object::block([side; 2], Color::WHITE)
}

/// Spawns it with a name and a [`Witness`], and forgets what that has logged.
pub fn watch(sim: &mut Simulation, name: &str, object: Object) -> ObjectId {
    let id = sim.spawn(object.named(name).with(Witness));
    heard(sim);
    id
}

#[track_caller]
pub fn assert_at(sim: &Simulation, id: ObjectId, expected: [f32; 2]) {
    let position = sim.pose(id).unwrap().position;
    assert!(
        position.distance(expected.into()) < 0.07,
        "it is at {position}, not {expected:?}"
    );
}

/// Four frames, a tenth of a second each, whose red tells which it is.
pub fn flicker() -> Animation {
    let sheet = Picture::from_fn([32, 8], |x, _| Color::rgb(x as u8 / 8, 200, 0));
    Animation::from_sheet(&sheet, [8, 8], 0..4, std::time::Duration::from_millis(100)).unwrap()
}
