//! Pixel fonts.

use std::fs;

use repaint::prelude::*;

use crate::screen::{Screen, points};
use crate::{alphas, assert_alike, file, set};

fn source() -> String {
    fs::read_to_string(file("tiny.bdf")).unwrap()
}

fn font(source: impl Into<Vec<u8>>) -> Font {
    Font::from_bytes(source.into()).unwrap()
}

fn tiny(text: &str) -> Text {
    Text::new(text).family("tiny").font_size(7.0)
}

fn plain(text: Text) -> Picture {
    set(&[font(source())], text, [0, 0])
}

fn pattern(picture: &Picture) -> Vec<String> {
    let sign = |alpha| match alpha {
        0 => '.',
        255 => '#',
        _ => '?',
    };
    let signs: Vec<char> = alphas(picture).map(sign).collect();
    signs
        .chunks(picture.size()[0] as usize)
        .map(String::from_iter)
        .collect()
}

#[test]
fn glyphs_have_their_own_pixels_offsets_and_advances() {
    let rows = pattern(&plain(tiny("A\u{301}j \u{200d}\u{10fff0}")));
    #[rustfmt::skip]
    assert_eq!(rows, [
        "..#..........",
        ".#...#...###.",
        "#.#........#.",
        "###..#....#..",
        "#.#..#.......",
        "#.#..#....#..",
        "....#........",
    ]);
}

#[test]
fn a_size_is_rounded_down_to_a_whole_multiple_and_a_scaled_node_stays_crisp() {
    let small = plain(tiny("Aj."));
    let enlarged = |scale: u32| {
        let color = |x, y| {
            small
                .color_at([x, y].map(|at: u32| (at / scale) as i32))
                .unwrap()
        };
        Picture::from_fn(small.size().map(|side| side * scale), color)
    };
    for (size, scale) in [(3.0, 1), (13.9, 1), (14.0, 2), (22.5, 3), (700.0, 100)] {
        assert_alike(&plain(tiny("Aj.").font_size(size)), &enlarged(scale));
    }
    let mut scene = Scene::new([27, 21], Color::TRANSPARENT);
    scene.fonts_mut().add(font(source()));
    scene.add(scene.root(), tiny("Aj.").at([9, 7]).scale(3.0));
    assert_alike(
        &Screen::new(scene).frame.viewport().to_picture(),
        &enlarged(3),
    );
}

#[test]
fn of_a_family_the_size_that_fits_best_is_taken() {
    let larger = source()
        .replace("PIXEL_SIZE 7", "PIXEL_SIZE 10")
        .replace("ASCENT 6", "ASCENT 9");
    let fonts = [font(source()), font(larger)];
    let heights = [5, 9, 10, 15, 20, 21]
        .map(|size| set(&fonts, tiny("A").font_size(size as f32), [0, 0]).size()[1]);
    assert_eq!(heights, [7, 7, 10, 14, 20, 21]);
}

#[test]
fn bold_and_italic_are_made_of_whole_pixels() {
    assert_eq!(
        pattern(&plain(tiny("A").bold()))[1..4],
        [".##.", "####", "####"]
    );
    assert_eq!(
        pattern(&plain(tiny("A").italic()))[1..4],
        ["..#.", "#.#.", "###."]
    );
}

#[test]
fn it_shares_the_fallback_chain_with_outline_fonts() {
    // What the pixel font lacks is smooth, and leaves what follows on whole pixels.
    let rows = pattern(&plain(tiny("wA")));
    assert!(rows[3].contains('?') && rows[3].contains("###"), "{rows:?}");
    let private = font(source().replace("ENCODING 65", "ENCODING 1048576"));
    let rows = pattern(&set(
        &[private],
        Text::new("\u{100000}").font_size(14.0),
        [0, 0],
    ));
    assert!(rows.contains(&"######..".into()), "{rows:?}");
}

