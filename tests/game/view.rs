//! The picture of a simulation.

use repaint::Frame;
use repaint::game::prelude::*;

use crate::rig::*;
use crate::state::bustle;

pub struct Screen {
    pub view: View,
    pub frame: Frame,
}

impl Screen {
    pub fn of(sim: &Simulation) -> Self {
        let (view, scene) = View::with_scene(sim.game());
        let mut screen = Self {
            view,
            frame: Frame::new(scene),
        };
        screen.show(sim, 1.0);
        screen
    }

    pub fn show(&mut self, sim: &Simulation, fraction: f32) -> &mut Self {
        self.view
            .show_between(sim, self.frame.scene_mut(), fraction);
        self.frame.render().unwrap();
        self
    }

    /// The box around the pixels of a colour, as `[x, y, width, height]`.
    fn find(&self, color: Color) -> [i32; 4] {
        let viewport = self.frame.viewport();
        let points = (0..240).flat_map(|y| (0..320).map(move |x| [x, y]));
        let dots = points
            .filter(|point| viewport.color_at(*point) == Some(color))
            .map(|[x, y]| repaint::Rect::new(x, y, 1, 1));
        dots.reduce(repaint::Rect::union)
            .unwrap_or_default()
            .to_array()
    }
}

#[test]
fn an_updated_picture_equals_a_fresh_one() {
    let mut sim = bustle(400).start(4).unwrap();
    let mut screen = Screen::of(&sim);
    let (mut random, mut earlier) = (Random::new(1), sim.snapshot());
    for round in 0..250 {
        run(&mut sim, random.below(4));
        match round % 50 {
            20 => earlier = sim.snapshot(),
            30 => sim.restore(earlier.clone()).unwrap(),
            49 => sim.restart(),
            _ => {}
        }
        screen.show(&sim, random.unit()).show(&sim, 1.0);
        assert!(
            screen.frame.viewport().bytes() == Screen::of(&sim).frame.viewport().bytes(),
            "round {round}"
        );
    }
}

#[test]
fn a_look_is_drawn_where_its_body_is() {
    let dot = Picture::from_fn(
        [20, 10],
        |x, _| if x < 10 { Color::RED } else { Color::BLUE },
    );
    let mut sim = game().asset("dot", dot).start(0).unwrap();
    let id = sim.spawn(Object::sprite("dot").at([100, 100]));
    let mut screen = Screen::of(&sim);
    assert_eq!(screen.find(Color::RED), [90, 95, 10, 10]);
    sim[id].anchor = Vec2::new(0.0, 1.0);
    assert_eq!(screen.show(&sim, 1.0).find(Color::RED), [100, 90, 10, 10]);
    (sim[id].rotation, sim[id].scale) = (90.0, Vec2::splat(2.0));
    assert_eq!(screen.show(&sim, 1.0).find(Color::BLUE), [100, 120, 20, 20]);
    assert_eq!(sim.bounds(id), Some(Area::new([100, 100], [20, 40])));
    sim[id].sprite_mut().unwrap().flip = [true, false];
    assert_eq!(screen.show(&sim, 1.0).find(Color::BLUE), [100, 100, 20, 20]);
}

#[test]
fn the_camera_moves_the_world_and_not_the_overlay() {
    let mut sim = unbounded();
    sim.spawn(square(10).at([200, 100]).color(Color::RED));
    sim.spawn(
        square(10)
            .at([100, 150])
            .color(Color::BLUE)
            .parallax([0.5, 1.0]),
    );
    sim.spawn_in(
        WorldId::OVERLAY,
        square(10).at([20, 20]).color(Color::GREEN),
    );
    sim.spawn_in(
        WorldId::OVERLAY,
        square(10)
            .at([40, 20])
            .color(Color::YELLOW)
            .seen_by(PlayerId(1)),
    );
    let mut screen = Screen::of(&sim);
    let lefts = |screen: &Screen| {
        [Color::RED, Color::BLUE, Color::GREEN, Color::YELLOW].map(|color| screen.find(color)[0])
    };
    assert_eq!(lefts(&screen), [195, 175, 15, 0]);
    sim.camera_mut().position.x += 40.0;
    screen.view.set_viewer(PlayerId(1));
    assert_eq!(lefts(screen.show(&sim, 1.0)), [155, 155, 15, 35]);
    sim.camera_mut().zoom = 2.0;
    assert_eq!(screen.show(&sim, 1.0).find(Color::RED), [150, 70, 20, 20]);
}

