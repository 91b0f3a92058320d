//! Snake: eat thirty apples without biting the hedge or yourself.
//!
//! It shows a game whose state is one global, stepped by a scheduled event. The screen is the size
//! of a Minecraft map: try `--transform minecraft`.

use std::collections::VecDeque;

use repaint::audio::{Synth, Wave};
use repaint::game::prelude::*;
use repaint::glam::IVec2;

const BOARD: IVec2 = IVec2::new(15, 13);
const CELL: i32 = 8;
const CORNER: IVec2 = IVec2::new(4, 18);
const APPLES: usize = 30;
const FIRST_LENGTH: usize = 4;
const WAYS: [(&str, IVec2); 4] = [
    ("left", IVec2::NEG_X),
    ("right", IVec2::X),
    ("up", IVec2::NEG_Y),
    ("down", IVec2::Y),
];
const SKIN: Color = Color::hex(0x4040ff);
const SPOTS: Color = Color::hex(0x5cdbd5);
const HEAD: &str = "
    ..bbbbb...
    .bbbwwbb..
    .bbbwkbbb.
    .bbbbbbbbr
    .bbbbbbbbr
    .bbbwkbbb.
    .bbbwwbb..
    ..bbbbb...";
const APPLE: &str = "
    ....gg..
    ...g....
    .rrgrrr.
    rrwrrrrd
    rwrrrrrd
    rrrrrrrd
    .rrrrrd.
    ..dddd..";

#[derive(Clone, Default, Serialize, Deserialize)]
struct Snake {
    /// From the head to the tail.
    cells: VecDeque<IVec2>,
    /// The objects that join each cell to the next.
    links: VecDeque<ObjectId>,
    /// The way that it is going, and then the turns that it has yet to make.
    ways: VecDeque<IVec2>,
    apple: IVec2,
    /// How many steps the apple has lain there. A fresh one is worth more.
    staleness: u32,
}

impl Data for Snake {
    const NAME: &str = "snake";
}

/// The event that moves the snake by one cell.
#[derive(Clone, Serialize, Deserialize)]
struct Crawl;

impl Data for Crawl {
    const NAME: &str = "crawl";
}

fn main() -> std::process::ExitCode {
    repaint::runner::run(game())
}

/// The rules, art and sounds.
pub fn game() -> Game {
    let legend = [
        ('b', SKIN),
        ('w', Color::WHITE),
        ('k', Color::BLACK),
        ('r', Color::RED),
        ('d', Color::hex(0xb40000)),
        ('g', Color::hex(0x005700)),
    ];
    let noise = Synth::new(Wave::Noise).fade(1.0);
    Game::new("snake", [128, 128])
        .plugin(Screens::new("Snake").help(format!("Eat {APPLES} apples\n← ↑ ↓ → turn")))
        .asset("lawn", Picture::from_fn([128, 128], lawn))
        .asset("head", Picture::from_art(HEAD, &legend))
        .asset("apple", Picture::from_art(APPLE, &legend))
        .asset("turn", Synth::new(Wave::Triangle).tone(196.0, 0.04))
        .asset("eat", Synth::new(Wave::Square).sweep(400.0, 1200.0, 0.1))
        .asset("crash", noise.sweep(1500.0, 80.0, 0.5))
        .data::<Snake>()
        .setup(set_up)
        .each_tick(steer)
        .on(crawl)
        .autoplay(autoplay)
}

/// A chequered lawn within a hedge, in colours that a Minecraft map has.
fn lawn(x: u32, y: u32) -> Color {
    let cell = (IVec2::new(x as i32, y as i32) - CORNER).div_euclid(IVec2::splat(CELL));
    Color::hex(match is_on_board(cell) {
        true if (cell.x + cell.y) % 2 == 0 => 0x7fb238,
        true => 0x6d9930,
        false if y < 12 => 0x0d0d0d,
        false if (x / 2 * 3 + y / 2).is_multiple_of(5) => 0x007c00,
        false => 0x005700,
    })
}

fn is_on_board(cell: IVec2) -> bool {
    cell.cmpge(IVec2::ZERO).all() && cell.cmplt(BOARD).all()
}

fn centre(cell: IVec2) -> Vec2 {
    (CORNER + cell * CELL + CELL / 2).as_vec2()
}

fn set_up(sim: &mut Simulation) {
    sim.spawn(Object::sprite("lawn").anchor([0, 0]).z(-1));
    sim.spawn(Object::sprite("head").named("head").z(2));
    sim.spawn(Object::sprite("apple").named("apple"));
    let label = Label::new("", 8.0, Color::WHITE).family(Screens::FONT);
    sim.spawn(
        Object::text(label)
            .named("count")
            .at([127, 2])
            .anchor([1, 0]),
    );

    let mut snake = Snake::default();
    snake.ways.push_back(IVec2::X);
    snake.cells.push_back(IVec2::new(1, BOARD.y / 2));
    while snake.cells.len() < FIRST_LENGTH {
        grow(sim, &mut snake);
    }
    drop_apple(sim, &mut snake);
    sim.set_global(snake);
    sim.set_global(Score(0));
    sim.raise_after(0.6, Crawl);
}

