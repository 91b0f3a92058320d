//! What only DRM has. The machines with a VESA screen leave these out.

use std::time::Duration;

use repaint::Event;
use repaint::display::{Kind, Options, Readiness};

use super::machine::{name, plug, rig, shell, unplug};

fn set_cable(status: &str) {
    shell(&format!(
        "cd /sys/class/drm; echo {status} > $(echo card*-*)/status; echo change > $(echo card?)/uevent"
    ));
}

fn refusal(options: &Options) -> String {
    name();
    options
        .open(Kind::Drm, "", [1, 1])
        .err()
        .unwrap()
        .to_string()
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_cable_that_is_pulled_and_put_back_loses_nothing() {
    let mut rig = rig(Kind::Drm, &Options::default());
    set_cable("off");
    rig.run_until("the loss", |rig| {
        rig.player.display.readiness() == Readiness::Busy
    });
    assert!(refusal(&Options::default()).contains("check the cable"));
    rig.place(0, [300, 300]);
    // Past the last retry, so that only the kernel's announcement can bring it back.
    rig.run_for(Duration::from_secs(14));
    set_cable("detect");
    rig.expect_picture();
    assert!(!rig.events.contains(&Event::Quit));
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_mode_can_be_chosen_and_wrong_choices_list_the_right_ones() {
    let mut options = Options::default();
    options.mode = Some([123, 45]);
    assert!(refusal(&options).contains("no 123x45 mode; it has"));
    options.mode = Some([640, 480]);
    options.connector = Some("HDMI-A-9".into());
    assert!(refusal(&options).contains("HDMI-A-9 (its connectors are Virtual-"));

    options.connector = None;
    let rig = rig(Kind::Drm, &options);
    assert_eq!(rig.player.display.size(), [640, 480]);
    // Nor may fbdev draw unseen behind it.
    let message = options
        .open(Kind::Auto, "", [1, 1])
        .err()
        .unwrap()
        .to_string();
    assert_eq!(
        message.matches("another program has the screen").count(),
        2,
        "{message}"
    );
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_screen_of_another_size_gets_the_scene_centred() {
    let swap_screen = |description: &str| {
        shell(&format!(
            "printf '{description}\\0' > /sys/module/drm/parameters/edid_firmware"
        ));
        plug(&unplug());
    };
    let mut rig = rig(Kind::Drm, &Options::default());
    swap_screen("edid/1024x768.bin");
    rig.expect_events(&[Event::Resized([1024, 768])]);
    rig.expect_picture();
    swap_screen("");
    rig.expect_events(&[Event::Resized([800, 600])]);
    rig.expect_picture();
}
