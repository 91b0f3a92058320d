//! A pilot that shows everything, through the same input as a player's, and then starts again.

use repaint::game::prelude::*;

use super::ground::{DOORS, PIT};

/// After this many ticks, a step that has not ended is given up.
const PATIENCE: u32 = 600;

#[derive(Clone, Copy)]
enum Step {
    Walk(i32, i32),
    /// Walks towards a point until that leads to another world.
    Enter(i32, i32),
    Wait(u32),
    Tap(&'static str),
    /// Clicks on the object of this name, in the world or on the overlay.
    Click(&'static str),
    /// Drags a selection box about the hero.
    Select,
    Wheel(f32),
    Type(&'static str),
    /// Walks into the lava, and waits to come back.
    Burn,
}

use Step::*;

#[rustfmt::skip]
const TOUR: &[Step] = &[
    Wait(40),
    Select,
    Walk(384, 322),
    Walk(384, 412),
    Wait(30),
    Walk(430, 384),
    Click("slime 1"),
    Click("slime 2"),
    Click("slime 3"),
    Tap("shoot"),
    Click("Debug"),
    Walk(560, 330),
    Wait(90),
    Click("Debug"),
    Walk(570, 384),
    Burn,
    Click("Party"),
    Wait(15),
    Click("Slow"),
    Walk(330, 280),
    Tap("dash"),
    Walk(300, 248),
    Wait(40),
    Click("Slow"),
    Walk(DOORS[0][0], 224),
    Enter(DOORS[0][0], DOORS[0][1]),
    Walk(96, 72),
    Type("hello town"),
    Wait(60),
    Enter(96, 128),
    Walk(240, 248),
    Tap("dash"),
    Walk(128, 248),
    Walk(176, 270),
    Walk(176, 352),
    Wheel(-1.0),
    Wheel(-1.0),
    Walk(200, 390),
    Wheel(1.0),
    Wheel(1.0),
    Walk(300, 370),
    Click("Map"),
    Walk(350, 320),
    Wait(120),
    Click("Pause"),
    Wait(30),
    Click("Pause"),
    Click("Map"),
    Walk(384, 296),
];

pub fn pilot() -> impl FnMut(&Simulation, PlayerId) -> Input + Clone + Send + Sync {
    let (mut index, mut ticks) = (0, 0);
    move |sim, player| {
        let input = TOUR[index]
            .input(sim, player, ticks)
            .filter(|_| ticks < PATIENCE);
        ticks += 1;
        input.unwrap_or_else(|| {
            (index, ticks) = ((index + 1) % TOUR.len(), 0);
            Input::default()
        })
    }
}

impl Step {
    /// The input for a step that has lasted `ticks`, or `None` once it is done.
    fn input(self, sim: &Simulation, player: PlayerId, ticks: u32) -> Option<Input> {
        let hero = &sim[sim.named("hero")?];
        let lens = sim.lens(player);
        let mut input = Input::default();
        match self {
            Walk(x, y) => return walk(sim, hero, Vec2::new(x as f32, y as f32)),
            Enter(x, y) => {
                let door = Vec2::new(x as f32, y as f32);
                return walk(sim, hero, door).filter(|_| hero.position.distance(door) < 70.0);
            }
            Burn if hero.visible => {
                let near = hero.position.distance(PIT) < 120.0;
                return near.then(|| walk(sim, hero, PIT).unwrap_or(input));
            }
            Burn => {}
            Wait(length) if ticks < length => {}
            Tap(action) if ticks == 0 => input = sim.game().input([action]),
            Click(name) if ticks < 24 => {
                let target = &sim[sim.named(name)?];
                let on_overlay = target.world() == WorldId::OVERLAY;
                let point = if on_overlay {
                    target.position
                } else {
                    lens.to_screen(target.position)
                };
                input = Input::holding((ticks == 10).then_some(Button::Primary)).pointing(point);
            }
            Select if ticks < 40 => {
                let corner = hero.position
                    + Vec2::new(-110.0, -90.0)
                    + Vec2::new(220.0, 110.0) * ticks as f32 / 39.0;
                input = Input::holding([Button::Secondary]).pointing(lens.to_screen(corner));
            }
            Wheel(notches) if ticks < 20 => input.wheel.y = if ticks == 0 { notches } else { 0.0 },
            Type(text) => {
                let letter = text.chars().nth(ticks as usize / 8)?;
                input.typed = ticks
                    .is_multiple_of(8)
                    .then_some(letter)
                    .into_iter()
                    .collect();
            }
            _ => return None,
        }
        Some(input)
    }
}

/// Holds the keys that lead to `goal`, and steps round whoever is in the way.
fn walk(sim: &Simulation, hero: &Object, goal: Vec2) -> Option<Input> {
    let gap = goal - hero.position;
    let mut way = Vec2::select(gap.abs().cmpgt(Vec2::splat(2.0)), gap.signum(), Vec2::ZERO)
        .try_normalize()?;
    let blocks = |id| {
        sim.get(id)
            .and_then(|other| other.body.as_ref())
            .is_some_and(|body| body.solidity == Solidity::Blocking)
    };
    if hero
        .contacts()
        .iter()
        .any(|contact| contact.normal.dot(way) < -0.9 && blocks(contact.other))
    {
        way = way.perp();
    }
    let keys = [
        ("left", -way.x),
        ("right", way.x),
        ("up", -way.y),
        ("down", way.y),
    ];
    Some(
        sim.game().input(
            keys.into_iter()
                .filter(|(_, pull)| *pull > 0.1)
                .map(|(key, _)| key),
        ),
    )
}
