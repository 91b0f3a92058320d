//! A café's ordering kiosk: pages, a scrolling menu, buttons, a text field and tweens.
//!
//! `cargo run --release --example touch_menu` opens a window. With a file name after `--`, it saves
//! a picture of its pages there instead.

use std::error::Error;
use std::time::Duration;

use repaint::prelude::*;
use repaint::shape::{Arc, Ellipse, Gradient, RoundedRect, Shadow};
use repaint::ui::{
    Alignment, Anchor, Button, Easing, Field, Item, Kind, Layout, Length, Marquee, Number, Pages,
    Scroll, Theme, Tween, Ui, UiEvent,
};

const SIZE: [u32; 2] = [480, 720];
const BACKGROUND: Color = Color::hex(0x12151c);
const AMBER: Color = Color::hex(0xf5a83b);

/// Name, description, price in cents, and the colour of its cup.
const MENU: [(&str, &str, u32, u32); 12] = [
    ("Espresso", "Short and strong", 240, 0x5b3520),
    ("Flat white", "Two shots, silky milk", 360, 0xb98a5e),
    ("Cappuccino", "Dusted with cocoa", 350, 0xa06f45),
    ("Filter", "Today's single origin", 300, 0x70452a),
    (
        "Mocha",
        "Dark chocolate, two shots and plenty of whipped cream",
        410,
        0x633a2e,
    ),
    ("Matcha latte", "With oat milk", 430, 0x7fae5a),
    ("Chai", "Cardamom and ginger", 380, 0xc98f4e),
    ("Earl Grey", "A pot for one", 280, 0xa9542a),
    ("Hibiscus cooler", "Over ice", 340, 0xc23a5b),
    ("Orange juice", "Squeezed to order", 390, 0xf39a1e),
    ("Lemonade", "With fresh mint", 320, 0xe6d560),
    ("Hot chocolate", "With marshmallows", 370, 0x4d2c22),
];

fn price(cents: u32) -> String {
    format!("€{}.{:02}", cents / 100, cents % 100)
}

fn heading(text: &str, size: f32) -> Text {
    Text::new(text).font_size(size).bold()
}

fn note(text: &str, size: f32) -> Text {
    Text::new(text).font_size(size).color(Theme::DARK.muted)
}

/// The nodes that change, and the order so far.
struct Cafe {
    /// Welcome, menu, name and thanks.
    pages: [Id<Compound>; 4],
    list: Id<Compound>,
    /// Each row, its count on the screen, and how many are ordered.
    rows: Vec<(Id<Compound>, Id<Text>, u32)>,
    total: Id<Text>,
    pay: Id<Compound>,
    name: Id<Compound>,
    thanks: Id<Text>,
    gauge: Id<Arc>,
}

impl Cafe {
    fn new(scene: &mut Scene, ui: &mut Ui) -> Self {
        let mut theme = Theme::DARK;
        (theme.accent, theme.on_accent) = (AMBER, BACKGROUND);
        ui.set_theme(theme);

        let book = ui.add(scene, scene.root(), Compound::new(), Item::fill());
        let pages = [0; 4].map(|_| ui.add_layout(scene, book, Layout::column(), Item::fill()));
        ui.set_pages(scene, book, Pages::new().timeout(Duration::from_secs(20)));
        add_welcome(scene, ui, pages[0], pages[1]);

        ui.add(
            scene,
            pages[1],
            heading("What would you like?", 26.0),
            Item::new().margin(20),
        );
        let list = add_list(scene, ui, pages[1]);
        let rows = (0..MENU.len())
            .map(|index| add_row(scene, ui, list, index))
            .collect();
        let bar = ui.add_layout(
            scene,
            pages[1],
            Layout::row().padding(16).align(Alignment::Center),
            Item::new(),
        );
        ui.add(scene, bar, theme.surface, Item::fill());
        let total = ui.add(scene, bar, heading("", 26.0), Item::new().grow(1.0));
        let pay = ui.add_button(scene, bar, "Order", Item::new().width(160));

        ui.set_layout(scene, pages[2], Layout::column().padding([32, 120]).gap(16));
        scene.add(pages[2], heading("Whose is it?", 32.0));
        scene.add(pages[2], note("We will call you when it is ready.", 18.0));
        let name = ui.add_field(
            scene,
            pages[2],
            Field::new("Your name").max_length(24),
            Item::new(),
        );
        let back = ui.add_button(scene, pages[2], "Back", Item::new().align(Alignment::Start));
        ui.set_button(scene, back, Button::new().page(pages[1]));

        ui.set_layout(
            scene,
            pages[3],
            Layout::column().centered().padding(32).gap(32),
        );
        let ring = Arc::new(14.0, AMBER).track(theme.raised).round_caps(true);
        let gauge = scene.add(pages[3], ring.size([160, 160]));
        let thanks = scene.add(pages[3], heading("", 28.0).align(Align::Center));
        let done = ui.add_button(scene, pages[3], "Done", Item::new());
        ui.set_button(scene, done, Button::new().page(pages[0]));

        let cafe = Self {
            pages,
            list,
            rows,
            total,
            pay,
            name,
            thanks,
            gauge,
        };
        cafe.show_order(scene, ui);
        cafe
    }

