//! Times a tick of the simulation beside a step of rapier2d, on the same bodies and one thread:
//! `cargo run --release --manifest-path benches/rapier/Cargo.toml`. With `-- scaling`, it
//! only times crowds of several sizes.

mod crowd;
mod engines;

use std::time::Instant;

use crate::crowd::{Crowd, Kind};
use crate::engines::{Engine, Ours, Rapier};

/// Ticks for the bodies to leave the rows that they start in.
const WARM_UP: usize = 60;
const ROUNDS: usize = 12;
const TICKS_IN_A_ROUND: usize = 10;

fn main() {
    println!(
        "| Bodies | Engine | Tick, µs | For each mover, ns | Against the first | Contacts | Mean speed |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    let only_scaling = std::env::args().any(|argument| argument == "scaling");
    for kind in [Kind::Boxes, Kind::Circles]
        .into_iter()
        .filter(|_| !only_scaling)
    {
        let crowd = Crowd::new(kind, 10_000);
        contest(vec![
            entrant(&crowd, "repaint", Ours::new(&crowd, 0)),
            entrant(
                &crowd,
                "repaint, with 100,000 more at rest",
                Ours::new(&crowd, 100_000),
            ),
            entrant(&crowd, "rapier2d", Rapier::new(&crowd, 4)),
            entrant(
                &crowd,
                "rapier2d, one solver iteration",
                Rapier::new(&crowd, 1),
            ),
        ]);
    }
    let crowds = [1_000, 10_000, 100_000].map(|count| Crowd::new(Kind::Boxes, count));
    contest(
        crowds
            .iter()
            .map(|crowd| entrant(crowd, "repaint", Ours::new(crowd, 0)))
            .collect(),
    );
    contest(
        crowds
            .iter()
            .map(|crowd| entrant(crowd, "rapier2d", Rapier::new(crowd, 4)))
            .collect(),
    );
}

struct Entrant<'a> {
    crowd: &'a Crowd,
    name: &'static str,
    engine: Box<dyn Engine>,
    micros: Vec<f64>,
    contacts: usize,
}

fn entrant<'a>(
    crowd: &'a Crowd,
    name: &'static str,
    mut engine: impl Engine + 'static,
) -> Entrant<'a> {
    (0..WARM_UP).for_each(|_| engine.tick());
    Entrant {
        crowd,
        name,
        engine: Box::new(engine),
        micros: Vec::new(),
        contacts: 0,
    }
}

/// They take turns, so that a slow spell of the machine falls on all. Each gets its median.
fn contest(mut entrants: Vec<Entrant<'_>>) {
    for _ in 0..ROUNDS {
        for entrant in &mut entrants {
            for _ in 0..TICKS_IN_A_ROUND {
                let start = Instant::now();
                entrant.engine.tick();
                entrant.micros.push(start.elapsed().as_secs_f64() * 1e6);
            }
            entrant.contacts += entrant.engine.contacts();
        }
    }
    let mut first = None;
    for mut entrant in entrants {
        entrant.micros.sort_by(f64::total_cmp);
        let (micros, count) = (
            entrant.micros[entrant.micros.len() / 2],
            entrant.crowd.movers.len(),
        );
        let each = micros * 1e3 / count as f64;
        println!(
            "| {count} {} | {} | {micros:.0} | {each:.0} | {:.2} | {} | {:.0} |",
            format!("{:?}", entrant.crowd.kind).to_lowercase(),
            entrant.name,
            each / *first.get_or_insert(each),
            entrant.contacts / ROUNDS,
            entrant.engine.mean_speed(),
        );
    }
}
