//! Breakout: knock down three walls with three lives.
//!
//! It shows behaviours, and bodies that bounce. The engine moves the ball and finds what it hits.

use repaint::audio::{Sound, Synth, Wave};
use repaint::game::prelude::*;

/// A digit is a colour, and `#` takes two hits.
const WALLS: [&str; 3] = [
    ".00000000000. .11111111111. .22222222222. .33333333333. .44444444444.",
    "......#...... ....55555.... ..444444444.. #33333333333# ..222222222.. ....11111.... ......#......",
    "0.1.2.3.4.5.0 0.1.2.3.4.5.0 0#1#2#3#4#5#0 0.1.2.3.4.5.0 #...#...#...#",
];
const COLORS: [u32; 6] = [0xff5a6e, 0xff9f43, 0xffe066, 0x5fe08a, 0x4db8ff, 0xc58cff];
const STEEL: Color = Color::hex(0xdfe6f5);
const BRICK: [u32; 2] = [24, 12];
/// The inner faces of the side walls.
const SIDES: [f32; 2] = [4.0, 316.0];
const PADDLE_Y: f32 = 226.0;
/// How far from upright the end of the paddle sends the ball, in degrees.
const FAN: f32 = 62.0;

fn main() -> std::process::ExitCode {
    repaint::runner::run(game())
}

/// The rules, art and sounds.
pub fn game() -> Game {
    let blip = Synth::new(Wave::Square).volume(0.18);
    let mut game = Game::new("breakout", [320, 240])
        .plugin(Screens::new("Breakout").help("← → or mouse: move\nSpace: serve"))
        .action("serve", [Control::from(Key::Space), Button::Primary.into()])
        .asset("sky", Picture::from_fn([320, 240], sky))
        .asset("brick", bevelled(BRICK))
        .asset("paddle", bevelled([44, 8]))
        .asset("wide paddle", bevelled([68, 8]))
        .asset("bounce", blip.tone(220.0, 0.05))
        .asset("gift", blip.vibrato(2.0, 30.0).sweep(500.0, 1500.0, 0.25))
        .asset("miss", Synth::new(Wave::Saw).sweep(300.0, 50.0, 0.5))
        .asset(
            "cleared",
            Sound::joined(&[523.0, 659.0, 784.0, 1047.0].map(|pitch| blip.tone(pitch, 0.1))),
        )
        .data::<Round>()
        .behaviour::<Paddle>()
        .behaviour::<Ball>()
        .behaviour::<Brick>()
        .behaviour::<Gift>()
        .setup(set_up)
        .system(Phase::PostTick, 0, referee)
        .autoplay(autoplay);
    // Each row has its note of a pentatonic scale, so that a run of hits makes a tune.
    for (row, pitch) in [1175.0, 1047.0, 880.0, 784.0, 659.0, 587.0, 523.0]
        .into_iter()
        .enumerate()
    {
        game = game.asset(format!("row {row}"), blip.fade(1.0).tone(pitch, 0.14));
    }
    game
}

fn sky(x: u32, y: u32) -> Color {
    let grid = 6 * u8::from(y > 24 && (x % 24 == 4 || y % 24 == 4));
    Color::rgb(10 + y as u8 / 10 + grid, 10 + grid, 28 + y as u8 / 6 + grid)
}

/// A grey slab that is lit from the top left, for tinting.
fn bevelled([width, height]: [u32; 2]) -> Picture {
    Picture::from_fn([width, height], |x, y| {
        let grey = match [x.min(y), (width - 1 - x).min(height - 1 - y)] {
            [_, 0] => return Color::TRANSPARENT,
            [0, _] => 255,
            [_, 1] => 130,
            _ => 235 - (y * 60 / height) as u8,
        };
        Color::rgb(grey, grey, grey)
    })
}

/// A body that balls bounce off. Balls are on a plane of their own, and pass through one another.
fn obstacle() -> Body {
    Body::default().fixed().planes(0b01, 0b11)
}

/// How many walls have been built.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Round(usize);

impl Data for Round {
    const NAME: &str = "round";
}

fn set_up(sim: &mut Simulation) {
    sim.set_global(Score(0));
    sim.set_global(Lives(3));
    sim.spawn(Object::sprite("sky").anchor([0, 0]).z(-1));
    for [x, y, width, height] in [[0, 22, 320, 4], [0, 22, 4, 240], [316, 22, 4, 240]] {
        let side = Object::block([width, height], Color::hex(0x56629c));
        sim.spawn(side.at([x, y]).anchor([0, 0]).body(obstacle()));
    }
    let paddle = Object::sprite("paddle")
        .color(Color::hex(0x8cf0ff))
        .named("paddle");
    sim.spawn(
        paddle
            .at([160.0, PADDLE_Y])
            .body(obstacle().one_way())
            .with(Paddle::default()),
    );
    build_wall(sim);
}