    fn handle(&mut self, scene: &mut Scene, ui: &mut Ui, event: UiEvent) {
        match event.kind {
            Kind::Tap(_) => {
                if let Some(index) = self.rows.iter().position(|row| event.is_tap(row.0)) {
                    self.add_to_order(scene, ui, index);
                }
            }
            Kind::PageShown { .. } if event.node == self.pages[0].into() => {
                self.rows.iter_mut().for_each(|row| row.2 = 0);
                self.show_order(scene, ui);
                scene.edit(self.list).set_scroll([0, 0]);
                ui.set_field_text(scene, self.name, "");
            }
            Kind::PageShown { .. } if event.node == self.pages[2].into() => {
                ui.set_focus(scene, Some(self.name.into()));
            }
            Kind::Submitted(name) if !name.trim().is_empty() => {
                println!("order for {name}: {}", price(self.cents()));
                scene
                    .edit(self.thanks)
                    .set_text(format!("Thank you, {}!", name.trim()));
                ui.tween(
                    scene,
                    self.gauge,
                    Tween::number(Number::GAUGE, 1.0).from(0.0).millis(3000),
                );
                ui.show_page(scene, self.pages[3]);
            }
            _ => {}
        }
    }

    fn add_to_order(&mut self, scene: &mut Scene, ui: &mut Ui, index: usize) {
        self.rows[index].2 += 1;
        self.show_order(scene, ui);
        ui.tween(
            scene,
            self.rows[index].1,
            Tween::scale(1.0).from(1.8).easing(Easing::Back),
        );
        ui.tween(
            scene,
            self.total,
            Tween::color(Color::WHITE).from(AMBER).millis(600),
        );
    }

    fn cents(&self) -> u32 {
        self.rows
            .iter()
            .zip(MENU)
            .map(|(row, drink)| row.2 * drink.2)
            .sum()
    }

    fn show_order(&self, scene: &mut Scene, ui: &mut Ui) {
        for &(_, label, count) in &self.rows {
            let mut label = scene.edit(label);
            label.set_text(count.to_string());
            label.set_visible(count > 0);
        }
        scene.edit(self.total).set_text(price(self.cents()));
        ui.set_button(
            scene,
            self.pay,
            Button::new().page(self.pages[2]).enabled(self.cents() > 0),
        );
    }
}

fn add_welcome(scene: &mut Scene, ui: &mut Ui, page: Id<Compound>, menu: Id<Compound>) {
    ui.set_layout(scene, page, Layout::column().centered().gap(14));
    let glow = Gradient::linear(180.0, [(0.0, Color::hex(0x3d2a17)), (0.7, BACKGROUND)]);
    ui.add(scene, page, RoundedRect::new(glow), Item::fill());
    let cup = Ellipse::new(Color::hex(0x8a5a35)).border(14.0, Color::hex(0xf6efe6));
    ui.add(scene, page, cup.size([150, 150]), Item::new().margin(16));
    scene.add(page, heading("Harbour Café", 44.0));
    scene.add(page, note("Order here, collect at the counter", 18.0));
    let start = ui.add_button(scene, page, "Touch to start", Item::new().margin(28));
    ui.set_button(scene, start, Button::new().page(menu));
}

