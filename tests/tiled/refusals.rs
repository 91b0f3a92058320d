//! Bad maps get an error that names the file, the place and the cause.

use fastrand::Rng;
use repaint::prelude::*;

use crate::folder::{Folder, TILESET, draw, layer, showcase};
use crate::reading::packed;

#[track_caller]
fn assert_refused(folder: &Folder, expected: &str) {
    let message = folder.try_load().unwrap_err().to_string();
    assert!(
        message.starts_with(expected),
        "{message:?} is not {expected:?}"
    );
}

#[test]
fn each_fault_is_named() {
    let cases = [
        (
            "orthogonal",
            "isometric",
            "map.tmx: isometric maps are not supported",
        ),
        (
            r#"name="ground""#,
            r#"name="a" mode="multiply""#,
            r#"map.tmx: layer "a": the blend mode "multiply""#,
        ),
        (
            "1,2,3,4,5,6",
            "1,2,3",
            "map.tmx:4: 3 tiles do not fill 3x2 cells",
        ),
        (
            "1,2,3,4,5,6",
            "1,2,3,4,5,6,7",
            "map.tmx:4: there are more tiles",
        ),
        ("5,6", "five,6", r#"map.tmx:4: "five" is not a tile number"#),
        (
            "5,6",
            "9,6",
            r#"map.tmx: layer "ground": column 1, row 1: tileset "sheet": it has no tile 8"#,
        ),
        (
            r#"firstgid="1""#,
            r#"firstgid="2""#,
            r#"map.tmx: layer "ground": column 0, row 0: no tileset has tile 1"#,
        ),
        ("csv", "hex", r#"map.tmx:4: tile data with encoding "hex""#),
        (
            r#"name="ground""#,
            r#"opacity="half""#,
            "map.tmx:4: Error parsing optional attribute 'opacity'",
        ),
        (
            r#"name="ground""#,
            r#"offsetx="NaN""#,
            r#"map.tmx: layer "": its offset must be within"#,
        ),
        (
            "sheet.png",
            "gone.png",
            r#"map.tmx: layer "ground": column 0, row 0: tileset "sheet": gone.png: "#,
        ),
        (
            r#"source="sheet.png""#,
            r#"format="png""#,
            "map.tmx:3: pictures within the file",
        ),
        (
            r#"name="sheet""#,
            r#"source="gone.tsx"/><tileset firstgid="9""#,
            "map.tmx:2: gone.tsx: ",
        ),
        ("</map>", "", "map.tmx:4: the file is cut short"),
        ("<map", "{<map", "map.tmx: JSON is not supported"),
        (
            r#"tilewidth="4" tileheight="4" >"#,
            r#"tilewidth="0" tileheight="4">"#,
            "map.tmx: tiles of 0x4 pixels",
        ),
        (
            r#"<layer width="3" height="2""#,
            r#"<layer width="99999" height="99999""#,
            "map.tmx:4: the tile layers have more than",
        ),
        (
            "<image ",
            r#"<tileoffset x="9000" y="0"/><image "#,
            r#"map.tmx: layer "ground": a tile reaches"#,
        ),
    ];
    for (old, new, expected) in cases {
        let body = format!("{TILESET}\n{}", layer(r#"name="ground""#, "1,2,3,4,5,6"));
        assert_refused(&Folder::new("", &body).replacing(old, new), expected);
    }
}

#[test]
fn a_fault_in_another_file_names_that_file() {
    let tileset = "<tileset tilewidth='4' tileheight='4'>\n\n<tile id='x'/></tileset>";
    assert_refused(
        &showcase().with("sets/tall.tsx", tileset),
        "sets/tall.tsx:3: ",
    );
    let missing = repaint::tiled::Map::load("no/such.tmx").unwrap_err();
    assert!(missing.to_string().starts_with("no/such.tmx: "));
}

#[test]
fn data_is_not_inflated_past_the_layers_size() {
    for compression in ["zlib", "gzip", "zstd"] {
        // With its end cut off, the stream gives another error to whatever reads that far.
        let data = packed(compression, &vec![0; 1 << 22]);
        let data = &data[..data.len() - 8];
        let body = format!(
            r#"<layer width="3" height="2"><data encoding="base64" compression="{compression}">{data}</data></layer>"#
        );
        assert_refused(&Folder::new("", &body), "map.tmx:2: there are more tiles");
    }
}

#[test]
fn what_would_exhaust_the_memory_or_the_stack_is_refused() {
    let deep = "<group>".repeat(100_000) + &"</group>".repeat(100_000);
    assert_refused(
        &Folder::new("", &deep),
        "map.tmx:2: elements nest more than",
    );

    let user = r#"<objectgroup><object template="a.tx"/></objectgroup>"#;
    let circle = Folder::new("", user).with(
        "a.tx",
        r#"<template><object template="x/../a.tx"/></template>"#,
    );
    assert_refused(
        &circle,
        "a.tx:1: templates and tilesets refer to one another",
    );

    let large = format!(
        "<template><object/><!--{}--></template>",
        " ".repeat(1 << 20)
    );
    assert_refused(
        &Folder::new("", &user.repeat(200)).with("a.tx", large),
        "a.tx: the map's files come to",
    );

    let chunk = |at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">0</chunk>"#);
    let far = format!(
        r#"<layer width="1" height="1"><data encoding="csv">{}{}</data></layer>"#,
        chunk(0),
        chunk(99_999)
    );
    assert_refused(
        &Folder::new(r#"infinite="1""#, &far),
        r#"map.tmx: layer "": the tile layers have more"#,
    );

    let counted = showcase().replacing(r#"tilecount="8""#, r#"tilecount="4000000000""#);
    assert!(counted.try_load().is_ok());
}

#[test]
fn damaged_maps_load_and_draw_or_give_an_error() {
    let words = [
        "0",
        "-1",
        "2147483647",
        "-2147483648",
        "4294967295",
        "16384",
        "16777216",
        "1e30",
        "",
        "é",
        "<",
        "\"",
    ];
    let (text, mut rng) = (showcase().text(), Rng::with_seed(7));
    let (mut folder, mut loaded) = (showcase(), 0);
    for _ in 0..3000 {
        let mut pieces: Vec<&str> = text.split('"').collect();
        for _ in 0..rng.u8(1..3) {
            let index = rng.usize(..pieces.len() / 2) * 2 + usize::from(rng.u8(..8) > 0);
            pieces[index] = words[rng.usize(..words.len())];
        }
        folder = folder.with("map.tmx", pieces.join("\""));
        if let Ok(map) = folder.try_load() {
            draw(&map, Rect::new(-4, -4, 20, 16));
            loaded += 1;
        }
    }
    assert!((300..2700).contains(&loaded), "{loaded}");
}

#[test]
fn a_template_whose_tiles_would_be_miscounted_is_refused() {
    let template =
        r#"<template><tileset firstgid="3" source="b.tsx"/><object gid="3"/></template>"#;
    let folder = Folder::new(
        "",
        r#"<objectgroup><object template="a.tx"/></objectgroup>"#,
    );
    assert_refused(
        &folder.with("a.tx", template),
        "a.tx:1: a template's tileset needs",
    );
}
