//! Draws the pictures of `docs/drawing.md` and `docs/text.md`.
//!
//! `cargo run --example doc_pictures --features svg -- docs/images`

use std::error::Error;
use std::path::PathBuf;

use repaint::prelude::*;
use repaint::shape::{
    Arc, Ellipse, Gradient, Icon, NineSlice, Polygon, Polyline, RoundedRect, Shadow, Svg,
};
use repaint::{Placed, Showable};

const PAPER: Color = Color::hex(0xeef1f6);
const INK: Color = Color::hex(0x1d2433);
const FAINT: Color = Color::hex(0xcdd4e0);
const BLUE: Color = Color::hex(0x2f6fed);
const TEAL: Color = Color::hex(0x12b5a5);
const AMBER: Color = Color::hex(0xf5a524);
const ROSE: Color = Color::hex(0xe5486d);

const CLOUD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
  <circle cx="16" cy="8" r="5" fill="#f5a524"/>
  <path d="M6 20a4 4 0 0 1-.5-8a5.5 5.5 0 0 1 10.6-1A4.5 4.5 0 0 1 17 20z"
        fill="white" stroke="#2f6fed" stroke-width="1.2" stroke-linejoin="round"/>
</svg>"##;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .ok_or("name a folder to draw into")?,
    );
    for (name, mut scene) in [("shapes.png", shapes()?), ("text.png", text())] {
        let picture = Renderer::new().render_picture(&mut scene)?;
        picture.save_png(folder.join(name))?;
    }
    Ok(())
}

/// Captioned cells, row by row.
struct Sheet {
    scene: Scene,
    columns: i32,
    cell: [i32; 2],
    count: i32,
}

impl Sheet {
    fn new([columns, rows]: [i32; 2], cell: [i32; 2]) -> Self {
        let size = [columns * cell[0], rows * cell[1] + 5].map(|side| side as u32);
        Self {
            scene: Scene::new(size, PAPER),
            columns,
            cell,
            count: 0,
        }
    }

    fn add<T: Showable>(&mut self, caption: &str, item: Placed<T>) -> Id<Compound> {
        let [width, height] = self.cell;
        let (column, row) = (self.count % self.columns, self.count / self.columns);
        let corner = [column * width + 15, row * height + 15];
        let cell = self
            .scene
            .add(self.scene.root(), Compound::new().at(corner));
        self.scene.add(cell, item);
        let caption = Text::new(caption)
            .font_size(13.0)
            .color(INK)
            .align(Align::Center);
        self.scene
            .add(cell, caption.at([-15, height - 40]).size([width, 20]));
        self.count += 1;
        cell
    }
}