/// A list with its thumb and, below it, a marquee.
fn add_list(scene: &mut Scene, ui: &mut Ui, page: Id<Compound>) -> Id<Compound> {
    let holder = ui.add(scene, page, Compound::new(), Item::new().grow(1.0));
    let list = ui.add_layout(
        scene,
        holder,
        Layout::column().padding([16, 6]).gap(10),
        Item::fill(),
    );
    let track = Item::new()
        .anchor(Anchor::Right)
        .margin(6)
        .width(4)
        .height(Length::Percent(100.0));
    let track = ui.add(scene, holder, Compound::new(), track);
    let thumb = scene.add(
        track,
        RoundedRect::new(Theme::DARK.raised)
            .radius(2.0)
            .size([4, 0]),
    );
    ui.set_scroll(scene, list, Scroll::vertical().thumb(thumb));

    let ticker = ui.add_layout(scene, page, Layout::row().padding([16, 8]), Item::new());
    let news =
        "Bring your own cup and save 30 cents  ·  Oat milk at no extra charge  ·  Open until six";
    scene.add(ticker, Text::new(news).color(AMBER));
    ui.set_marquee(scene, ticker, Marquee::new());
    list
}

fn add_row(
    scene: &mut Scene,
    ui: &mut Ui,
    list: Id<Compound>,
    index: usize,
) -> (Id<Compound>, Id<Text>, u32) {
    let (name, about, cents, color) = MENU[index];
    let row = ui.add_layout(
        scene,
        list,
        Layout::row().padding(14).gap(14).align(Alignment::Center),
        Item::new(),
    );
    let shadow = Shadow::new(Color::BLACK.with_alpha(140), 8.0).offset([0, 2]);
    ui.add(
        scene,
        row,
        RoundedRect::new(Color::hex(0x212734))
            .radius(14.0)
            .shadow(shadow),
        Item::fill(),
    );
    ui.set_button(scene, row, Button::new());

    let cup = ui.add_layout(
        scene,
        row,
        Layout::row().centered(),
        Item::new().width(52).height(52),
    );
    ui.add(
        scene,
        cup,
        Ellipse::new(Color::hex(color)).border(4.0, Color::hex(0xf6efe6)),
        Item::fill(),
    );
    let count = scene.add(cup, heading("", 22.0));
    let words = ui.add_layout(scene, row, Layout::column().gap(2), Item::new().grow(1.0));
    scene.add(words, heading(name, 19.0));
    scene.add(words, note(about, 15.0));
    scene.add(row, heading(&price(cents), 19.0).color(AMBER));
    (row, count, 0)
}

/// The first three pages, side by side at half size.
fn picture(mut scene: Scene, mut ui: Ui, mut cafe: Cafe) -> Result<Picture, Box<dyn Error>> {
    let half = SIZE.map(|side| side / 2);
    let mut sheet = Scene::new([3 * half[0] + 16, half[1]], Color::WHITE);
    scene.fit(SIZE, half)?;
    for index in [1, 1, 4] {
        cafe.add_to_order(&mut scene, &mut ui, index);
    }
    for page in 0..3 {
        ui.show_page(&mut scene, cafe.pages[page as usize]);
        for tenth in 0..10 {
            for event in ui.update(
                &mut scene,
                Duration::from_millis(100) * (10 * page + tenth),
                &[],
            ) {
                cafe.handle(&mut scene, &mut ui, event);
            }
        }
        let shot = Renderer::new().render_picture(&mut scene)?;
        sheet.add(
            sheet.root(),
            Image::new(&shot).at([page * (half[0] + 8), 0]),
        );
    }
    Ok(Renderer::new().render_picture(&mut sheet)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut scene, mut ui) = (Scene::new(SIZE, BACKGROUND), Ui::new());
    let mut cafe = Cafe::new(&mut scene, &mut ui);
    if let Some(path) = std::env::args_os().nth(1) {
        return Ok(picture(scene, ui, cafe)?.save_png(path)?);
    }
    let window = Window::open("Harbour Café", SIZE)?;
    Player::new(Frame::new(scene), window)?.run(|scene, step, input| {
        for event in ui.update(scene, step.now, input) {
            cafe.handle(scene, &mut ui, event);
        }
        ui.settle(scene)
    })?;
    Ok(())
}
