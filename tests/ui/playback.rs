use std::num::NonZeroU32;

use repaint::Animation;
use repaint::prelude::*;
use repaint::ui::{Item, Layout, Marquee};

use crate::kiosk::{Kiosk, ms, names, on};

/// Three frames of 100 ms, in a compound of 50 by 50.
fn sprite(plays: u32) -> (Kiosk, Id<Compound>, Id<Image>) {
    let mut k = Kiosk::new();
    let sheet = Picture::from_fn([30, 10], |_, _| Color::RED);
    let holder = k.scene.add(k.root, Compound::new().size([50, 50]));
    let image = k.scene.add(holder, Image::new(&sheet));
    let animation = Animation::from_sheet(&sheet, [10, 10], 0..3, ms(100)).unwrap();
    k.ui.set_animation(
        &mut k.scene,
        image,
        animation.with_plays(NonZeroU32::new(plays)),
    );
    (k, holder, image)
}

#[test]
fn an_animation_wakes_once_for_each_frame() {
    let (mut k, _, image) = sprite(2);
    assert_eq!(k.area(image), [0, 0, 10, 10]);
    k.send(&[]);
    k.after(130);
    assert_eq!(
        (k.scene.get(image).unwrap().source().left, k.settle()),
        (10, Flow::RestUntil(k.now + ms(70)))
    );
    let (events, updates) = k.run_down();
    assert_eq!(
        (names(&events), updates),
        (on(image, &["AnimationFinished"]), 4)
    );
    assert_eq!(k.scene.get(image).unwrap().source().left, 20);
}

#[test]
fn an_animation_out_of_sight_sleeps_until_it_is_back() {
    let ways: [fn(&mut Scene, Id<Compound>, bool); 6] = [
        |scene, holder, hide| scene.edit(holder).set_visible(!hide),
        |scene, holder, hide| scene.edit(holder).set_opacity(if hide { 0.0 } else { 1.0 }),
        |scene, holder, hide| {
            scene
                .edit(holder)
                .set_scroll([0, if hide { -60 } else { 0 }])
        },
        |scene, holder, hide| {
            scene
                .edit(holder)
                .set_position([if hide { 400 } else { 0 }, 0])
        },
        |scene, holder, hide| {
            if hide {
                scene.detach(holder)
            } else {
                scene.move_to(holder, scene.root())
            }
            .unwrap()
        },
        |scene, holder, hide| {
            scene.edit(holder).set_position([200, 0]);
            scene.resize([if hide { 100 } else { 400 }, 300]).unwrap();
        },
    ];
    for hide in ways {
        let (mut k, holder, _) = sprite(0);
        k.send(&[]);
        hide(&mut k.scene, holder, true);
        assert!(k.run_down().1 <= 1);
        hide(&mut k.scene, holder, false);
        assert_eq!(k.settle(), Flow::Render);
        k.send(&[]);
        assert_eq!(k.settle(), Flow::RestUntil(k.now + ms(100)));
    }
}

#[test]
fn a_covered_animation_sleeps_until_its_cover_gives_way() {
    type Way = fn(&mut Scene, Id<Compound>, Id<Color>, Id<Compound>);
    let ways: [Way; 7] = [
        |scene, dialog, _, _| scene.remove(dialog).unwrap(),
        |scene, dialog, _, _| scene.edit(dialog).set_opacity(0.9),
        |scene, dialog, _, _| scene.edit(dialog).set_z(-1),
        |scene, dialog, _, holder| scene.move_before(dialog, holder).unwrap(),
        |scene, _, face, _| scene.edit(face).move_by([1, 0]),
        |scene, _, face, _| scene.edit(face).set_color(Color::BLUE.with_alpha(200)),
        |scene, _, _, holder| scene.edit(holder).move_by([95, 0]),
    ];
    for (way, screen) in ways
        .iter()
        .flat_map(|way| [(way, [400, 300]), (way, [600, 450])])
    {
        let (mut k, holder, _) = sprite(0);
        k.scene.fit([400, 300], screen).unwrap();
        let dialog = k.scene.add(k.root, Compound::new());
        let face = k.scene.add(dialog, Color::BLUE.size([100, 100]));
        assert_eq!(k.run_down().1, 1);
        k.scene.edit(face).set_color(Color::GREEN);
        assert_eq!(k.settle(), Flow::Rest);
        way(&mut k.scene, dialog, face, holder);
        assert_eq!(k.settle(), Flow::Render);
        k.send(&[]);
        assert_eq!(k.settle(), Flow::RestUntil(k.now + ms(100)));
        k.scene.remove(holder).unwrap();
        assert_eq!((k.settle(), k.ui.work().records), (Flow::Rest, 0));
    }
}

/// Content of 150 in a view of 100, at 50 pixels a second after a second.
fn ticker(marquee: Marquee) -> (Kiosk, Id<Compound>) {
    let mut k = Kiosk::new();
    let view = k.scene.add(k.root, Compound::new().size([100, 20]));
    k.scene.add(view, Color::RED.size([150, 20]));
    k.ui.set_marquee(&mut k.scene, view, marquee.speed(50.0).pause(ms(1000)));
    k.send(&[]);
    (k, view)
}

fn offsets<const N: usize>(k: &mut Kiosk, view: Id<Compound>, waits: [u64; N]) -> [f32; N] {
    waits.map(|millis| {
        k.after(millis);
        k.offset(view)[0]
    })
}

#[test]
fn a_marquee_rests_runs_out_and_comes_round() {
    let (mut k, view) = ticker(Marquee::new());
    assert_eq!(k.settle(), Flow::RestUntil(k.now + ms(1020)));
    assert_eq!(
        offsets(&mut k, view, [2000, 2000, 1000, 1500]),
        [50.0, 150.0, -50.0, 0.0]
    );
    k.after(1000);
    assert_eq!(k.settle(), Flow::RestUntil(k.now + ms(20)));
    k.ui.set_marquee(&mut k.scene, view, None);
    assert_eq!(
        (k.settle(), k.offset(view), k.ui.work().records),
        (Flow::Rest, [0.0; 2], 0)
    );
}

#[test]
fn a_hidden_marquee_sleeps_and_then_starts_again() {
    let (mut k, view) = ticker(Marquee::new());
    k.after(2000);
    k.scene.edit(view).set_visible(false);
    assert_eq!(k.run_down().1, 1);
    k.scene.edit(view).set_visible(true);
    assert_eq!(offsets(&mut k, view, [700, 1200]), [0.0, 10.0]);
}

#[test]
fn a_marquee_can_turn_back() {
    let (mut k, view) = ticker(Marquee::new().back_and_forth());
    assert_eq!(
        offsets(&mut k, view, [1500, 1000, 700, 1000]),
        [25.0, 50.0, 40.0, 0.0]
    );
}

#[test]
fn a_marquee_runs_only_while_its_text_does_not_fit() {
    for layout in [None, Some(Layout::row())] {
        let mut k = Kiosk::new();
        let view = k.ui.add(
            &mut k.scene,
            k.root,
            Compound::new(),
            Item::new().width(100).height(20),
        );
        k.ui.set_layout(&mut k.scene, view, layout);
        let label = k.scene.add(view, Text::new("fits"));
        k.ui.set_marquee(&mut k.scene, view, Marquee::new());
        assert_eq!(k.run_down().1, 1);
        k.scene.edit(label).set_text("this is far too long to fit");
        assert_eq!(offsets(&mut k, view, [0, 2500]), [0.0, 60.0]);
        k.scene.edit(label).set_text("fits");
        assert_eq!((k.run_down().1, k.offset(view)), (1, [0.0; 2]));
    }
}