fn build_wall(sim: &mut Simulation) {
    let round = sim.global_mut::<Round>();
    round.0 += 1;
    for (row, line) in WALLS[round.0 - 1].split(' ').enumerate() {
        for (column, symbol) in line
            .chars()
            .enumerate()
            .filter(|(_, symbol)| *symbol != '.')
        {
            let color = symbol
                .to_digit(10)
                .map_or(STEEL, |digit| Color::hex(COLORS[digit as usize]));
            let brick = Object::sprite("brick").color(color).body(obstacle());
            let place = [16 + column as u32 * BRICK[0], 56 + row as u32 * BRICK[1]];
            sim.spawn(brick.at(place).with(Brick { row, color }));
        }
    }
    serve(sim);
}

/// Clears the air, and puts one ball on the paddle.
fn serve(sim: &mut Simulation) {
    sim.tagged("flying")
        .into_iter()
        .for_each(|id| sim.destroy(id));
    let x = sim
        .named("paddle")
        .map_or(0.0, |paddle| sim[paddle].position.x);
    sim.spawn(ball(3.0).at([x, PADDLE_Y - 8.0]));
}

fn ball(wait: f32) -> Object {
    let body = Body::default()
        .response(Response::Bounce)
        .planes(0b10, 0b01);
    let ball = Object::circle(3.0, Color::WHITE).body(body).tag("flying");
    ball.border(Border::Destroy).with(Ball { wait })
}

