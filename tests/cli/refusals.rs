//! What is said of a wrong scene file.

use repaint::limits::{MAX_DEPTH, MAX_TEXT_BYTES};
use repaint::ui::file::{Document, Lines, MAX_LINE_BYTES};

use crate::folder::Folder;

fn refusal(folder: &Folder, text: &str) -> String {
    let error = Document::parse(text, folder.path("")).expect_err(text);
    error.to_string()
}

#[test]
fn an_error_names_the_file_line_column_keys_and_cause() {
    let folder = Folder::new();
    let text = "{\"size\": [9, 9], /* two\nlines */ \"children\": [{\"type\": \"empty\"},\n \
                {\"type\": \"text\", \"text\": \"é\", \"colour\": \"red\"}]}";
    folder.write("bad.json", text);
    assert_eq!(
        folder.run("check bad.json").errors,
        "error: bad.json:3:32: children[1].colour: \
         unknown key \"colour\"; did you mean \"color\"?\n"
    );
}

#[test]
fn a_wrong_node_is_refused_with_its_key_and_cause() {
    let folder = Folder::new();
    folder.write("cut.png", &folder.read("sheet.png")[..60]);
    // Each line is a node, then the path within it and the start or a part of the cause.
    let cases = r#"
        {"id": "a"} | : a node needs a "type"
        {"type": "txet"} | .type: unknown type "txet"; did you mean "text"?
        {"type": 3} | .type: invalid type: integer `3`, expected a string
        {"type": "color"} | : type color needs the key "color"
        {"type": "color", "color": "blurple"} | .color: "blurple" is not a colour
        {"type": "color", "color": "red", "text": "a"} | .text: "text" is not a key of type color
        {"type": "rect", "color": null} | .color: invalid type: null, expected a string in quotes
        {"type": "text", "color": {"stops": ["red", "tan"]}} | .color: type text takes one colour
        {"type": "rect", "color": {"stops": ["red", "tin"]}} | .color.stops[1]: "tin" is not a
        {"type": "rect", "border": {"widht": 1}} | .border.widht: unknown key "widht"; did you mean
        {"type": "rect", "width": "wide"} | .width: "wide" is not a length
        {"type": "rect", "tween": {"to": {"value": 1}}} | .tween: type rect has no "value" to tween
        {"type": "button", "page": "x"} | .page: unknown id "x"
        {"type": "button", "page": "root"} | .page: "root" is not a child of a pages node
        {"type": "svg", "source": "sheet.png"} | .source: type svg takes an .svg file
        {"type": "image", "source": "sheet.png", "sprite": {"size": 99}} | .sprite:
        {"type": "empty", "children": []} | .children: type empty cannot have children
        {"type": "empty", "background": "red"} | .background: "background" is not a key of
        {"type": "empty", "z": 1, "z": 2} | .z: this key is given twice
        {"type": "empty", "z": 1.5} | .z: 1.5 is not a whole number
        {"type": "empty", "id": "root"} | .id: duplicate id "root"
        {"type": "empty", "opacity": 2} | .opacity: 2 is not a number from 0 to 1
        {"type": "empty", "position": [1]} | .position: this needs 2 values, not 1
        {"type": "empty", "position": [1, 2, 3]} | .position: this needs 2 values, not 3
        {"type": "empty", "position": [0, 1e30]} | .position[1]: 1e30 is not a number from
        {"type": "empty", "position": [0, 1e999]} | .position[1]: this is not valid JSON
        {"type": "empty", "position": [0, NaN]} | .position[1]: this is not valid JSON
        {"type": "empty", "size": [-1, 1]} | .size[0]: -1 is not a number from 0
        {"type": "empty", "size": "big"} | .size: invalid type: string "big", expected an array
        {"type": "empty", "scale": 5000} | .scale: 5000 is not a number from -4096
        {"type": "empty", "style": "x"} | .style: unknown style "x"
        {"type": "empty", "z": 1 / 2} | .z: this is not valid JSON
        {"type": "text", "font_size": 9999} | .font_size: 9999 is not a number from 0 to 2048
        {"type": "text", "font_family": "DejaVu"} | .font_family: unknown font family "DejaVu"
        {"type": "image", "source": "none.png"} | none.png: No such file
        {"type": "image", "source": "cut.png"} | cut.png: not a readable
        {"type": "image", "source": "."} | this is not a file
        {"type": "tile_map", "tiles": [[1], []]} | .tiles: row 1 has 0 tiles
        7 | : invalid type: integer `7`, expected a node"#;
    for (node, expected) in cases.lines().filter_map(|line| line.split_once(" | ")) {
        let text = format!(r#"{{"size": [9, 9], "children": [{node}]}}"#);
        let message = refusal(&folder, &text);
        let place = if expected.starts_with(['.', ':']) {
            "children[0]"
        } else {
            ""
        };
        assert!(message.contains(&format!("{place}{expected}")), "{message}");
    }
}

#[test]
fn a_wrong_scene_is_refused() {
    let folder = Folder::new();
    let cases = r#"
        /* nothing */ | no JSON
        [] | expected a scene
        {} | needs a "size"
        {"size": [9, 9] | cut short
        {"size": [9, 9]} {} | 1:26: this is not valid JSON
        {"size": [0, 9]} | size: 0x9 is not a usable size
        {"size": [16384, 16384]} | not a usable size
        {"size": [9.5, 9]} | whole numbers
        {"size": [9, 9], "version": 2} | version: this file is of version 2
        {"size": [9, 9], "fonts": ["sheet.png"]} | sheet.png: not a readable font
        {"size": [9, 9], "styles": {"a": {"zz": 1}}} | styles.a.zz: unknown key"#;
    for (text, expected) in cases.lines().filter_map(|line| line.split_once(" | ")) {
        let message = refusal(&folder, text);
        assert!(message.contains(expected), "{message}");
    }
    let long = "a".repeat(MAX_TEXT_BYTES + 1);
    for key in ["text", "color", "position", "source", &long] {
        let text = format!(r#"{{"children": [{{"{key}": "{long}"}}]}}"#);
        assert!(refusal(&folder, &text).len() < 400);
    }
}

#[test]
fn nesting_loads_up_to_the_limit_and_is_refused_beyond() {
    let nested = |depth| {
        let open = r#"{"type": "compound", "children": ["#.repeat(depth);
        let close = "]}".repeat(depth);
        format!(r#"{{"size": [9, 9], "children": [{open}{{"type": "empty"}}{close}]}}"#)
    };
    let (_, scene) = Document::parse(&nested(MAX_DEPTH), "").unwrap();
    assert_eq!(scene.len(), MAX_DEPTH + 1);
    for depth in [MAX_DEPTH + 1, 100_000] {
        let error = Document::parse(&nested(depth), "").unwrap_err().to_string();
        assert!(error.contains("nest at most 256") && error.len() < 300);
    }
    for key in ["size", "scale", "tiles", "fonts", "styles", "children"] {
        let text = format!(r#"{{"{key}": {}"#, "[".repeat(1_000_000));
        assert!(Document::parse(&text, "").is_err());
    }
}

#[test]
fn an_overlong_line_is_refused_and_the_next_is_read() {
    let text = format!("{}\n[]", " ".repeat(MAX_LINE_BYTES + 1));
    let lines: Vec<_> = Lines::new(text.as_bytes()).collect();
    assert!(matches!(&lines[..], [Err(_), Ok(line)] if line.number == 2 && line.text == "[]"));
}
