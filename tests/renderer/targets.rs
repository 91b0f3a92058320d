//! The bytes of each format, and buffers and panels as hosts have them.

use repaint::prelude::*;
use repaint::{Framebuffer, Orientation, TargetError, Upscale, Viewport};

use crate::catalog::core_kinds;
use crate::random::Playground;
use crate::screen::{Screen, picture_of, points};

const GRAY: Color = Color::hex(0x555555);

/// The bytes of a row of these colours, on nothing.
fn bytes_of(format: &str, colors: &[Color]) -> Vec<u8> {
    let mut scene = Scene::new([colors.len() as u32, 1], Color::TRANSPARENT);
    for (color, x) in colors.iter().zip(0..) {
        scene.add(scene.root(), color.at([x, 0]).size([1, 1]));
    }
    let mut frame = Frame::new(scene);
    if format.starts_with("indexed") {
        frame = frame.transformer(
            Palette::new([Color::BLACK, Color::WHITE, Color::RED])
                .unwrap()
                .with_codes(&[0, 1, 9])
                .unwrap(),
        );
    }
    Screen::new(frame.format(format.parse().unwrap()).unwrap())
        .frame
        .viewport()
        .to_vec()
}

#[test]
fn each_format_has_the_bytes_that_its_name_says() {
    let (color, veil) = ([Color::hex(0x10_80f8)], [Color::rgba(255, 0, 102, 85)]);
    let row = [Color::WHITE, GRAY, Color::BLACK, Color::WHITE, Color::RED];
    let cases: [(&str, &[Color], &[u8]); 24] = [
        ("rgba8888", &veil, &[255, 0, 102, 85]),
        ("bgra8888", &veil, &[102, 0, 255, 85]),
        ("argb8888", &veil, &[85, 255, 0, 102]),
        ("abgr8888", &veil, &[85, 102, 0, 255]),
        ("rgba8888-premultiplied", &veil, &[85, 0, 34, 85]),
        ("bgra8888-premultiplied", &veil, &[34, 0, 85, 85]),
        ("argb8888-premultiplied", &veil, &[85, 85, 0, 34]),
        ("ABGR8888-premultiplied", &veil, &[85, 34, 0, 85]),
        ("rgb888", &veil, &[85, 0, 34]),
        ("bgr888", &color, &[0xf8, 0x80, 0x10]),
        ("rgb565le", &color, &[0x1f, 0x14]),
        ("rgb565be", &color, &[0x14, 0x1f]),
        ("gray8", &row, &[255, 0x55, 0, 255, 54]),
        ("gray4", &row, &[0xf5, 0x0f, 0x30]),
        ("gray4-lsb", &row, &[0x5f, 0xf0, 0x03]),
        ("gray2", &row, &[0b1101_0011, 0b0100_0000]),
        ("mono1", &row, &[0b1001_0000]),
        ("mono1-lsb", &row, &[0b0000_1001]),
        ("mono1-inverted", &row, &[0b0110_1111]),
        ("indexed8", &row, &[1, 0, 0, 1, 9]),
        ("indexed4", &row, &[0x10, 0x01, 0x90]),
        ("tricolor", &row, &[0b1001_1000, 0b0000_1000]),
        ("tricolor-invert-color", &row, &[0b1001_1000, 0b1111_0111]),
        ("pages", &row, &[1, 0, 0, 1, 0]),
    ];
    for (format, colors, bytes) in cases {
        assert_eq!(bytes_of(format, colors), bytes, "{format}");
    }
}

#[test]
fn every_format_reads_back_as_the_picture_at_any_width() {
    let packed = Format::Packed {
        bytes: 4,
        channels: [[20, 10], [10, 10], [0, 10], [0, 0]],
    };
    for (format, width) in Format::all()
        .chain([packed])
        .filter(|format| !format.is_indexed())
        .zip((1..).step_by(3))
    {
        let lit = |x: u32, y: u32| (x * x + y * 7) % 5 < 2;
        let pattern = Picture::from_fn([width, 13], |x, y| {
            if lit(x, y) {
                Color::WHITE
            } else {
                Color::BLACK
            }
        });
        let mut scene = Scene::new(pattern.size(), Color::BLACK);
        scene.add(scene.root(), Image::new(&pattern));
        let screen = Screen::new(Frame::new(scene).format(format).unwrap());
        assert_eq!(
            screen.frame.viewport().to_picture().pixels(),
            pattern.pixels(),
            "{format}"
        );
    }
}

