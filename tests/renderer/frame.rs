//! Ticks, and the sections that consumers pull.

use std::time::Duration;

use fastrand::Rng;
use repaint::prelude::*;
use repaint::{Clock, Damage, Framebuffer};

use crate::catalog::{core_kinds, pick};
use crate::random::Playground;
use crate::screen::{area_of, assert_disjoint, assert_same, points};

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn frame_with_dot() -> (Frame, Id<Color>) {
    let mut scene = Scene::new([256, 128], Color::BLACK);
    let dot = scene.add(scene.root(), Color::RED.size([4, 4]));
    let mut frame = Frame::new(scene).updates_per_second(10);
    frame.render().unwrap();
    frame.clear_updated_sections();
    (frame, dot)
}

fn updates_at(frame: &mut Frame, times: &[u64]) -> Vec<u32> {
    times
        .iter()
        .map(|&millis| frame.tick(ms(millis), |_, _| ()).updates)
        .collect()
}

#[test]
fn a_tick_runs_one_update_for_each_whole_interval() {
    let (mut frame, _) = frame_with_dot();
    assert_eq!(
        updates_at(&mut frame, &[0, 99, 100, 350, 399, 400]),
        [0, 0, 1, 2, 0, 1]
    );
    assert_eq!(frame.next_deadline(), Some(ms(500)));
}

#[test]
fn an_hour_of_uneven_ticks_does_not_drift() {
    let (mut clock, mut rng) = (Clock::per_second(60), Rng::with_seed(1));
    // Near the point where a 32-bit count of milliseconds would wrap.
    let start = ms((1 << 32) - 1000);
    let (mut now, mut updates) = (Duration::ZERO, clock.advance(start).updates);
    while now < ms(3_600_000) {
        now = (now + Duration::from_nanos(rng.u64(..40_000_000))).min(ms(3_600_000));
        updates += clock.advance(start + now).updates;
    }
    assert_eq!(updates, 60 * 3600);
}

#[test]
fn time_past_the_cap_is_dropped_and_reported() {
    let (mut frame, _) = frame_with_dot();
    frame.tick(ms(0), |_, _| ());
    let tick = frame.tick(ms(60_050), |_, _| ());
    assert_eq!((tick.updates, tick.dropped), (5, ms(59_500)));
    frame.clock_mut().set_max_catch_up(20);
    assert_eq!(updates_at(&mut frame, &[60_100, 61_100]), [1, 10]);
}

#[test]
fn time_that_steps_back_stalls_nothing() {
    let (mut frame, _) = frame_with_dot();
    assert_eq!(updates_at(&mut frame, &[9000, 9100, 50, 150]), [0, 1, 0, 1]);
}

#[test]
fn paused_time_is_not_owed_and_a_forced_tick_runs_anyway() {
    let (mut frame, dot) = frame_with_dot();
    updates_at(&mut frame, &[0, 150]);
    frame.pause();
    assert_eq!(
        (updates_at(&mut frame, &[900]), frame.next_deadline()),
        (vec![0], None)
    );
    let forced = frame.force_tick(ms(950), |scene, _| scene.edit(dot).move_by([1, 0]));
    assert_eq!((forced.updates, forced.rendered), (1, true));
    frame.resume();
    assert_eq!(updates_at(&mut frame, &[5000, 5049, 5050]), [0, 0, 1]);
    assert_eq!(frame.force_tick(ms(5250), |_, _| ()).updates, 2);
}

#[test]
fn an_update_says_whether_to_render() {
    let (mut frame, dot) = frame_with_dot();
    frame.force_tick(ms(0), |scene, _| {
        scene.edit(dot).move_by([2, 0]);
        false
    });
    frame.tick(ms(10), |_, _| true);
    assert!(!frame.has_updated_sections());
    frame.tick(ms(100), |_, _| true);
    assert!(frame.has_updated_sections());
    assert_eq!(*frame.pull_updated_sections(), [Rect::new(0, 0, 6, 4)]);
    assert!(!frame.has_updated_sections() && frame.pull_updated_sections().is_empty());
}

#[test]
fn a_resting_frame_needs_no_wake_ups_and_then_has_no_lag() {
    let (mut frame, _) = frame_with_dot();
    frame.force_tick(ms(0), |_, _| Flow::Rest);
    assert_eq!(
        (frame.next_deadline(), updates_at(&mut frame, &[30_000])),
        (None, vec![0])
    );
    frame.wake();
    let tick = frame.tick(ms(60_000), |_, _| ());
    assert_eq!(
        (tick.updates, tick.dropped, frame.next_deadline()),
        (1, ms(0), Some(ms(60_100)))
    );
    frame.tick(ms(60_100), |_, _| Flow::RestUntil(ms(90_000)));
    assert_eq!(frame.next_deadline(), Some(ms(90_000)));
    assert_eq!(updates_at(&mut frame, &[89_999, 90_000, 90_100]), [0, 1, 1]);
}

