//! A thermostat on an ST7789 SPI panel, through the mipidsi driver and with no framebuffer.
//!
//! `cargo run --example spi_panel --features embedded-graphics -- [PICTURE.png]`
//!
//! The panel is simulated, so this runs anywhere. On a board, give `SpiInterface` the SPI device
//! and pin of its HAL (such as `linux-embedded-hal` or `rppal`); the rest stays as it is.

mod controller;

use std::error::Error;

use mipidsi::{Builder, interface::SpiInterface, models::ST7789};
use repaint::Viewport;
use repaint::display::Panel;
use repaint::prelude::*;

use self::controller::{SIZE, Wires};

const BAND_ROWS: u32 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let wires = Wires::default();
    let (spi, data_command, mut delay) = (wires.clone(), wires.clone(), wires.clone());
    let mut buffer = [0; 512];
    let driver = Builder::new(ST7789, SpiInterface::new(spi, data_command, &mut buffer))
        .init(&mut delay)
        .map_err(|error| format!("the panel does not start: {error:?}"))?;
    let mut panel = Panel::new(driver);

    let mut scene = Scene::new(SIZE, Color::hex(0x101820));
    let root = scene.root();
    scene.add(root, Text::new("Living room").font_size(22.0).at([20, 24]));
    let reading = Text::new("").font_size(56.0).bold().tabular_digits();
    let reading = scene.add(root, reading.at([20, 100]));
    scene.add(root, Color::hex(0x2c3a48).at([20, 220]).size([200, 16]));
    let bar = scene.add(root, Color::hex(0xff9f43).at([20, 220]).size([0, 16]));

    let mut renderer = Renderer::new();
    for tenths in 205..=215 {
        let text = format!("{}.{}°", tenths / 10, tenths % 10);
        scene.edit(reading).set_text(&text);
        scene.edit(bar).set_size([(tenths - 150) * 2, 16]);
        panel.render_bands(&mut renderer, &mut scene, BAND_ROWS)?;

        let sent = std::mem::take(&mut wires.0.borrow_mut().received);
        println!("{text}: {sent:6} bytes on the bus");
    }

    if let Some(path) = std::env::args_os().nth(1) {
        let memory = &wires.0.borrow().memory;
        let shown = Viewport::new(memory, SIZE, SIZE[0] as usize * 2, Format::Rgb565Be)?;
        shown.to_picture().save_png(path)?;
    }
    Ok(())
}
