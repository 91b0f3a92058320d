//! Films the repaint overlay for the README: `cargo run --example overlay -- docs/images/overlay.gif`.

use std::error::Error;
use std::time::Duration;

use repaint::prelude::*;
use repaint::ui::file::Document;
use serde_json::json;

const SIZE: [u16; 2] = [560, 240];
const FRAMES: u32 = 80;
const FRAME_TIME: Duration = Duration::from_millis(100);

const DASHBOARD: &str = r##"{
  "size": [560, 240], "background": "#0b1220", "layout": {"padding": 12, "gap": 10},
  "styles": {
    "card": {"color": "#182338", "corner_radius": 10, "layout": {"padding": 10, "gap": 4}},
    "small": {"font_size": 13, "color": "#8b9ab5"}
  },
  "children": [
    {"type": "compound", "layout": "row", "children": [
      {"type": "text", "text": "Pump house", "font_size": 20, "font_weight": "bold", "grow": 1},
      {"id": "clock", "type": "text", "text": "09:41:00", "font_size": 20}]},
    {"type": "compound", "grow": 1, "layout": {"direction": "row", "gap": 10}, "children": [
      {"type": "card", "style": "card", "children": [
        {"type": "text", "style": "small", "text": "Tank"},
        {"id": "tank", "type": "arc", "size": [120, 120], "angles": [-135, 270], "thickness": 12,
         "round_caps": true, "track": "#2b3a57", "color": "#4cc2ff"},
        {"id": "level", "type": "text", "font_size": 22, "anchor": "center", "offset": [0, 8]}]},
      {"type": "card", "style": "card", "grow": 1, "children": [
        {"type": "text", "style": "small", "text": "Flow"},
        {"id": "flow", "type": "chart", "grow": 1, "capacity": 81, "range": [0, 100],
         "thickness": 2, "color": "#3ddc97"}]}]},
    {"type": "text", "style": "small", "text": "Only what is tinted has changed. The rest is not drawn again."}
  ]
}"##;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os()
        .nth(1)
        .ok_or("name the GIF file to write")?;
    let (mut document, scene) = Document::parse(DASHBOARD, ".")?;
    let mut frame = Frame::new(scene);
    let mut film = gif::Encoder::new(Vec::new(), SIZE[0], SIZE[1], &[])?;
    film.set_repeat(gif::Repeat::Infinite)?;
    document.update(frame.scene_mut(), &readings(0))?;
    frame.render()?;
    frame.renderer_mut().set_overlay(true);

    let mut shown = Vec::new();
    for index in 1..=FRAMES {
        document.update(frame.scene_mut(), &readings(index))?;
        frame.render()?;
        let pixels = frame.viewport().to_picture().pixels().to_vec();
        film.write_frame(&difference(&shown, &pixels))?;
        shown = pixels;
    }
    Ok(repaint::replace_file(path.as_ref(), &film.into_inner()?)?)
}

/// The line of updates for one frame. The figures are made up.
fn readings(index: u32) -> String {
    let time = (FRAME_TIME * index).as_secs_f64();
    let level = 0.55 + 0.3 * libm::sin(time * std::f64::consts::TAU / 8.0);
    let flow = 50.0 + 28.0 * libm::sin(time * 1.9) + 14.0 * libm::sin(time * 4.3);
    let changes = json!([
        {"set": "clock", "text": format!("09:41:{:02}", time as u32)},
        {"set": "tank", "value": level},
        {"set": "level", "text": format!("{:.0}%", level * 100.0)},
        {"set": "flow", "push": flow},
    ]);
    changes.to_string()
}

/// A frame of the film, in which the pixels that stay are clear.
fn difference(before: &[repaint::Pixel], after: &[repaint::Pixel]) -> gif::Frame<'static> {
    let rgba = |(index, &pixel)| match Color::from_pixel(pixel) {
        _ if before.get(index) == Some(&pixel) => [0; 4],
        Color { r, g, b, a } => [r, g, b, a],
    };
    let mut bytes: Vec<u8> = after.iter().enumerate().flat_map(rgba).collect();
    gif::Frame {
        delay: (FRAME_TIME.as_millis() / 10) as u16,
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::from_rgba_speed(SIZE[0], SIZE[1], &mut bytes, 1)
    }
}