#[test]
fn a_followed_object_stands_still_on_the_screen() {
    for side in [9, 10] {
        let mut sim = unbounded();
        let id = sim.spawn(square(side).at([0.3, 0.0]).velocity([37, 11]));
        sim.camera_mut().target = Some(id);
        run(&mut sim, 2);
        let mut screen = Screen::of(&sim);
        let first = screen.find(Color::WHITE);
        for tick in 0..20 {
            run(&mut sim, 1);
            assert_eq!(
                screen.show(&sim, [1.0, 0.4][tick % 2]).find(Color::WHITE),
                first,
                "side {side}"
            );
        }
    }
}

#[test]
fn frames_between_ticks_interpolate_glides_and_not_jumps() {
    let mut sim = start();
    let id = sim.spawn(square(10).at([50, 50]).velocity([600, 0]));
    run(&mut sim, 1);
    let mut screen = Screen::of(&sim);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|fraction| screen.show(&sim, fraction).find(Color::WHITE)[0]),
        [45, 50, 55]
    );
    assert_eq!(screen.show(&sim, f32::NAN).find(Color::WHITE)[0], 45);
    (sim[id].position.x, sim[id].velocity.x) = (200.0, 0.0);
    run(&mut sim, 1);
    assert_eq!(screen.show(&sim, 0.5).find(Color::WHITE)[0], 195);
}

#[derive(Clone, Serialize, Deserialize)]
struct Selection(f32);

impl Behaviour for Selection {
    const NAME: &str = "selection";

    fn draw(&self, sketch: &mut Sketch<'_>) {
        sketch.add(Color::BLUE.at([10, 10]).size([self.0, 5.0]));
    }
}

#[test]
fn effects_and_per_frame_updates_draw_themselves() {
    let game = game().each_frame(|moment| {
        let width = moment.sim().tick() as f32 + moment.fraction();
        moment
            .on_screen()
            .add(Color::RED.at([0, 100]).size([width * 10.0, 1.0]));
    });
    let mut sim = game.start(0).unwrap();
    sim.spawn(square(40).z(2000).at([20, 20]));
    let effect = sim.add_effect(WorldId::MAIN, Selection(7.0));
    let mut screen = Screen::of(&sim);
    assert_eq!(screen.find(Color::BLUE), [10, 10, 7, 5]);
    sim.behaviour_mut::<Selection>(effect).unwrap().0 = 9.0;
    run(&mut sim, 2);
    screen.show(&sim, 0.5);
    assert_eq!(
        [Color::BLUE, Color::RED].map(|color| screen.find(color)[2]),
        [9, 25]
    );
}

#[test]
fn an_object_is_clicked_and_on_screen_where_it_is_drawn() {
    let mut sim = unbounded();
    sim.camera_mut().position.x = 2000.0;
    let cloud = sim.spawn(Object::new().at([1000, 50]).parallax([0.5, 1.0]));
    let bird = sim.spawn_child(cloud, square(10).clickable());
    let unseen = sim.spawn(
        square(10)
            .at([2000, 50])
            .parallax([0.5, 1.0])
            .clickable()
            .z(1),
    );
    let badge = sim.spawn_in(WorldId::OVERLAY, Object::new().at([9, 9]));
    sim.step(&Input::default().pointing([160, 50]).into())
        .unwrap();
    assert_eq!(Screen::of(&sim).find(Color::WHITE), [155, 45, 10, 10]);
    assert_eq!(sim.clickable_under(PlayerId::FIRST), Some(bird));
    let on_screen = [bird, unseen, badge].map(|id| sim.is_on_screen(id, PlayerId::FIRST));
    assert_eq!(on_screen, [true, false, true]);
    sim[cloud].visible = false;
    assert_eq!(sim.clickable_under(PlayerId::FIRST), None);
}
