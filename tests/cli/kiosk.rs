//! Shapes, layout, motion and controls in scene files.

use std::time::Duration;

use repaint::prelude::*;
use repaint::shape::{Arc, Ellipse, Gradient, NineSlice, Polygon, Polyline, RoundedRect, Shadow};
use repaint::transform::{Diffused, Quantizer};
use repaint::ui::file::Document;
use repaint::{Action, Button, Pointer};
use serde_json::{Value, json};

use crate::folder::{Folder, pixels_of};

struct Kiosk {
    document: Document,
    scene: Scene,
    now: Duration,
}

impl Kiosk {
    fn new(folder: &Folder, children: Value) -> Self {
        let text = json!({"size": [400, 300], "children": children}).to_string();
        let (document, scene) = Document::parse(&text, folder.path("")).unwrap();
        let now = Duration::ZERO;
        Self {
            document,
            scene,
            now,
        }
    }

    fn set(&mut self, change: Value) {
        (self.document.update(&mut self.scene, &change.to_string())).unwrap();
    }

    fn bounds(&mut self, id: &str) -> [i32; 4] {
        let node = self.document.node(id).unwrap();
        self.scene.bounds_of(node).unwrap().to_array()
    }

    /// What it reports of this input, and then of a second's rest.
    fn give(&mut self, input: &[Event]) -> Vec<Value> {
        let mut events = self.document.tick(&mut self.scene, self.now, input);
        self.now += Duration::from_secs(1);
        events.extend(self.document.tick(&mut self.scene, self.now, &[]));
        let parse = |event: repaint::ui::file::NamedEvent| event.to_string().parse().unwrap();
        events.into_iter().map(parse).collect()
    }

    /// Each event as its kind and id.
    fn stroke(&mut self, from: [f32; 2], to: [f32; 2]) -> Vec<String> {
        let (down, up) = (
            Action::Press(Button::Primary),
            Action::Release(Button::Primary),
        );
        let input = [(from, down), (to, Action::Move), (to, up)].map(|(position, action)| {
            Event::Pointer(Pointer {
                id: 1,
                position: position.into(),
                action,
            })
        });
        let brief = |event: &Value| format!("{} {}", event["event"], event["id"]).replace('"', "");
        self.give(&input).iter().map(brief).collect()
    }

    fn tap(&mut self, point: [f32; 2]) -> Vec<String> {
        self.stroke(point, point)
    }
}

