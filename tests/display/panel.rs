//! Through the real mipidsi driver, to a chip that decodes the bus back into a picture.

#[path = "../../examples/spi_panel/controller.rs"]
mod controller;

use std::convert::Infallible;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{Dimensions, DrawTarget, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use mipidsi::{Builder, NoResetPin, interface::SpiInterface, models::ST7789};
use repaint::Framebuffer;
use repaint::display::Panel;
use repaint::prelude::*;

use self::controller::{SIZE, Wires};

type Driver<'a> = mipidsi::Display<SpiInterface<'a, Wires, Wires>, ST7789, NoResetPin>;

fn panel<'a>(wires: &Wires, buffer: &'a mut [u8]) -> Panel<Driver<'a>> {
    let bus = SpiInterface::new(wires.clone(), wires.clone(), buffer);
    Panel::new(Builder::new(ST7789, bus).init(&mut wires.clone()).unwrap())
}

/// Translucent boxes, over a picture that has every RGB565 value.
fn scene(size: [u32; 2], places: &[[i32; 2]]) -> (Scene, Vec<Id<Color>>) {
    let mut scene = Scene::new(size, Color::BLACK);
    let root = scene.root();
    let every = Picture::from_fn(size, |x, y| {
        let value = y * size[0] + x;
        Color::rgb(
            ((value >> 11) << 3) as u8,
            ((value >> 5) << 2) as u8,
            (value << 3) as u8,
        )
    });
    scene.add(root, Image::new(&every));
    let add = |&place| scene.add(root, Color::rgba(255, 128, 0, 160).at(place).size([21, 13]));
    let boxes = places.iter().map(add).collect();
    (scene, boxes)
}

fn assert_shows(wires: &Wires, rotation: Rotation, size: [u32; 2], places: &[[i32; 2]]) {
    let mut fresh = Framebuffer::new(SIZE, Format::Rgb565Be).unwrap();
    let mut renderer = Renderer::new();
    renderer.set_orientation(rotation);
    renderer
        .render_into(&mut scene(size, places).0, fresh.target(), BufferAge(0))
        .unwrap();
    assert!(
        wires.0.borrow().memory == fresh.bytes(),
        "the panel is wrong with boxes at {places:?}"
    );
}

#[test]
fn a_player_and_bands_both_keep_the_panel_exact() {
    let mut random = fastrand::Rng::with_seed(4);
    for (rotation, size) in [(Rotation::None, SIZE), (Rotation::Deg90, [320, 240])] {
        let (framed, banded) = (Wires::default(), Wires::default());
        let mut buffers = ([0; 512], [0; 64]);
        let mut places = [[-30, 0]; 4];
        let (first, first_boxes) = scene(size, &places);
        let frame = Frame::new(first).orientation(rotation);
        let mut player = Player::new(frame, panel(&framed, &mut buffers.0)).unwrap();
        let (mut second, second_boxes) = scene(size, &places);
        let (mut renderer, mut direct) = (Renderer::new(), panel(&banded, &mut buffers.1));
        renderer.set_orientation(rotation);

        for _ in 0..20 {
            player.frame.render().unwrap();
            player.present().unwrap();
            direct.render_bands(&mut renderer, &mut second, 7).unwrap();
            assert_shows(&framed, rotation, size, &places);
            assert_shows(&banded, rotation, size, &places);

            let index = random.usize(..places.len());
            places[index] = size.map(|side| random.i32(-15..side as i32));
            player
                .frame
                .scene_mut()
                .edit(first_boxes[index])
                .set_position(places[index]);
            second.edit(second_boxes[index]).set_position(places[index]);
        }
    }
}

#[test]
fn the_bus_carries_one_window_for_a_small_change_and_nothing_for_none() {
    let (wires, mut buffer) = (Wires::default(), [0; 512]);
    let (scene, boxes) = scene(SIZE, &[[50, 50]]);
    let mut player = Player::new(Frame::new(scene), panel(&wires, &mut buffer)).unwrap();
    let sent = [0, 1, 0].map(|step| {
        player.frame.scene_mut().edit(boxes[0]).move_by([step, 0]);
        player.frame.render().unwrap();
        player.present().unwrap();
        std::mem::take(&mut wires.0.borrow_mut().received)
    });
    assert_eq!(sent[1..], [11 + 22 * 13 * 2, 0]);
}

#[test]
fn what_a_failed_bus_missed_is_sent_next_time() {
    let (wires, mut buffer) = (Wires::default(), [0; 512]);
    let (mut panel, mut renderer) = (panel(&wires, &mut buffer), Renderer::new());
    let (mut scene, _) = scene(SIZE, &[]);
    wires.0.borrow_mut().fails_at = Some(50_000);
    let error = panel
        .render_bands(&mut renderer, &mut scene, 16)
        .unwrap_err();
    assert!(error.to_string().contains("Overrun"), "{error}");

    wires.0.borrow_mut().fails_at = None;
    panel.render_bands(&mut renderer, &mut scene, 16).unwrap();
    assert_shows(&wires, Rotation::None, SIZE, &[]);
}

/// A monochrome driver that shows its buffer when flushed, and whose corner is not at zero.
#[derive(Default)]
struct Buffered {
    buffer: [[bool; 10]; 2],
    flushed: Vec<[[bool; 10]; 2]>,
}

impl Dimensions for Buffered {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::new(-5, 7), Size::new(10, 2))
    }
}

impl DrawTarget for Buffered {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            self.buffer[(y - 7) as usize][(x + 5) as usize] = color.is_on();
        }
        Ok(())
    }
}

#[test]
fn a_buffered_driver_is_flushed_once_for_each_frame_that_changed() {
    for format in [Format::Rgb888, Format::MONO1] {
        let mut panel = Panel::new(Buffered::default())
            .with_format(format)
            .with_flush(|driver| {
                driver.flushed.push(driver.buffer);
                Ok::<(), Infallible>(())
            });
        let (mut scene, mut renderer) = (Scene::new([10, 2], Color::BLACK), Renderer::new());
        scene.add(scene.root(), Color::WHITE.at([8, 1]).size([1, 1]));
        for _ in 0..2 {
            panel.render_bands(&mut renderer, &mut scene, 1).unwrap();
        }
        let mut expected = [[false; 10]; 2];
        expected[1][8] = true;
        assert_eq!(panel.target.flushed, [expected]);
    }
}
