//! SVG icons.

use std::fs;

use repaint::prelude::*;
use repaint::shape::{Icon, Svg};

use crate::screen::Screen;
use crate::{alphas, drawn};

fn document(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">{body}</svg>"#)
}

fn disc() -> Svg {
    Svg::decode(document(r#"<circle cx="5" cy="5" r="5" fill="red"/>"#)).unwrap()
}

#[test]
fn an_icon_fits_its_node_takes_a_colour_and_is_hit_where_it_draws() {
    let mut scene = Scene::new([40, 40], Color::BLACK);
    let icon = scene.add(scene.root(), Icon::new(&disc()));
    assert_eq!(scene.size_of(icon), Some([20, 10]));
    scene.edit(icon).set_size([40, 40]);
    let hits = [[10, 20], [1, 11], [30, 20], [10, 5]].map(|at| scene.hit_test(at).is_some());
    assert_eq!(hits, [true, false, false, false]);
    let mut screen = Screen::new(scene);
    let column = [9, 12, 27, 30].map(|y| screen.color_at([10, y]));
    assert_eq!(column, [Color::BLACK, Color::RED, Color::RED, Color::BLACK]);
    screen.step(|scene| scene.edit(icon).set_color(Color::BLUE));
    assert_eq!(screen.color_at([10, 20]), Color::BLUE);
}

#[test]
fn it_is_as_sharp_scaled_as_sized_and_can_have_hard_edges() {
    let icon = Icon::new(&disc());
    let sized = drawn([600, 300], icon.clone().size([600, 300]));
    let scaled = drawn([600, 300], Icon::new(&disc()).at([290, 145]).scale(30.0));
    assert!(sized.pixels() == scaled.pixels());
    let is_soft = |alpha| (1..255).contains(&alpha);
    assert!((500..1500).contains(&alphas(&sized).filter(|&alpha| is_soft(alpha)).count()));
    let hard = drawn([60, 30], icon.antialias(false).size([60, 30]));
    assert!(!alphas(&hard).any(is_soft) && hard.has_color_within(hard.bounds()));
}

#[test]
fn an_icon_millions_of_pixels_wide_draws_the_part_that_shows() {
    let icon = Icon::new(&disc())
        .at([-1_000_000; 2])
        .size([4_000_000, 2_000_000]);
    assert!(drawn([50, 50], icon).pixels() == [Color::RED.to_pixel(); 2500]);
}

#[test]
fn it_reads_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (other, own) = (
        folder.path().join("other.svg"),
        folder.path().join("own.svg"),
    );
    let square = r#"<rect id="square" width="20" height="10"/>"#;
    fs::write(&other, document(square)).unwrap();
    let path = other.display();
    for body in [
        format!(r#"<image href="{path}" width="20" height="10"/>"#),
        format!(r#"<use href="{path}#square"/><image href="other.svg" width="20" height="10"/>"#),
        format!(
            r#"<filter id="f"><feImage href="{path}"/></filter><rect width="20" height="10" filter="url(#f)"/>"#
        ),
    ] {
        fs::write(&own, document(&body)).unwrap();
        let picture = drawn([20, 10], Icon::new(&Svg::load(&own).unwrap()));
        assert!(!picture.has_color_within(picture.bounds()), "{body}");
    }
    let entity = format!(
        r#"<!DOCTYPE svg [<!ENTITY e SYSTEM "{path}">]>{}"#,
        document("&e;")
    );
    assert!(Svg::decode(entity).is_err());
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let text = format!(
        "\r\n<?xml version=\"1.0\"?>\r\n<!-- é -->{}",
        document(r#"<circle r="9"/>"#)
    );
    let wide = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin = text.chars().map(|character| character as u8).collect();
    let draw = |bytes: Vec<u8>| drawn([20, 10], Icon::new(&Svg::decode(bytes).unwrap()));
    let expected = draw(document(r#"<circle r="9"/>"#).into());
    for bytes in [format!("\u{feff}{text}").into(), wide, latin] {
        assert!(draw(bytes).pixels() == expected.pixels());
    }
}

#[test]
fn errors_name_the_file_the_place_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("logo.svg");
    for (text, cause) in [
        (document("\n<g></a>"), "2:4"),
        (document("\n\n<pattern/>"), "<pattern> at 3:1"),
        (
            document(&"<g a='/>'><!-- </g> -->".repeat(100_000)),
            "64 deep",
        ),
        (document(&" ".repeat(Svg::MAX_BYTES)), "4194304 bytes"),
        (
            document(r#"<path d="M0 0A5 3e38 0 0 1 9 9"/>"#),
            "1:67 has over ten",
        ),
        ("<html/>".into(), "not a usable SVG"),
    ] {
        fs::write(&path, text).unwrap();
        let error = Svg::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("logo.svg") && error.contains(cause),
            "{error}"
        );
    }
    assert!(Svg::decode(document(&"<g><path/></g>".repeat(1000))).is_ok());
}
