//! A counter in a window. Each tick repaints only the digits that changed.

use repaint::prelude::*;

fn main() -> Result<(), repaint::DisplayError> {
    let mut scene = Scene::new([320, 120], Color::hex(0x101820));
    let panel = scene.add(scene.root(), Compound::new().at([24, 20]));
    scene.add(panel, Text::new("Hello, repaint").font_size(28.0).bold());
    let counter = scene.add(
        panel,
        Text::new("0")
            .font_size(28.0)
            .color(Color::hex(0xffd700))
            .at([0, 44]),
    );

    let window = Window::open("hello", scene.size())?;
    let frame = Frame::new(scene).updates_per_second(10);
    Player::new(frame, window)?.run(|scene, step, _events| {
        scene.edit(counter).set_text(step.index.to_string());
    })
}