#[test]
fn picture_sections_and_taps_turn_together() {
    for (degrees, mirrored) in [0, 90, 180, 270]
        .into_iter()
        .flat_map(|degrees| [(degrees, false), (degrees, true)])
    {
        let mut scene = Playground::new(3, [61, 38], core_kinds()).scene;
        let corner = scene.add(scene.root(), Color::RED.size([3, 2]).z(9));
        let upright = picture_of(&mut scene);
        let orientation = Orientation {
            rotation: Rotation::from_degrees(degrees).unwrap(),
            mirrored,
        };
        let mut screen = Screen::new(Frame::new(scene).orientation(orientation));
        let output = screen.frame.viewport().area();
        for point in points(output) {
            let tapped = screen.frame.to_scene(point).floor().as_ivec2();
            assert_eq!(
                Some(screen.color_at(point)),
                upright.color_at(tapped.into()),
                "{orientation:?}"
            );
        }
        let [x, y, width, height] = match degrees {
            0 => [0, 0, 3, 2],
            90 => [36, 0, 2, 3],
            180 => [58, 36, 3, 2],
            _ => [0, 58, 2, 3],
        };
        let expected = Rect::new(
            if mirrored {
                output.right - x - width
            } else {
                x
            },
            y,
            width,
            height,
        );
        assert_eq!(
            screen
                .step(|scene| scene.edit(corner).set_color(Color::BLUE))
                .0,
            [expected]
        );
    }
}

#[test]
fn a_scene_is_enlarged_and_centred_on_a_larger_screen() {
    let mut scene = Scene::new([10, 10], Color::BLUE);
    let dot = scene.add(scene.root(), Color::RED.at([1, 2]).size([1, 1]));
    let mut frame = Frame::new(scene);
    frame.set_screen(Some([50, 32])).unwrap();
    let mut screen = Screen::new(frame);
    assert_eq!(
        [[9, 1], [10, 0], [10, 1], [39, 30]].map(|point| screen.color_at(point)),
        [Color::BLACK, Color::BLACK, Color::BLUE, Color::BLUE]
    );
    assert_eq!(
        screen
            .step(|scene| scene.edit(dot).set_color(Color::GREEN))
            .0,
        [Rect::new(13, 7, 3, 3)]
    );
    assert_eq!(screen.frame.to_scene([13, 7]), Vec2::new(1.0, 2.0));
}

#[test]
fn a_second_buffer_catches_up_but_only_the_change_is_reported() {
    let mut scene = Scene::new([200, 100], Color::BLACK);
    let dots = [0, 150].map(|x| scene.add(scene.root(), Color::RED.at([x, 0]).size([4, 4])));
    let (mut renderer, mut buffers) = (
        Renderer::new(),
        [(); 2].map(|()| Framebuffer::new([200, 100], Format::NATIVE).unwrap()),
    );
    for buffer in &mut buffers {
        renderer
            .render_into(&mut scene, buffer.target(), BufferAge(0))
            .unwrap();
    }
    for (frame, (dot, color)) in [
        (0, Color::BLUE),
        (1, Color::GREEN),
        (0, Color::RED),
        (0, Color::BLUE),
    ]
    .into_iter()
    .enumerate()
    {
        scene.edit(dots[dot]).set_color(color);
        let sections = renderer
            .render_into(&mut scene, buffers[frame % 2].target(), BufferAge(2))
            .unwrap();
        assert_eq!(sections, [Rect::new(dot as i32 * 150, 0, 4, 4)]);
        assert!(renderer.stats().painted <= 32);
        assert_eq!(
            buffers[frame % 2].viewport().pixels().unwrap(),
            picture_of(&mut scene).pixels()
        );
    }
}

#[test]
fn overlapping_updates_in_big_endian_are_swapped_once() {
    let mut scene = Scene::new([40, 40], Color::BLACK);
    let nodes = [0, 10].map(|at| scene.add(scene.root(), Color::BLUE.at([at, at]).size([20, 20])));
    let mut screen = Screen::new(Frame::new(scene).format(Format::Rgb565Be).unwrap());
    screen.step(|scene| {
        nodes
            .iter()
            .for_each(|&node| scene.edit(node).set_color(Color::RED))
    });
    assert_eq!(
        screen
            .frame
            .viewport()
            .view(Rect::new(15, 15, 1, 1))
            .to_vec(),
        [0xf8, 0]
    );
}

