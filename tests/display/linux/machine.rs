//! The virtual machine that these tests run in, and the line to its host.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;

use repaint::Picture;
use repaint::display::{Kind, Options};

use crate::rig::{Rig, from_ppm};

/// Which graphics card it has. This fails anywhere else, before a real screen is touched.
pub fn name() -> String {
    std::env::var("REPAINT_MACHINE").expect("this test runs only inside tests/qemu/run")
}

pub fn kinds() -> Vec<Kind> {
    if name().starts_with("vesa") {
        vec![Kind::Fbdev]
    } else {
        vec![Kind::Drm, Kind::Fbdev]
    }
}

pub fn rig(kind: Kind, options: &Options) -> Rig {
    println!("{kind} on {}", name());
    Rig::new(options.open(kind, "", [1, 1]).unwrap(), screen)
}

fn ask(request: &str) -> Vec<u8> {
    let mut port = File::options()
        .read(true)
        .write(true)
        .open("/dev/host")
        .unwrap();
    port.write_all(format!("{request}\n").as_bytes()).unwrap();
    let mut length = [0; 4];
    port.read_exact(&mut length).unwrap();
    let mut answer = vec![0; u32::from_le_bytes(length) as usize];
    port.read_exact(&mut answer).unwrap();
    answer
}

/// What QEMU's screen shows.
pub fn screen() -> Picture {
    from_ppm(&ask("screen"))
}

fn send(kind: &str, data: &str) {
    ask(&format!(r#"{{"type": "{kind}", "data": {{{data}}}}}"#));
}

/// Presses QEMU's keys in order, and lets go of them in reverse.
pub fn chord(keys: &[&str]) {
    let presses = keys.iter().map(|key| (key, true));
    for (key, down) in presses.chain(keys.iter().rev().map(|key| (key, false))) {
        send(
            "key",
            &format!(r#""down": {down}, "key": {{"type": "qcode", "data": "{key}"}}"#),
        );
    }
}

pub fn click(button: &str) {
    for down in [true, false] {
        send("btn", &format!(r#""down": {down}, "button": "{button}""#));
    }
}

/// Moves the tablet (`abs`, from 0 to 32767) or the mouse (`rel`) along `x` or `y`.
pub fn slide(kind: &str, axis: &str, value: i32) {
    send(kind, &format!(r#""axis": "{axis}", "value": {value}"#));
}

pub fn shell(script: &str) -> String {
    let output = Command::new("/bin/sh")
        .args(["-ec", script])
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}: {output:?}");
    String::from_utf8_lossy(&output.stdout).trim().into()
}

fn driver() -> &'static str {
    match name().as_str() {
        "virtio" => "/sys/bus/virtio/drivers/virtio_gpu",
        "bochs" => "/sys/bus/pci/drivers/bochs-drm",
        _ => "/sys/bus/platform/drivers/vesa-framebuffer",
    }
}

/// Takes the graphics card from its driver, and gives its name.
pub fn unplug() -> String {
    shell(&format!("cd {}; echo *[0-9] | tee unbind", driver()))
}

pub fn plug(device: &str) {
    shell(&format!("echo {device} > {}/bind", driver()));
}

/// Runs the calling test in a process of its own, where [`is_child`] is true.
pub fn run_again() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([
        "--ignored",
        "--exact",
        std::thread::current().name().unwrap(),
    ]);
    command.env("REPAINT_CHILD", "1");
    command
}

pub fn is_child() -> bool {
    std::env::var_os("REPAINT_CHILD").is_some()
}