#[test]
fn it_wraps_reorders_and_ends_in_its_own_dots() {
    let boxed = |text, size| set(&[font(source())], text, size);
    assert_alike(
        &boxed(tiny("AA AA"), [12, 0]),
        &boxed(tiny("AA\nAA"), [12, 0]),
    );
    assert_alike(
        &boxed(tiny("AAAAAA").ellipsis(), [15, 7]),
        &boxed(tiny("AA..."), [15, 7]),
    );
    assert_alike(&plain(tiny("ר(.")), &plain(tiny("\u{202d}.)ר")));
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let text = source();
    let wide: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let without = |keywords: &[&str]| {
        let kept = |line: &&str| !keywords.iter().any(|keyword| line.starts_with(keyword));
        text.split_inclusive('\n')
            .filter(kept)
            .collect::<String>()
            .into_bytes()
    };
    let variants = [
        wide,
        format!("\u{feff}\n\n{text}\u{1a}").into(),
        text.replace('\n', " \r\n\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t ").trim_end().into(),
        text.to_lowercase().into(),
        text.replace("\nA0\n", "\nA000\n").into(),
        text.replace("A few", "©")
            .chars()
            .map(|character| character as u8)
            .collect(),
        without(&["FAMILY", "PIXEL", "FONT_", "CHARSET"]),
    ];
    for bytes in variants {
        assert_alike(
            &set(&[font(bytes)], tiny("Aj (Ê)"), [0, 0]),
            &plain(tiny("Aj (Ê)")),
        );
    }
}

#[test]
fn older_character_sets_are_mapped_to_unicode() {
    let sets = [
        ("ISO8859", "5", 202, "Ъ"),
        ("KOI8", "R", 202, "й"),
        ("JISX0208.1983", "0", 0x2422, "あ"),
    ];
    for (registry, encoding, code, character) in sets {
        let source = source()
            .replace("\"ISO10646\"", registry)
            .replace("\"1\"", encoding)
            .replace("ENCODING 202", &format!("ENCODING {code}"));
        assert_alike(
            &set(&[font(source)], tiny(character), [0, 0]),
            &plain(tiny("Ê")),
        );
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let (folder, text) = (tempfile::tempdir().unwrap(), source());
    let path = folder.path().join("sign.bdf");
    for (from, to, cause) in [
        (
            "BBX 1 1 0 0",
            "BBX 1 9999 0 0",
            "line 51: BBX: expected 4 whole",
        ),
        (
            "BBX 1 1 0 0",
            "BBX 1 2 0 0",
            "line 54: ENDCHAR: expected 2 rows",
        ),
        ("\nC0\n", "\nCO\n", "CO: expected 2 hexadecimal digits"),
        ("ENCODING 32\n", "", "line 16: STARTCHAR: the glyph needs"),
        ("ENDFONT", "", "cut short"),
        ("STARTFONT", "\u{1}fcp", "pcf2bdf"),
    ] {
        fs::write(&path, text.replace(from, to)).unwrap();
        let error = Font::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("sign.bdf") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
#[ignore = "needs Debian's fonts-spleen and pcf2bdf"]
fn spleen_has_the_pixels_of_its_outline_version() {
    let pcf = "/usr/share/fonts/X11/misc/spleen-8x16.pcf.gz";
    let bdf = std::process::Command::new("pcf2bdf")
        .arg(pcf)
        .output()
        .unwrap()
        .stdout;
    let outlines = Font::load("/usr/share/fonts/opentype/spleen/spleen-8x16.otf").unwrap();
    let [own, expected] = [font(bdf), outlines].map(|font| {
        let text = Text::new(String::from_iter('!'..='~'))
            .family(font.family())
            .line_height(1.0);
        set(&[font], text.antialias(false), [0, 0])
    });
    assert_eq!(own.size(), [94 * 8, 16]);
    assert!(points(own.bounds()).all(|point| own.color_at(point) == expected.color_at(point)));
}
