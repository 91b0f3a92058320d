//! The overlay: the score, and buttons for time, the camera and the debug view.

use repaint::game::prelude::*;
use repaint::shape::Ellipse;

use super::SIZE;
use super::folk::release_moths;
use super::town::SKY;

const PANEL: Color = Color::hex(0x1c2030).with_alpha(200);
const HINT: &str = "Arrows: walk     Shift: dash     Click or Space: shoot     Right drag: pick folk     Wheel: zoom";

/// A button, with the key that does the same.
struct Switch {
    name: &'static str,
    key: Option<char>,
    is_on: fn(&Simulation) -> bool,
    set: fn(&mut Simulation, bool),
}

const SWITCHES: [Switch; 5] = [
    Switch {
        name: "Slow",
        key: Some('t'),
        is_on: is_slow,
        set: set_slow,
    },
    Switch {
        name: "Map",
        key: Some('m'),
        is_on: |sim| sim.camera().overview,
        set: |sim, on| {
            sim.camera_mut().overview = on;
            sim.set_enabled(super::scout::Scout::NAME, !on);
            sim.camera_mut().target = sim.named("hero");
        },
    },
    Switch {
        name: "Debug",
        key: None,
        is_on: is_debugging,
        set: |sim, on| sim.set_global(Debugging(on)),
    },
    Switch {
        name: "Party",
        key: Some('c'),
        is_on: |_| false,
        set: |sim, _| celebrate(sim),
    },
    Switch {
        name: "Pause",
        key: None,
        is_on: Simulation::is_paused,
        set: Simulation::set_paused,
    },
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    pub coins: u32,
    pub slimes: u32,
}

impl Data for Score {
    const NAME: &str = "score";
}

/// The runner's F2 shows the same, but a button can only change the state.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Debugging(bool);

impl Data for Debugging {
    const NAME: &str = "debugging";
}

pub struct Hud;

impl Plugin for Hud {
    const NAME: &str = "hud";

    fn build(self, game: Game) -> Game {
        game.data::<Score>()
            .data::<Debugging>()
            .setup(lay_out)
            .on(|sim, click: &Clicked| {
                let name = sim[click.object].name.clone();
                SWITCHES
                    .iter()
                    .filter(|switch| switch.name == name)
                    .for_each(|switch| switch.toggle(sim));
            })
            .on(|sim, &Paused(paused)| {
                if let Some(sign) = sim.named("paused") {
                    sim[sign].visible = paused;
                }
            })
            .system(Phase::Always, 1, take_input)
            .system(Phase::Always, 0, refresh)
            .each_frame(|moment| {
                if is_debugging(moment.sim()) {
                    DebugView::default().draw(moment);
                }
            })
            .each_frame(mark_pointer)
    }
}

impl Switch {
    fn toggle(&self, sim: &mut Simulation) {
        let on = !(self.is_on)(sim);
        (self.set)(sim, on);
    }
}

fn lay_out(sim: &mut Simulation) {
    let [width, height] = SIZE;
    let label = |text, size| Label::new(text, size, Color::WHITE);
    let mut objects = vec![
        Object::block([176, 28], PANEL).at([96, 22]),
        Object::text(label("", 14.0))
            .named("score")
            .at([96, 22])
            .z(1),
        Object::text(label("Paused", 40.0))
            .named("paused")
            .at([width / 2, height / 3])
            .visible(false),
        Object::block([width, 22], PANEL).at([width / 2, height - 11]),
        Object::text(label(HINT, 12.0))
            .at([width / 2, height - 11])
            .z(1),
    ];
    for (switch, place) in SWITCHES.iter().rev().zip(0..) {
        let button = Object::button(label(switch.name, 13.0), [60, 28]).named(switch.name);
        objects.push(button.at([width - 38 - place * 66, 22]));
    }
    for object in objects {
        sim.spawn_in(WorldId::OVERLAY, object);
    }
}

fn take_input(sim: &mut Simulation) {
    for switch in &SWITCHES {
        if switch.key.is_some_and(|key| sim.input().pressed(key)) {
            switch.toggle(sim);
        }
    }
    let notches = sim.input().wheel().y;
    if notches != 0.0 {
        let camera = sim.camera_mut();
        camera.zoom = (camera.zoom - notches.signum()).clamp(1.0, 5.0);
    }
}

fn refresh(sim: &mut Simulation) {
    let Score { coins, slimes } = sim.global().cloned().unwrap_or_default();
    if let Some(score) = sim.named("score") {
        sim[score].set_text(format!("Coins {coins}    Slimes {slimes}"));
    }
    for switch in &SWITCHES {
        let color = Color::hex(if (switch.is_on)(sim) {
            0xc8743c
        } else {
            0x30405a
        });
        if let Some(button) = sim.named(switch.name) {
            sim[button].set_color(color);
        }
    }
}

fn is_debugging(sim: &Simulation) -> bool {
    sim.global().is_some_and(|&Debugging(on)| on)
}

fn is_slow(sim: &Simulation) -> bool {
    let timeline = sim.timeline(sim.world_timeline(sim.active_world()));
    timeline.is_some_and(|timeline| timeline.scale < 1.0)
}

fn set_slow(sim: &mut Simulation, slow: bool) {
    if let Some(timeline) = sim.timeline_mut(sim.world_timeline(sim.active_world())) {
        timeline.scale = if slow { 0.25 } else { 1.0 };
    }
}

fn celebrate(sim: &mut Simulation) {
    let Some(hero) = sim.named("hero") else {
        return;
    };
    let position = sim[hero].position - Vec2::new(0.0, 12.0);
    sim.spawn(
        Object::particles(Particles::confetti())
            .tag("confetti")
            .at(position)
            .z(SKY),
    );
    sim.play("cheer");
    if sim.tagged("moth").is_empty() {
        release_moths(sim, hero);
    }
}

/// Presentation only: it reads the state, and is no part of it.
fn mark_pointer(moment: &mut Moment<'_>) {
    if let Some(pointer) = moment.sim().input_of(moment.viewer()).screen_pointer() {
        let ring = Ellipse::new(Color::TRANSPARENT).border(2.0, Color::WHITE.with_alpha(200));
        moment
            .on_screen()
            .add(ring.at(pointer - 7.0).size([14, 14]));
    }
}