/// Turns are queued, so that two quick presses make a U-turn and neither is lost.
fn steer(sim: &mut Simulation) {
    let (input, Some(snake)) = (sim.input(), sim.global::<Snake>()) else {
        return;
    };
    let last = snake.ways[snake.ways.len() - 1];
    let tap = input.pointer().filter(|_| input.pressed(Button::Primary));
    let is_asked = |action: &str, way: IVec2| {
        let is_tapped = |tap: Vec2| way.as_vec2().dot(tap - centre(snake.cells[0])) > 0.0;
        input.pressed(action) || tap.is_some_and(is_tapped)
    };
    let mut sideways = WAYS.into_iter().filter(|(_, way)| way.dot(last) == 0);
    let turn = sideways.find(|&(action, way)| is_asked(action, way));
    if let Some((_, way)) = turn.filter(|_| snake.ways.len() < 3) {
        sim.global_mut::<Snake>().ways.push_back(way);
    }
}

fn crawl(sim: &mut Simulation, _: &Crawl) {
    let mut snake = std::mem::take(sim.global_mut::<Snake>());
    if snake.ways.len() > 1 {
        snake.ways.pop_front();
        sim.play("turn");
    }
    let next = snake.cells[0] + snake.ways[0];
    if snake.is_blocked(next) {
        sim.play("crash");
        sim.spawn(
            Object::particles(Particles::sparks())
                .at(centre(snake.cells[0]))
                .z(3),
        );
        sim.set_outcome(Outcome::Lost);
    } else {
        grow(sim, &mut snake);
        if next == snake.apple {
            sim.play("eat");
            sim.global_mut::<Score>().0 += 10 + 30u32.saturating_sub(snake.staleness);
            let crumbs = Particles::burst(8).colors([Color::RED, Color::WHITE]);
            sim.spawn(
                Object::particles(crumbs.life(0.2..0.35))
                    .at(centre(next))
                    .z(3),
            );
            drop_apple(sim, &mut snake);
        } else if let Some(link) = snake.links.pop_back() {
            // The body stays where it is, so a step repaints only the head and the tail.
            sim.destroy(link);
            snake.cells.pop_back();
            snake.staleness += 1;
        }
    }
    if sim.outcome() == Outcome::Playing {
        sim.raise_after(0.17 - 0.003 * snake.eaten() as f32, Crawl);
    }
    sim.set_global(snake);
}

fn grow(sim: &mut Simulation, snake: &mut Snake) {
    let (neck, way) = (snake.cells[0], snake.ways[0]);
    let link = Object::block(way.abs() * CELL + 6, SKIN);
    let link = sim.spawn(link.at(centre(neck).midpoint(centre(neck + way))));
    sim.spawn_child(link, Object::block(way.perp().abs() * 2 + 2, SPOTS).z(1));
    snake.links.push_front(link);
    snake.cells.push_front(neck + way);
    if let Some(head) = sim.named("head") {
        (sim[head].position, sim[head].rotation) = (centre(neck + way), angle(way));
    }
}

fn drop_apple(sim: &mut Simulation, snake: &mut Snake) {
    let cells = (0..BOARD.x * BOARD.y).map(|index| IVec2::new(index % BOARD.x, index / BOARD.x));
    let free = Vec::from_iter(cells.filter(|cell| !snake.cells.contains(cell)));
    snake.apple = *sim
        .random()
        .pick(&free)
        .expect("the snake never fills the board");
    snake.staleness = 0;
    if let (Some(apple), Some(count)) = (sim.named("apple"), sim.named("count")) {
        sim[apple].position = centre(snake.apple);
        sim[apple].visible = snake.eaten() < APPLES;
        sim[count].set_text(format!("{}/{APPLES}", snake.eaten()));
    }
    if snake.eaten() == APPLES {
        sim.set_outcome(Outcome::Won);
    }
}

impl Snake {
    fn eaten(&self) -> usize {
        self.cells.len() - FIRST_LENGTH
    }

    /// The tip of the tail is not in the way: it moves on as the head arrives.
    fn is_blocked(&self, cell: IVec2) -> bool {
        !is_on_board(cell) || self.cells.iter().rev().skip(1).any(|own| *own == cell)
    }

    /// The fewest steps from one cell to another, if there is a way.
    fn steps(&self, from: IVec2, to: IVec2) -> Option<u32> {
        let mut seen = [[false; BOARD.x as usize]; BOARD.y as usize];
        let mut frontier = VecDeque::from([(from, 0)]);
        while let Some((cell, steps)) = frontier.pop_front() {
            if self.is_blocked(cell)
                || std::mem::replace(&mut seen[cell.y as usize][cell.x as usize], true)
            {
                continue;
            }
            if cell == to {
                return Some(steps);
            }
            frontier.extend(WAYS.map(|(_, way)| (cell + way, steps + 1)));
        }
        None
    }
}

/// Takes the shortest way to the apple that also leaves a way to its own tail, and so a way out.
fn autoplay(sim: &Simulation, _: PlayerId) -> Input {
    let is_ready = |snake: &&Snake| snake.ways.len() == 1 && sim.input().raw().held.is_empty();
    let Some(snake) = sim.global::<Snake>().filter(is_ready) else {
        return Input::default();
    };
    let best = WAYS.into_iter().min_by_key(|&(_, way)| {
        let next = snake.cells[0] + way;
        let to_tail = snake.steps(next, snake.cells[snake.cells.len() - 1]);
        let to_apple = snake.steps(next, snake.apple).unwrap_or(u32::MAX);
        (
            snake.is_blocked(next),
            to_tail.is_none(),
            to_apple,
            way != snake.ways[0],
        )
    });
    sim.game().input(best.map(|(action, _)| action))
}
