use std::time::Duration;

use evdev::uinput::VirtualDevice;
use evdev::{
    AbsInfo, AbsoluteAxisCode as Abs, AttributeSet, EventType, InputEvent, KeyCode, PropType,
    UinputAbsSetup,
};
use repaint::display::Options;
use repaint::{Action, Button, Event, Rect, Vec2};

use super::machine::{click, kinds, rig, slide};
use crate::rig::{PRESS, RELEASE, Rig, pointer};

const SLOT: Abs = Abs::ABS_MT_SLOT;
const CONTACT: Abs = Abs::ABS_MT_TRACKING_ID;
const X: Abs = Abs::ABS_MT_POSITION_X;
const Y: Abs = Abs::ABS_MT_POSITION_Y;

/// A device that the kernel makes for us, with a step for each pixel, counted from 1000.
struct Touch(VirtualDevice);

impl Touch {
    fn plug(rig: &mut Rig, axes: &[Abs], keys: &[KeyCode], property: PropType) -> Self {
        let [width, height] = rig.player.display.size().map(|side| side as i32);
        let mut builder = VirtualDevice::builder().unwrap().name("touch");
        builder = builder
            .with_keys(&AttributeSet::from_iter(keys.iter().copied()))
            .unwrap();
        builder = builder
            .with_properties(&AttributeSet::from_iter([property]))
            .unwrap();
        for &axis in axes {
            let (least, most) = match axis {
                X | Abs::ABS_X => (1000, 999 + width),
                Y | Abs::ABS_Y => (1000, 999 + height),
                _ => (0, 9),
            };
            let setup = UinputAbsSetup::new(axis, AbsInfo::new(least, least, most, 0, 0, 0));
            builder = builder.with_absolute_axis(&setup).unwrap();
        }
        let device = builder.build().unwrap();
        rig.run_for(Duration::from_millis(500));
        Self(device)
    }

    fn multi(rig: &mut Rig) -> Self {
        Self::plug(
            rig,
            &[SLOT, CONTACT, X, Y],
            &[KeyCode::BTN_TOUCH],
            PropType::DIRECT,
        )
    }

    fn report(&mut self, axes: &[(Abs, i32)]) {
        let events = axes
            .iter()
            .map(|&(axis, value)| InputEvent::new(EventType::ABSOLUTE.0, axis.0, value));
        self.0.emit(&events.collect::<Vec<_>>()).unwrap();
    }