fn shapes() -> Result<Scene, Box<dyn Error>> {
    let mut sheet = Sheet::new([6, 3], [130, 135]);
    let (wide, square) = ([100, 80], [84, 84]);
    let blend = |degrees| Gradient::linear(degrees, [(0.0, BLUE), (1.0, TEAL)]);
    let shadow = Shadow::new(INK.with_alpha(90), 8.0).offset([0, 4]);
    let card = RoundedRect::new(Color::WHITE).radius(12.0);

    sheet.add("shadow", card.clone().shadow(shadow).size(wide));
    sheet.add("border", card.clone().border(3.0, BLUE).size(wide));
    sheet.add("linear", card.clone().fill(blend(135.0)).size(wide));
    let glow = Gradient::radial([0.35, 0.3], 0.8, [(0.0, AMBER), (1.0, ROSE)]);
    sheet.add("radial", Ellipse::new(glow).at([8, 0]).size(square));
    let oval = Ellipse::new(Color::WHITE).border(4.0, blend(90.0));
    sheet.add("ellipse", oval.at([0, 12]).size([100, 56]));
    let turned = card
        .border(1.0, ROSE)
        .radius(4.0)
        .shadow(Shadow::new(FAINT, 2.0));
    sheet.add(
        "scaled",
        turned
            .at([38, 32])
            .size([24, 16])
            .scale(3.5)
            .rotation(-15.0),
    );

    let gauge = Arc::new(11.0, blend(90.0))
        .angles(-135.0, 270.0)
        .track(FAINT);
    sheet.add(
        "gauge",
        gauge
            .clone()
            .round_caps(true)
            .value(0.7)
            .at([8, 0])
            .size(square),
    );
    sheet.add(
        "slice",
        Arc::new(42.0, AMBER)
            .track(FAINT)
            .value(0.3)
            .at([8, 0])
            .size(square),
    );
    let prices = [
        [0, 60],
        [15, 42],
        [30, 52],
        [48, 18],
        [64, 34],
        [82, 8],
        [100, 22],
    ];
    let line = Polyline::new(prices, 2.5, BLUE);
    sheet.add("polyline", line.clone().size(wide));
    let fade = Gradient::linear(
        180.0,
        [(0.0, BLUE.with_alpha(160)), (1.0, BLUE.with_alpha(10))],
    );
    sheet.add("area", line.area(80.0, fade).size(wide));
    let star: Vec<Vec2> = (0..10)
        .map(|at| {
            let radius = [-42.0, -18.0][at % 2];
            Vec2::from_angle(at as f32 * 36f32.to_radians()).perp() * radius + Vec2::new(50.0, 45.0)
        })
        .collect();
    sheet.add(
        "polygon",
        Polygon::new(star.clone(), AMBER).stroke(2.0, INK).placed(),
    );
    sheet.add(
        "no anti-aliasing",
        Polygon::new(star, INK).antialias(false).placed(),
    );

    let frame = Picture::from_fn([24, 24], |x, y| match [x, y].map(|at| at.min(23 - at)) {
        [0..7, 0..7] => ROSE,
        [2..5, _] | [_, 2..5] => INK,
        _ => Color::WHITE,
    });
    sheet.add("picture", Image::new(&frame).at([38, 28]));
    sheet.add("nine-slice", NineSlice::new(&frame, [8; 4]).size(wide));
    let cloud = Svg::decode(CLOUD)?;
    sheet.add("SVG", Icon::new(&cloud).size(wide));
    sheet.add(
        "SVG in one colour",
        Icon::new(&cloud).color(TEAL).size(wide),
    );
    let hairline = Polyline::line([5, 75], [95, 5], 0.5, INK);
    sheet.add("thin line", hairline.placed());
    let squashed = gauge
        .value(0.45)
        .at([8, 0])
        .size(square)
        .scale_xy([1.2, 0.6]);
    sheet.add("uneven scale", squashed);
    Ok(sheet.scene)
}

fn text() -> Scene {
    const ROOM: [i32; 2] = [165, 60];
    let mut sheet = Sheet::new([4, 2], [195, 105]);
    let notice = "The 10:42 to the coast leaves from platform 3 and calls at all stations";
    let samples = [
        ("wrapped", Text::new(notice).font_size(12.0)),
        ("ellipsis", Text::new(notice).ellipsis()),
        (
            "centred",
            Text::new("Gate 12\nBoarding")
                .align(Align::Center)
                .vertical_align(Align::Center),
        ),
        (
            "bold italic",
            Text::new("AVATAR office").font_size(20.0).bold().italic(),
        ),
        (
            "right to left",
            Text::new("مرحبا بالعالم\nשלום עולם").font_size(22.0),
        ),
        (
            "mixed direction",
            Text::new("Gate שער 12 (פתוח) now").font_size(20.0),
        ),
        (
            "marks",
            Text::new("Zu\u{308}rich Việt Ελλάδα Київ").font_size(20.0),
        ),
        (
            "no anti-aliasing",
            Text::new("Platform 3").font_size(22.0).antialias(false),
        ),
    ];
    for (caption, sample) in samples {
        let cell = sheet.add(caption, Color::WHITE.size(ROOM));
        sheet.scene.add(cell, sample.color(INK).size(ROOM));
    }
    sheet.scene
}
