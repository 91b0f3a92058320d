use std::collections::VecDeque;
use std::task::Waker;
use std::time::Duration;

use repaint::display::Readiness;
use repaint::prelude::*;
use repaint::{Action, Display, DisplayError, Headless, Pointer, Viewport};

/// Gives one scripted event for each wait, then quits.
struct Scripted {
    size: [u32; 2],
    readiness: Readiness,
    script: VecDeque<Event>,
    fails: bool,
    presented: Vec<Vec<Rect>>,
    timeouts: Vec<Option<Duration>>,
}

impl Display for Scripted {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn present(&mut self, viewport: Viewport<'_>, sections: &[Rect]) -> Result<(), DisplayError> {
        assert_eq!(viewport.size(), self.size);
        if self.fails {
            return Err(DisplayError::Failed("broken".into()));
        }
        self.presented.push(sections.into());
        self.readiness = Readiness::Ready;
        Ok(())
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        self.timeouts.push(timeout);
        let event = self.script.pop_front().unwrap_or(Event::Quit);
        if let Event::Resized(size) = event {
            self.size = size;
        }
        events.push(event);
        Ok(())
    }

    fn waker(&self) -> Waker {
        Waker::noop().clone()
    }

    fn readiness(&mut self) -> Readiness {
        self.readiness
    }
}

const ALL: Rect = Rect::new(0, 0, 100, 50);

fn player(script: &[Event]) -> (Player<Scripted>, Id<Color>) {
    let mut scene = Scene::new(ALL.size(), Color::BLACK);
    let dot = scene.add(scene.root(), Color::RED.size([4, 4]));
    let display = Scripted {
        size: ALL.size(),
        readiness: Readiness::Ready,
        script: script.iter().copied().collect(),
        fails: false,
        presented: Vec::new(),
        timeouts: Vec::new(),
    };
    (Player::new(Frame::new(scene), display).unwrap(), dot)
}

fn mouse_at(x: f32, y: f32) -> Event {
    Event::Pointer(Pointer {
        id: 0,
        position: Vec2::new(x, y),
        action: Action::Move,
    })
}

#[test]
fn each_readiness_gets_what_it_asks_for() {
    let (mut player, dot) = player(&[]);
    for (readiness, step) in [
        (Readiness::Ready, 0),
        (Readiness::Ready, 0),
        (Readiness::Busy, 1),
        (Readiness::Busy, 1),
        (Readiness::Eager, 0),
        (Readiness::Eager, 0),
        (Readiness::Blank, 0),
    ] {
        player.frame.scene_mut().edit(dot).move_by([step, 0]);
        player.frame.render().unwrap();
        player.display.readiness = readiness;
        player.present().unwrap();
    }
    let both_moves = vec![Rect::new(0, 0, 6, 4)];
    assert_eq!(
        player.display.presented,
        [vec![ALL], both_moves, vec![], vec![ALL]]
    );
}

#[test]
fn a_failed_present_loses_nothing() {
    let (mut player, _) = player(&[]);
    player.display.fails = true;
    assert!(player.run(|_, _, _| ()).is_err());
    player.display.fails = false;
    player.present().unwrap();
    assert_eq!(player.display.presented, [[ALL]]);
}

#[test]
fn a_resize_is_shown_whole_and_input_follows_it() {
    let (mut player, _) = player(&[Event::Resized([220, 100])]);
    player.run(|_, _, _| Flow::Rest).unwrap();
    assert_eq!(
        player.display.presented,
        [[ALL], [Rect::new(0, 0, 220, 100)]]
    );

    let mut events = Vec::new();
    player.display.script.push_back(mouse_at(30.0, 40.0));
    player.wait(None, &mut events).unwrap();
    assert_eq!(events, [mouse_at(10.0, 20.0)]);
}

#[test]
fn a_resting_scene_sets_no_timer_and_sees_each_event_once() {
    let script = [mouse_at(1.0, 1.0), mouse_at(2.0, 2.0)];
    let (mut player, _) = player(&script);
    let mut seen = Vec::new();
    let record = |_: &mut Scene, _, events: &[Event]| {
        seen.extend_from_slice(events);
        Flow::Rest
    };
    player.frame.force_tick(Duration::ZERO, |_, _| Flow::Rest);
    player.run(record).unwrap();
    assert_eq!(seen, script);
    assert_eq!(player.display.timeouts, [None; 3]);
}

#[test]
fn another_thread_ends_a_wait() {
    let mut display = Headless::new([1, 1]);
    let waker = display.waker();
    std::thread::spawn(|| waker.wake());
    let started = std::time::Instant::now();
    let long = Duration::from_secs(60);
    display.wait(Some(long), &mut Vec::new()).unwrap();
    assert!(started.elapsed() < long);
}

#[test]
fn input_from_another_thread_reaches_an_update_which_can_end_the_run() {
    let mut scene = Scene::new([100, 50], Color::BLACK);
    let dot = scene.add(scene.root(), Color::RED.size([4, 4]));
    let mut player = Player::new(Frame::new(scene), Headless::new([200, 100])).unwrap();
    let input = player.display.input_sender();
    let sender = std::thread::spawn(move || input.send(mouse_at(60.0, 40.0)));
    let update = |scene: &mut Scene, _, events: &[Event]| match events {
        [Event::Pointer(pointer)] => {
            scene.edit(dot).set_position(pointer.position);
            Flow::Quit
        }
        _ => Flow::Rest,
    };
    player.run(update).unwrap();
    assert!(sender.join().unwrap());
    assert_eq!(player.frame.viewport().color_at([60, 40]), Some(Color::RED));
}

#[test]
fn input_that_nobody_takes_does_not_pile_up() {
    let input = Headless::new([1, 1]).input_sender();
    let taken = (0..5000).filter(|_| input.send(Event::Text('a')));
    assert_eq!(taken.count(), 4096);
}