    fn single(&mut self, [x, y]: [i32; 2], down: bool) {
        let events = [
            InputEvent::new(EventType::KEY.0, KeyCode::BTN_TOUCH.0, down.into()),
            InputEvent::new(EventType::ABSOLUTE.0, Abs::ABS_X.0, 1000 + x),
            InputEvent::new(EventType::ABSOLUTE.0, Abs::ABS_Y.0, 1000 + y),
        ];
        self.0.emit(&events).unwrap();
    }
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn two_fingers_are_told_apart_and_survive_unplugging() {
    let mut rig = rig(kinds()[0], &Options::default());
    let mut touch = Touch::multi(&mut rig);
    touch.report(&[(SLOT, 0), (CONTACT, 5), (X, 1010), (Y, 1020)]);
    touch.report(&[(SLOT, 1), (CONTACT, 6), (X, 1300), (Y, 1400)]);
    touch.report(&[(SLOT, 0), (X, 1011), (SLOT, 1), (CONTACT, -1)]);
    // The kernel leaves out a position that is the same as the slot's last.
    touch.report(&[(CONTACT, 7), (X, 1300), (Y, 1400)]);
    rig.expect_events(&[
        pointer(1, [10, 20], PRESS),
        pointer(2, [300, 400], PRESS),
        pointer(1, [11, 20], Action::Move),
        pointer(2, [300, 400], RELEASE),
        pointer(3, [300, 400], PRESS),
    ]);

    drop(touch);
    rig.expect_events(&[
        pointer(1, [11, 20], Action::Cancel),
        pointer(3, [300, 400], Action::Cancel),
    ]);
    let mut touch = Touch::multi(&mut rig);
    touch.report(&[(CONTACT, 1), (X, 1100), (Y, 1200)]);
    rig.expect_events(&[pointer(4, [100, 200], PRESS)]);
    rig.place(0, [100, 200]);
    rig.expect_picture();
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn no_finger_stays_down_when_the_kernel_drops_events() {
    let mut rig = rig(kinds()[0], &Options::default());
    let mut touch = Touch::multi(&mut rig);
    touch.report(&[(CONTACT, 1), (X, 1001), (Y, 1001)]);
    rig.expect_events(&[pointer(1, [1, 1], PRESS)]);
    touch.report(&[(CONTACT, -1)]);
    touch.report(&[(SLOT, 1), (CONTACT, 2), (Y, 1077)]);
    (0..3000).for_each(|step| touch.report(&[(X, 1000 + step % 500)]));
    touch.report(&[(CONTACT, -1)]);
    rig.expect_events(&[pointer(1, [1, 1], Action::Cancel)]);

    touch.report(&[(CONTACT, 3), (X, 1499), (Y, 1077)]);
    rig.expect_events(&[pointer(2, [499, 77], PRESS)]);
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_keyboard_whose_axes_run_into_those_of_touches_is_no_touch_screen() {
    let mut rig = rig(kinds()[0], &Options::default());
    let axes = [Abs(0x2e), SLOT, CONTACT, X, Y];
    let mut keyboard = Touch::plug(&mut rig, &axes, &[KeyCode::KEY_ENTER], PropType::POINTER);
    keyboard.report(&[(CONTACT, 5), (X, 1010), (Y, 1020)]);
    let enter = InputEvent::new(EventType::KEY.0, KeyCode::KEY_ENTER.0, 1);
    keyboard.0.emit(&[enter]).unwrap();
    rig.expect_events(&[crate::rig::key(repaint::Key::Enter, true)]);
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_resistive_screen_is_calibrated() {
    let mut options = Options::default();
    options.calibration = "-1 0 1 0 1 0".parse().unwrap();
    let mut rig = rig(kinds()[0], &options);
    let right = rig.player.display.size()[0] as i32 - 1;
    let mut touch = Touch::plug(
        &mut rig,
        &[Abs::ABS_X, Abs::ABS_Y],
        &[KeyCode::BTN_TOUCH],
        PropType::DIRECT,
    );
    touch.single([0, 30], true);
    touch.single([500, 400], false);
    rig.expect_events(&[
        pointer(1, [right, 30], PRESS),
        pointer(1, [right, 30], RELEASE),
    ]);
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_touchpad_moves_the_mouse_by_its_strokes() {
    let mut rig = rig(kinds()[0], &Options::default());
    let [x, y] = rig.player.display.size().map(|side| side as i32 / 2);
    let keys = [
        KeyCode::BTN_TOUCH,
        KeyCode::BTN_TOOL_FINGER,
        KeyCode::BTN_LEFT,
    ];
    let mut pad = Touch::plug(
        &mut rig,
        &[Abs::ABS_X, Abs::ABS_Y],
        &keys,
        PropType::POINTER,
    );
    for (place, down) in [
        ([10, 10], true),
        ([40, 10], true),
        ([40, 10], false),
        ([300, 300], true),
    ] {
        pad.single(place, down);
    }
    rig.run_until("a stroke", |rig| !rig.events.is_empty());
    let events: Vec<_> = rig
        .events
        .iter()
        .map(|event| event.map_position(Vec2::round))
        .collect();
    assert_eq!(events, [pointer(0, [x + 30, y], Action::Move)]);
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_tablet_and_a_mouse_move_one_arrow_that_leaves_no_trail() {
    for (kind, eighths) in kinds().into_iter().zip([1, 3]) {
        let mut rig = rig(kind, &Options::default());
        let [x, y] = rig
            .player
            .display
            .size()
            .map(|side| side as i32 * eighths / 8);
        slide("abs", "x", 4096 * eighths);
        slide("abs", "y", 4096 * eighths);
        rig.run_until("the arrow", |rig| {
            rig.wrong_area() == Rect::new(x, y, 11, 16)
        });

        rig.events.clear();
        slide("rel", "x", 25);
        let place = [x + 25, y];
        rig.expect_events(&[pointer(0, place, Action::Move)]);
        click("right");
        click("wheel-down");
        rig.expect_events(&[
            pointer(0, place, Action::Press(Button::Secondary)),
            pointer(0, place, Action::Release(Button::Secondary)),
            Event::Wheel {
                position: Vec2::new(place[0] as f32, y as f32),
                delta: Vec2::Y,
            },
        ]);
        rig.place(0, [x + 23, y - 2]);
        rig.run_until("the arrow", |rig| {
            rig.wrong_area() == Rect::new(x + 25, y, 11, 16)
        });

        // A touch hides it.
        let mut touch = Touch::multi(&mut rig);
        touch.report(&[(CONTACT, 1), (X, 1100), (Y, 1200)]);
        rig.expect_picture();
    }
}