fn referee(sim: &mut Simulation) {
    if sim.outcome() != Outcome::Playing {
        return;
    }
    if sim.having::<Brick>().is_empty() {
        sim.play("cleared");
        sim.spawn(Object::particles(Particles::confetti()).at([160, 140]));
        match sim.global_mut::<Round>().0 < WALLS.len() {
            true => build_wall(sim),
            false => sim.set_outcome(Outcome::Won),
        }
    } else if sim.having::<Ball>().is_empty() {
        sim.play("miss");
        sim.global_mut::<Lives>().0 -= 1;
        match sim.global() {
            Some(Lives(0)) => sim.set_outcome(Outcome::Lost),
            _ => serve(sim),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Paddle {
    /// Where the pointer last was. It steers only when it moves, so the keys work too.
    pointer: Option<Vec2>,
    wide_until: f64,
}

impl Behaviour for Paddle {
    const NAME: &str = "paddle";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let pointer = cx.input().pointer();
        let has_moved = std::mem::replace(&mut self.pointer, pointer) != pointer;
        let by_keys = cx.me().position.x + cx.input().axis("left", "right") * 280.0 * cx.dt();
        let x = pointer
            .filter(|_| has_moved)
            .map_or(by_keys, |pointer| pointer.x);
        let (picture, reach) = match cx.now() < self.wide_until {
            true => ("wide paddle", 34.0),
            false => ("paddle", 22.0),
        };
        let me = cx.me_mut();
        me.position.x = x.clamp(SIDES[0] + reach, SIDES[1] - reach);
        if let Some(sprite) = me.sprite_mut() {
            sprite.asset = picture.into();
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Ball {
    /// The seconds until it serves itself.
    wait: f32,
}

impl Behaviour for Ball {
    const NAME: &str = "ball";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let Some(paddle) = cx.named("paddle").filter(|_| self.wait > 0.0) else {
            return;
        };
        cx.me_mut().position.x = cx[paddle].position.x;
        self.wait -= if cx.input().pressed("serve") {
            self.wait
        } else {
            cx.dt()
        };
        if self.wait <= 0.0 {
            let speed = 130.0 + 20.0 * cx.global_mut::<Round>().0 as f32;
            cx.me_mut().velocity = direction(cx.random().range(-125.0..-55.0)) * speed;
        }
    }

    fn collided(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if hit.stage != Stage::Enter || cx.behaviour::<Brick>(hit.other).is_some() {
            return;
        }
        cx.play("bounce");
        // Where it lands on the paddle sets where it goes: that is the whole skill of the game.
        if let Some(paddle) = cx
            .bounds(hit.other)
            .filter(|_| cx.named("paddle") == Some(hit.other))
        {
            let me = cx.me_mut();
            let offset = (me.position.x - paddle.centre().x) / (paddle.size().x / 2.0);
            let speed = (me.velocity.length() + 4.0).min(260.0);
            me.velocity = direction(offset.clamp(-1.0, 1.0) * FAN - 90.0) * speed;
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Brick {
    row: usize,
    color: Color,
}

impl Behaviour for Brick {
    const NAME: &str = "brick";

    fn collided(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if hit.stage != Stage::Enter || cx.behaviour::<Ball>(hit.other).is_none() {
            return;
        }
        let place = cx.me().position;
        cx.play(format!("row {}", self.row));
        cx.global_mut::<Score>().0 += 10 * (7 - self.row as u32);
        let chips = Particles::burst(10)
            .colors([self.color])
            .area(BRICK)
            .gravity([0, 300]);
        cx.spawn(Object::particles(chips.life(0.3..0.6)).at(place));
        if self.color == STEEL {
            self.color = Color::hex(0x7c86a2);
            return cx.me_mut().set_color(self.color);
        }
        cx.destroy_me();
        if cx.random().chance(0.12) {
            let gift = if cx.random().chance(0.5) {
                Gift::Wide
            } else {
                Gift::Balls
            };
            let (text, color) = match gift {
                Gift::Wide => ("←→", 0x1f8fb8),
                Gift::Balls => ("×3", 0xd9468f),
            };
            let label = Label::new(text, 8.0, Color::WHITE).family(Screens::FONT);
            let (size, color) = (Vec2::new(22.0, 13.0), Color::hex(color));
            let capsule = Object::showing(Look::Button { label, size, color })
                .sensor()
                .tag("flying");
            cx.spawn(
                capsule
                    .at(place)
                    .z(1)
                    .velocity([0, 70])
                    .border(Border::Destroy)
                    .with(gift),
            );
        }
    }
}

/// What falls from a brick now and then.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Gift {
    Wide,
    Balls,
}

impl Behaviour for Gift {
    const NAME: &str = "gift";

    fn collided(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        let (now, x) = (cx.now(), cx.me().position.x);
        let Some(paddle) = cx
            .behaviour_mut::<Paddle>(hit.other)
            .filter(|_| hit.stage == Stage::Enter)
        else {
            return;
        };
        match self {
            Self::Wide => paddle.wide_until = now + 12.0,
            Self::Balls => {
                for degrees in [-115.0, -65.0] {
                    cx.spawn(
                        ball(0.0)
                            .at([x, PADDLE_Y - 8.0])
                            .velocity(direction(degrees) * 160.0),
                    );
                }
            }
        }
        cx.play("gift");
        cx.destroy_me();
    }
}

/// Moves the mouse to meet the next ball, with the part of the paddle that sends it at a brick.
fn autoplay(sim: &Simulation, _: PlayerId) -> Input {
    let Some(paddle) = sim.named("paddle").and_then(|paddle| sim.bounds(paddle)) else {
        return Input::default();
    };
    let level = paddle.min.y - 3.0;
    let objects = |ids: Vec<ObjectId>| ids.into_iter().map(|id| &sim[id]);
    let arrival = |ball: &Object| (level - ball.position.y) / ball.velocity.y;
    let falling =
        objects(sim.having::<Ball>()).filter(|ball| ball.velocity.y > 0.0 && arrival(ball) >= 0.0);
    let goal = match falling.min_by(|a, b| arrival(a).total_cmp(&arrival(b))) {
        Some(ball) => {
            // Bouncing between the sides is a straight line through mirrored rooms.
            let (left, width) = (SIDES[0] + 3.0, SIDES[1] - SIDES[0] - 6.0);
            let unfolded = ball.position.x + ball.velocity.x * arrival(ball) - left;
            let landing = Vec2::new(
                left + width - (unfolded.rem_euclid(2.0 * width) - width).abs(),
                level,
            );
            let bricks = objects(sim.having::<Brick>()).map(|brick| brick.position - landing);
            let nearest = bricks.min_by(|a, b| a.length().total_cmp(&b.length()));
            let offset = nearest.map_or(0.0, |toward| (angle(toward) + 90.0) / FAN);
            landing.x - offset.clamp(-0.9, 0.9) * paddle.size().x / 2.0
        }
        None => objects(sim.having::<Gift>())
            .next()
            .map_or(160.0, |gift| gift.position.x),
    };
    let x = paddle.centre().x + (goal - paddle.centre().x).clamp(-9.0, 9.0);
    let serves = sim.tick().is_multiple_of(60).then_some("serve");
    sim.game()
        .input(serves)
        .pointing(Vec2::new(x.round(), PADDLE_Y))
}