#[test]
fn swapping_or_resizing_the_scene_reports_everything() {
    let (mut frame, _) = frame_with_dot();
    let first = frame.replace_scene(Scene::new([256, 128], Color::BLUE));
    let shows = |frame: &mut Frame, size: [u32; 2], color| {
        assert!(frame.tick(ms(0), |_, _| ()).rendered);
        assert_eq!(*frame.pull_updated_sections(), [Rect::from_size(size)]);
        assert_eq!(frame.viewport().color_at([0, 0]), Some(color));
    };
    shows(&mut frame, [256, 128], Color::BLUE);
    frame.replace_scene(first);
    shows(&mut frame, [256, 128], Color::RED);
    frame.scene_mut().resize([30, 300]).unwrap();
    shows(&mut frame, [30, 300], Color::RED);
}

#[test]
fn each_consumer_keeps_its_own_damage_until_a_transfer_succeeds() {
    let (mut frame, dot) = frame_with_dot();
    let late = frame.add_consumer(Transport::new().tiles([128, 128]));
    assert_eq!(
        *frame.pull(late),
        [Rect::new(0, 0, 128, 128), Rect::new(128, 0, 128, 128)]
    );
    frame.force_tick(ms(0), |scene, _| scene.edit(dot).set_position([126, 50]));
    frame.clear_updated_sections();
    assert_eq!(frame.send(late, |_, _| Err("unplugged")), Err("unplugged"));
    assert_eq!(
        *frame.pull(late),
        [Rect::new(0, 0, 128, 54), Rect::new(128, 50, 2, 4)]
    );
    assert!(frame.pull(late).is_empty());
}

#[test]
fn trimming_leaves_out_what_the_transformer_makes_equal() {
    let (frame, dot) = frame_with_dot();
    let mut frame = frame
        .transformer(Palette::new([Color::BLACK, Color::RED]).unwrap())
        .transport(Transport::new().trim());
    let mut step = |edit: &dyn Fn(&mut Scene)| {
        frame.force_tick(ms(0), |scene, _| edit(scene));
        frame.pull_updated_sections().to_vec()
    };
    assert_eq!(step(&|_| {}), [Rect::new(0, 0, 256, 128)]);
    assert_eq!(
        step(&|scene| scene.edit(dot).set_color(Color::hex(0xf01010))),
        []
    );
    assert_eq!(
        step(&|scene| scene.edit(dot).set_size([5, 4])),
        [Rect::new(4, 0, 1, 4)]
    );
}

#[test]
fn every_transport_carries_the_picture_within_its_rules() {
    for seed in 0..40 {
        let Playground { scene, mut rng, .. } = Playground::new(seed, [243, 197], core_kinds());
        let nodes: Vec<NodeId> = scene.descendants(scene.root()).collect();
        let formats = [
            Format::NATIVE,
            Format::Rgb888,
            Format::MONO1,
            Format::Pages { inverted: false },
            Format::Tricolor {
                inverted: [false; 2],
            },
        ];
        let (format, align, most) = (
            pick(&mut rng, &formats),
            [rng.u32(1..13), rng.u32(1..4)],
            pick(&mut rng, &[1, 3, 1000]),
        );
        let transport = Transport::new()
            .align(align)
            .max_sections(most)
            .section_cost(pick(&mut rng, &[0, 500]));
        let mut frame = Frame::new(scene).format(format).unwrap();
        let consumer = frame.add_consumer(if rng.bool() {
            transport.trim()
        } else {
            transport
        });
        let mut screen = Framebuffer::new([243, 197], format).unwrap();
        for _ in 0..20 {
            frame.force_tick(ms(0), |scene, _| {
                (0..4).for_each(|_| {
                    scene
                        .edit(pick(&mut rng, &nodes))
                        .move_by([rng.i32(-3..4), 1])
                })
            });
            let result = frame.send(consumer, |viewport, sections| {
                assert!(sections.len() <= most);
                assert_disjoint(sections, viewport.area());
                for (index, section) in sections.iter().enumerate() {
                    let edges = [
                        (section.left, 0),
                        (section.right, 0),
                        (section.top, 1),
                        (section.bottom, 1),
                    ];
                    assert!(
                        edges
                            .iter()
                            .all(|&(edge, axis)| (edge as u32).is_multiple_of(align[axis])
                                || edge == [243, 197][axis])
                    );
                    screen.target().copy_from(&viewport, *section);
                    if rng.u8(..) < 30 {
                        return Err(index);
                    }
                }
                Ok(())
            });
            if result.is_ok() {
                assert_same(
                    &screen.viewport(),
                    &frame.viewport(),
                    &format!("seed {seed}"),
                );
            }
        }
    }
}

#[test]
fn merging_weighs_the_cost_of_a_section_against_wasted_pixels() {
    let dots = [[0, 0], [40, 0], [600, 400], [640, 400]].map(|[x, y]| Rect::new(x, y, 10, 10));
    let sections = |transport| {
        let mut damage = Damage::new([800, 480], transport);
        dots.iter().for_each(|dot| damage.add(*dot));
        damage.sections().to_vec()
    };
    let pairs = [Rect::new(0, 0, 50, 10), Rect::new(600, 400, 50, 10)];
    assert_eq!(area_of(&sections(Transport::new().section_cost(299))), 400);
    assert_eq!(sections(Transport::new().section_cost(301)), pairs);
    assert_eq!(sections(Transport::new().max_sections(2)), pairs);
    let one = sections(Transport::new().max_sections(1));
    assert!(
        one.len() == 1
            && dots
                .iter()
                .flat_map(|dot| points(*dot))
                .all(|point| one[0].contains_point(point))
    );
}