#[test]
fn shapes_are_those_of_the_library() {
    let folder = Folder::new();
    let (sheet, points) = (folder.picture("sheet.png"), [[5, 40], [20, 5], [50, 30]]);
    let [red, blue, white] = [Color::RED, Color::BLUE, Color::WHITE];
    let mut scene = Scene::new([400, 300], Color::BLACK);
    let root = scene.root();
    let fill = Gradient::linear(90.0, [(0.0, red), (0.5, blue), (1.0, white)]);
    let shadow = Shadow::new(white, 4.0).offset([2, 3]).spread(1.0);
    let rect = RoundedRect::new(fill)
        .radius(9.0)
        .border(2.0, blue)
        .shadow(shadow);
    scene.add(root, rect.at([10, 10]).size([60, 40]));
    let glow = Gradient::radial([0.2, 0.5], 0.5, [(0.0, white), (0.7, red)]);
    let ellipse = Ellipse::new(glow).border(1.0, blue).antialias(false);
    scene.add(root, ellipse.at([90, 10]).size([60, 40]));
    let arc = Arc::new(6.0, red)
        .angles(-90.0, 200.0)
        .track(blue)
        .round_caps(true);
    scene.add(root, arc.value(0.25).at([160, 10]).size([60, 60]));
    scene.add(
        root,
        Polyline::new(points, 3.0, red).area(45.0, blue).at([0, 80]),
    );
    scene.add(
        root,
        Polygon::new(points, red).stroke(2.0, white).at([60, 80]),
    );
    scene.add(
        root,
        NineSlice::new(&sheet, [1, 30, 2, 9])
            .at([0, 150])
            .size([99, 50]),
    );
    let photo = Diffused::new(Image::new(&sheet).fit(Fit::Fill), Quantizer::mono());
    scene.add(root, photo.at([120, 150]).size([50, 50]));

    for boxed in ["rect", "card"] {
        let nodes = json!([
            {"type": boxed, "position": [10, 10], "size": [60, 40], "corner_radius": 9,
                "color": {"angle": 90, "stops": ["red", "blue", "white"]},
                "border": {"width": 2, "color": "blue"},
                "shadow": {"color": "white", "blur": 4, "offset": [2, 3], "spread": 1}},
            {"type": "ellipse", "position": [90, 10], "size": [60, 40], "antialias": false,
                "color": {"center": [0.2, 0.5], "stops": ["white", [0.7, "red"]]},
                "border": {"color": "blue"}},
            {"type": "arc", "position": [160, 10], "size": [60, 60], "thickness": 6, "color": "red",
                "angles": [-90, 200], "track": "blue", "round_caps": true, "value": 0.25},
            {"type": "line", "position": [0, 80], "points": points, "thickness": 3, "color": "red",
                "area": {"baseline": 45, "color": "blue"}},
            {"type": "polygon", "position": [60, 80], "points": points, "color": "red",
                "border": {"width": 2, "color": "white"}},
            {"type": "nine_slice", "position": [0, 150], "size": [99, 50], "source": "sheet.png",
                "insets": [1, 30, 2, 9]},
            {"type": "diffused", "position": [120, 150], "size": [50, 50], "source": "sheet.png",
                "fit": "fill", "colors": "mono"},
        ]);
        let expected = repaint::Renderer::new().render_picture(&mut scene).unwrap();
        let shown = repaint::Renderer::new().render_picture(&mut Kiosk::new(&folder, nodes).scene);
        assert!(shown.unwrap().pixels() == expected.pixels(), "{boxed}");
    }
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_icon_takes_its_size_and_colour() {
    let folder = Folder::new();
    let square = r#"<rect width="1" height="1"/>"#;
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">{square}</svg>"#);
    folder.write("a.svg", svg);
    let [icon, plain] = [
        json!([{"type": "svg", "source": "a.svg", "size": [20, 20], "color": "red"}]),
        json!([{"type": "color", "size": [20, 20], "color": "red"}]),
    ]
    .map(|nodes| pixels_of(Kiosk::new(&folder, nodes).scene));
    assert!(icon == plain);
}

#[test]
fn a_palette_file_is_the_same_as_its_colours() {
    let folder = Folder::new();
    folder.write("inks.hex", "000000\nffff00\n");
    let [file, list, other] = [
        json!("palette:inks.hex"),
        json!(["black", "yellow"]),
        json!("minecraft"),
    ]
    .map(|colors| json!([{"type": "diffused", "source": "sheet.png", "colors": colors}]))
    .map(|nodes| pixels_of(Kiosk::new(&folder, nodes).scene));
    assert!(file == list && file != other);
}

#[test]
fn layout_follows_updates() {
    let cell = |id| json!({"id": id, "type": "rect", "height": 20});
    let row = json!({"id": "row", "type": "compound", "anchor": "bottom", "width": "50%",
        "layout": {"columns": [40, "1fr"], "gap": 10, "padding": [5, 2]},
        "children": [cell("a"), cell("b")]});
    let mut kiosk = Kiosk::new(&Folder::new(), json!([row]));
    assert_eq!(kiosk.bounds("b"), [155, 278, 140, 20]);
    kiosk.set(json!({"add": cell("c"), "before": "a"}));
    assert_eq!(kiosk.bounds("b"), [105, 278, 40, 20]);
    kiosk.set(json!([{"set": "row", "layout": "row"}, {"set": "b", "grow": 1, "margin": [8, 0]}]));
    assert_eq!(kiosk.bounds("b"), [108, 280, 184, 20]);
}

#[test]
fn a_tap_is_reported_only_if_it_ends_on_the_node_and_is_no_scroll() {
    let item = |id| json!({"id": id, "type": "rect", "height": 80});
    let mut kiosk = Kiosk::new(
        &Folder::new(),
        json!([
            {"id": "lone", "type": "rect", "position": [200, 0], "size": [50, 50]},
            {"id": "list", "type": "list", "size": [100, 100], "layout": "column", "momentum": false,
                "children": [item("a"), item("b")]},
        ]),
    );
    assert_eq!(kiosk.tap([210.0, 10.0]), ["tap lone"]);
    assert!(kiosk.stroke([210.0, 10.0], [300.0, 10.0]).is_empty());
    assert_eq!(kiosk.tap([10.0, 50.0]), ["tap a"]);
    assert!(kiosk.stroke([10.0, 90.0], [10.0, 40.0]).is_empty());
    assert_eq!(kiosk.tap([10.0, 50.0]), ["tap b"]);
    kiosk.set(json!([{"set": "lone", "listen": ["press"]}, {"set": "list", "listen": ["scroll"]}]));
    assert_eq!(
        kiosk.tap([210.0, 10.0]),
        ["press lone", "release lone", "tap lone"]
    );
    assert_eq!(kiosk.stroke([10.0, 40.0], [10.0, 90.0]), ["scroll list"]);
    let key = kiosk.give(&[Event::Key {
        key: Key::F(2),
        pressed: true,
    }]);
    assert_eq!(
        key,
        [json!({"event": "key", "id": "root", "key": "F2", "pressed": true})]
    );
}

#[test]
fn a_press_passes_to_the_node_that_replaces_its_own() {
    let inner = |kind: &str, text: &str| json!([{"type": kind, "text": text}]);
    let rows: [&dyn Fn(&str) -> Value; 3] = [
        &|text| json!({"id": "row", "type": "button", "text": text}),
        &|text| json!({"id": "row", "type": "compound", "children": inner("button", text)}),
        &|text| json!({"id": "row", "type": "compound", "children": inner("text", text)}),
    ];
    let finger = |action| [Event::pointer(1, Vec2::splat(12.0), action)];
    for row in rows {
        let list = |text| json!([{"id": "list", "type": "compound", "children": [row(text)]}]);
        let [mut kiosk, mut still] =
            ["2 min", "1 min"].map(|text| Kiosk::new(&Folder::new(), list(text)));
        for each in [&mut kiosk, &mut still] {
            each.give(&finger(Action::Press(Button::Primary)));
        }
        kiosk.set(json!({"set": "list", "children": [row("1 min")]}));
        kiosk.give(&[]);
        let [own, other] = [&mut kiosk, &mut still]
            .map(|each| Renderer::new().render_picture(&mut each.scene).unwrap());
        assert!(own.pixels() == other.pixels(), "it does not look pressed");
        let events = kiosk.give(&finger(Action::Release(Button::Primary)));
        assert_eq!(
            events,
            [json!({"event": "tap", "id": "row", "x": 12, "y": 12})]
        );

        kiosk.give(&finger(Action::Press(Button::Primary)));
        kiosk.set(json!({"set": "list", "children": [{"id": "other", "type": "button", "text": "1 min"}]}));
        assert!(
            kiosk
                .give(&finger(Action::Release(Button::Primary)))
                .is_empty()
        );
    }
}

#[test]
fn a_button_turns_the_page_a_field_takes_text_and_idleness_goes_home() {
    let form =
        json!({"id": "form", "type": "compound", "children": [{"id": "name", "type": "field"}]});
    let go = json!({"id": "go", "type": "button", "text": "Go", "page": "form", "enabled": false});
    let pages = json!({"id": "pages", "type": "pages", "timeout": 5, "children": [go, form]});
    let mut kiosk = Kiosk::new(&Folder::new(), json!([pages]));
    assert!(kiosk.tap([20.0, 20.0]).is_empty());
    kiosk.set(json!([{"set": "go", "enabled": true, "children": []},
        {"remove": "form"}, {"add": form, "to": "pages"}]));
    assert_eq!(kiosk.tap([20.0, 20.0]), ["tap go", "page form"]);
    kiosk.set(json!({"set": "name", "text": "A", "focus": true}));
    let typed = kiosk.give(&[
        Event::Text('"'),
        Event::Key {
            key: Key::Enter,
            pressed: true,
        },
    ]);
    assert!(
        typed.contains(&json!({"event": "submit", "id": "name", "text": "A\""})),
        "{typed:?}"
    );
    let later: Vec<_> = (0..6).flat_map(|_| kiosk.give(&[])).collect();
    let emptied = json!({"event": "change", "id": "name", "text": ""});
    assert_eq!(
        later,
        [emptied, json!({"event": "page", "id": "go", "idle": true})]
    );
    assert_eq!(kiosk.document.next_deadline(), None);
}

#[test]
fn render_moves_tweens_sprites_and_marquees_by_its_frame_rate() {
    let folder = Folder::new();
    let wide = json!({"type": "color", "color": "white", "position": [50, 0], "size": [200, 1]});
    let scene = json!({"size": [100, 50], "children": [
        {"id": "dot", "type": "color", "color": "blue", "position": [0, 40], "size": [1, 1]},
        {"type": "image", "source": "sheet.png", "sprite": {"size": 32, "fps": 5}},
        {"type": "marquee", "position": [0, 45], "size": [100, 1], "speed": 100, "pause": 0,
            "children": [wide]},
    ]});
    folder.write("scene.json", scene.to_string());
    let tween = json!({"to": {"position": [80, 40]}, "duration": 0.4, "easing": "linear"});
    folder.write(
        "move.jsonl",
        json!({"set": "dot", "tween": tween}).to_string(),
    );
    folder.succeed("render scene.json --updates move.jsonl --fps 10 --seconds 0.5 --frames f");
    assert_eq!(std::fs::read_dir(folder.path("f")).unwrap().count(), 6);
    for (frame, dot) in (0..).zip([0, 0, 20, 40, 60, 80]) {
        let shown = folder.picture(&format!("f/{frame:05}.png"));
        let first = |y, color| (0..100).find(|&x| shown.color_at([x, y]) == Some(color));
        assert_eq!(first(40, Color::BLUE), Some(dot));
        assert_eq!(first(45, Color::WHITE), Some(50 - 10 * frame));
        assert_eq!(
            first(5, Color::RED).is_some(),
            frame / 2 % 2 == 0,
            "{frame}"
        );
    }
}

#[test]
fn an_animated_file_plays_until_it_is_paused() {
    use image::codecs::gif::{GifEncoder, Repeat};
    let folder = Folder::new();
    let mut encoder = GifEncoder::new(std::fs::File::create(folder.path("a.gif")).unwrap());
    encoder.set_repeat(Repeat::Infinite).unwrap();
    for rgba in [[255, 0, 0, 255], [0, 0, 255, 255]] {
        let pixels = image::RgbaImage::from_pixel(1, 1, rgba.into());
        let delay = image::Delay::from_numer_denom_ms(100, 1);
        (encoder.encode_frame(image::Frame::from_parts(pixels, 0, 0, delay))).unwrap();
    }
    drop(encoder);
    let gif = json!({"id": "gif", "type": "image", "source": "a.gif"});
    folder.write(
        "scene.json",
        json!({"size": [1, 1], "children": [gif]}).to_string(),
    );
    folder.write(
        "u.jsonl",
        "[]\n[]\n[]\n{\"set\": \"gif\", \"playing\": false}\n[]\n[]",
    );
    folder.succeed("render scene.json --updates u.jsonl --fps 10 --frames f");
    let is_red = |n| folder.picture(&format!("f/{n:05}.png")).color_at([0, 0]) == Some(Color::RED);
    assert_eq!((0..7).filter(|&n| is_red(n)).collect::<Vec<_>>(), [0, 2]);
}