#[test]
fn row_padding_is_left_alone() {
    let mut scene = Scene::new([1366, 8], Color::BLACK);
    scene.add(scene.root(), Color::WHITE.at([1365, 0]).size([1, 8]));
    let mut pixels = vec![7u32; 1376 * 8];
    let target = Target::with_stride(
        bytemuck::cast_slice_mut(&mut pixels),
        [1366, 8],
        1376 * 4,
        Format::NATIVE,
    )
    .unwrap();
    Renderer::new()
        .render_into(&mut scene, target, BufferAge(0))
        .unwrap();
    assert!(
        pixels
            .chunks(1376)
            .all(|row| row[1364..1366] == [0xff00_0000, 0xffff_ffff] && row[1366..] == [7; 10])
    );
}

#[test]
fn one_bit_sections_hold_whole_bytes_in_the_panels_axes() {
    for (rotation, place, expected) in [
        (Rotation::None, [3, 5, 7, 1], [0, 5, 16, 1]),
        (Rotation::Deg270, [58, 3, 1, 7], [0, 5, 16, 1]),
    ] {
        let frame = Frame::new(Scene::new([64, 64], Color::BLACK)).orientation(rotation);
        let mut screen = Screen::new(frame.format(Format::MONO1).unwrap());
        assert_eq!(
            screen.step(|scene| scene.mark_dirty(place)).0,
            [expected.into()]
        );
    }
}

#[test]
fn padding_bits_do_not_shift_an_upside_down_panel() {
    let mut scene = Scene::new([122, 250], Color::WHITE);
    scene.add(scene.root(), Color::BLACK.at([1, 1]).size([120, 248]));
    let screen = Screen::new(
        Frame::new(scene)
            .orientation(Rotation::Deg180)
            .format(Format::MONO1)
            .unwrap(),
    );
    let line = screen.frame.viewport().lines().nth(9).unwrap();
    assert_eq!((line.len(), line[0], line[15]), (16, 0x80, 0x40));
}

#[test]
fn a_wrong_target_is_refused_before_anything_is_written() {
    let (mut scene, mut renderer, mut bytes) = (
        Scene::new([10, 10], Color::WHITE),
        Renderer::new(),
        [7; 400],
    );
    let mut attempt = |length: usize, size, stride, format| {
        let target = Target::with_stride(&mut bytes[..length], size, stride, format)?;
        renderer
            .render_into(&mut scene, target, BufferAge(0))
            .map(<[Rect]>::len)
    };
    assert_eq!(
        attempt(399, [10, 10], 40, Format::NATIVE),
        Err(TargetError::TooShort {
            length: 399,
            needed: 400
        })
    );
    assert_eq!(
        attempt(400, [10, 10], 39, Format::NATIVE),
        Err(TargetError::Stride {
            stride: 39,
            needed: 40
        })
    );
    assert_eq!(
        attempt(400, [9, 10], 40, Format::NATIVE),
        Err(TargetError::Mismatch {
            target: [9, 10],
            output: [10, 10]
        })
    );
    assert_eq!(
        attempt(400, [10, 10], 10, Format::Indexed8),
        Err(TargetError::NoPalette(Format::Indexed8))
    );
    assert!(attempt(400, [10, 10], usize::MAX, Format::NATIVE).is_err());
    assert!(
        attempt(
            400,
            [10, 10],
            40,
            Format::Gray {
                bits: 0,
                inverted: false,
                lsb_first: false
            }
        )
        .is_err()
    );
    assert_eq!(bytes, [7; 400]);
    assert_eq!(
        Frame::new(scene)
            .transformer(Palette::minecraft())
            .format(Format::Indexed4)
            .err(),
        Some(TargetError::CodeTooLarge {
            format: Format::Indexed4,
            code: 247
        })
    );
}

#[test]
fn bands_that_could_not_be_sent_are_sent_next_time() {
    let mut scene = Playground::new(5, [60, 50], core_kinds()).scene;
    let mut renderer = Renderer::new();
    renderer.set_orientation(Rotation::Deg90);
    renderer.set_upscale(Upscale::Times(2));
    let mut panel = Framebuffer::new([100, 120], Format::NATIVE).unwrap();
    for (allowed, fails) in [(3, true), (usize::MAX, false)] {
        let mut sent = 0;
        let send = |band: Viewport<'_>| -> Result<(), Box<dyn std::error::Error>> {
            sent += 1;
            (sent <= allowed)
                .then(|| panel.target().copy_from(&band, band.area()))
                .ok_or("the bus is busy".into())
        };
        assert_eq!(
            renderer
                .render_bands(&mut scene, Format::NATIVE, 16, send)
                .is_err(),
            fails
        );
    }
    assert_eq!(renderer.stats().reported, 100 * (120 - 3 * 16));
    assert_eq!(
        panel.viewport().pixels().unwrap(),
        renderer.render_picture(&mut scene).unwrap().pixels()
    );
}
