//! What a loaded map holds.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use repaint::prelude::*;
use repaint::tiled::{Map, Shape, Value};

use crate::folder::{Folder, TILESET, draw, layer, showcase};

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let packed = match compression {
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(bytes).unwrap();
            encoder.finish().unwrap()
        }
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(bytes).unwrap();
            encoder.finish().unwrap()
        }
        "zstd" => zstd::encode_all(bytes, 1).unwrap(),
        _ => bytes.to_vec(),
    };
    BASE64_STANDARD.encode(packed)
}

fn ids(map: &Map) -> Vec<([i32; 2], u32)> {
    let cells = map.layers[0].tiles().unwrap().iter();
    cells
        .map(|(cell, tile)| (cell, map.kind(tile).unwrap().id))
        .collect()
}

#[test]
fn every_encoding_gives_the_same_tiles_in_finite_and_infinite_maps() {
    let bytes = [3u32, 0, 8, 0, 1, 0].map(u32::to_le_bytes).concat();
    let elements = r#"<tile gid="3"/><tile/><tile gid="8"/><tile/><tile gid="1"/><tile gid="0"/>"#;
    let mut forms = vec![
        (String::new(), elements.to_string()),
        (r#"encoding="csv""#.into(), "\n3,0,8,\n0,1,0\n".into()),
    ];
    forms.extend(["", "zlib", "gzip", "zstd"].map(|name| {
        (
            format!(r#"encoding="base64" compression="{name}""#),
            packed(name, &bytes),
        )
    }));
    for (form, data) in forms {
        let body = |data: &str| {
            format!(r#"{TILESET}<layer width="3" height="2"><data {form}>{data}</data></layer>"#)
        };
        let finite = Folder::new("", &body(&data)).load();
        assert_eq!(
            ids(&finite),
            [([0, 0], 2), ([2, 0], 7), ([1, 1], 0)],
            "{form}"
        );

        let chunk = format!(r#"<chunk x="-5" y="-1" width="3" height="2">{data}</chunk>"#);
        let infinite = Folder::new(r#"infinite="1""#, &body(&chunk)).load();
        assert_eq!(
            ids(&infinite),
            [([-5, -1], 2), ([-3, -1], 7), ([-4, 0], 0)],
            "{form}"
        );
        assert_eq!(infinite.bounds(), Rect::new(-20, -4, 12, 8));
    }
}

#[test]
fn groups_pass_their_settings_down() {
    let inner = layer(
        r##"name="in" offsetx="1" opacity="0.5" parallaxx="0.5" tintcolor="#ff80ff""##,
        "0,0,0,0,0,0",
    );
    let body = format!(
        r##"<group name="a" offsetx="2" offsety="3" opacity="0.5" parallaxx="0.5" tintcolor="#4080ff">
        <group name="b" visible="0">{inner}</group></group>"##
    );
    let map = Folder::new("", &body).load();
    let layer = map.layer("in").unwrap();
    assert_eq!((layer.group, map.layers[1].group), (Some(1), Some(0)));
    assert_eq!((layer.visible, layer.opacity), (false, 0.25));
    assert_eq!(
        (layer.offset, layer.parallax),
        (Vec2::new(3.0, 3.0), Vec2::new(0.25, 1.0))
    );
    assert_eq!(layer.tint, Color::hex(0x4040ff));
}

#[test]
fn objects_take_after_their_templates_and_tiles() {
    let body = r#"<objectgroup offsetx="100" draworder="index">
        <object id="4" template="things/coin.tx" x="8" y="12"><properties>
          <property name="worth" type="int" value="5"/><property name="glow" type="color" value=""/>
          <property name="note">two
lines</property></properties></object>
        <object id="5" class="path" x="1" y="2" rotation="90"><polyline points="0,0 3,0"/></object>
        </objectgroup>"#;
    let template = r#"<template><tileset firstgid="1" source="../coins.tsx"/><object name="gold" gid="2"/></template>"#;
    let tileset = r#"<tileset name="coins" tilewidth="4" tileheight="4"><image source="sheet.png"/>
        <tile id="1" type="coin"><properties><property name="worth" type="int" value="1"/>
        <property name="shiny" type="bool" value="true"/></properties>
        <objectgroup><object x="1" y="1" width="2" height="2"><ellipse/></object></objectgroup></tile></tileset>"#;
    let map = Folder::new("", body)
        .with("things/coin.tx", template)
        .with("coins.tsx", tileset)
        .load();
    let [coin, path] = map.layers[0].objects() else {
        panic!("two objects")
    };

    assert_eq!((coin.id, &*coin.name, &*coin.class), (4, "gold", "coin"));
    assert_eq!(
        (coin.position, coin.size),
        (Vec2::new(108.0, 8.0), Vec2::splat(4.0))
    );
    assert_eq!(coin.properties.get("worth"), Some(&Value::Int(5)));
    assert_eq!(coin.properties.bool("shiny"), Some(true));
    assert_eq!(coin.properties.color("glow"), Some(Color::TRANSPARENT));
    assert_eq!(coin.properties.text("note"), Some("two\nlines"));
    assert_eq!(coin.properties.iter().count(), 4);
    let Shape::Tile(tile) = coin.shape else {
        panic!("a tile")
    };
    let kind = map.kind(tile).unwrap();
    assert_eq!(map.tilesets[kind.tileset].name, "coins");
    assert_eq!(kind.collision[0].shape, Shape::Ellipse);

    assert_eq!(path.class, "path");
    assert_eq!(
        path.shape,
        Shape::Polyline(vec![Vec2::ZERO, Vec2::new(3.0, 0.0)])
    );
    assert_eq!(path.to_map(Vec2::new(3.0, 0.0)), Vec2::new(101.0, 5.0));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let note = "<properties><property name=\"note\">é\nb</property></properties></map>";
    let folder = || showcase().replacing("</map>", note);
    let (text, clean) = (folder().text(), folder().load());
    let marked = format!("\u{feff}{text}");
    let saved = [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r\n").into_bytes(),
        format!("\n\n<!-- notes -->\n{text}\n\n").into_bytes(),
    ];
    for bytes in saved {
        let map = folder().with("map.tmx", bytes).load();
        assert_eq!(map.properties.text("note"), Some("é\nb"));
        assert_eq!(
            draw(&map, map.bounds()).pixels(),
            draw(&clean, clean.bounds()).pixels()
        );
    }
}

#[test]
fn an_image_layer_may_have_no_picture() {
    let map = Folder::new(
        "",
        r#"<imagelayer/><imagelayer><image source=""/></imagelayer>"#,
    )
    .load();
    assert_eq!(map.layers.len(), 2);
    assert!(!draw(&map, map.bounds()).has_color_within(map.bounds()));
}

#[test]
fn what_older_versions_of_tiled_wrote_is_read_as_tiled_reads_it() {
    let brushes = r#"<wangsets><wangset name="a" tile="-1"><wangcornercolor name="" color="red" tile="-1"/>
        <wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets></tileset>"#;
    let body = format!(
        r#"{TILESET}<imagelayer x="3" y="-2"><image source="sheet.png"/></imagelayer>
        <objectgroup><object template="a.tx" class="gem"><properties>
        <property name="count" type="int"/><property name="lit" type="bool"/></properties></object></objectgroup>"#
    );
    let folder = Folder::new("", &body).replacing("</tileset>", brushes);
    let map = folder
        .with("a.tx", r#"<template><object class="coin"/></template>"#)
        .load();
    assert_eq!(map.layers[0].offset, Vec2::new(3.0, -2.0));
    let object = map.objects().next().unwrap();
    assert_eq!(object.class, "gem");
    assert_eq!(object.properties.number("count"), Some(0.0));
    assert_eq!(object.properties.bool("lit"), Some(false));
}
