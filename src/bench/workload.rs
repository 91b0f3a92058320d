//! The benchmark scenes as plain data, so that every renderer draws the same thing.
//!
//! A [`Workload`] lists the items of a scene as it starts. Its [`Script`] then gives the changes of
//! each frame, without end. Both come from a fixed seed and from integer arithmetic, so they are
//! the same on every run and every machine. Nothing here knows any renderer.

use std::fmt;

/// The width and height of every scene, in pixels.
pub const SCREEN: [u32; 2] = [1920, 1080];

/// The colour of the screen where no item covers it.
pub const BACKGROUND: Rgb = [16, 18, 24];

/// The font size of every label, in pixels.
pub const FONT_SIZE: u32 = 16;

/// The colour of every label.
pub const TEXT_COLOR: Rgb = [240, 240, 240];

/// The corner radius of every card, in pixels.
pub const CARD_RADIUS: u32 = 12;

/// The colour of every card's one-pixel border.
pub const CARD_BORDER: Rgb = [120, 130, 150];

/// Every card's black shadow: its alpha, its CSS blur radius, and how far down it lies.
pub const CARD_SHADOW: (u8, u32, i32) = (110, 8, 4);

/// The width of every gauge's ring, whose ends are round.
pub const GAUGE_THICKNESS: u32 = 14;

/// Where every gauge starts and how far it goes, in degrees clockwise from the top.
pub const GAUGE_ANGLES: [i32; 2] = [225, 270];

/// The colour of every gauge's track.
pub const GAUGE_TRACK: Rgb = [56, 62, 78];

const SEED: u64 = 0x5EED;
const RECTANGLE_SIDE: u32 = 24;
const SPRITE_SIDE: u32 = 32;
const LABELS_CHANGED: usize = 10;

/// An opaque colour: red, green and blue.
pub type Rgb = [u8; 3];

/// One of the built-in scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scenario {
    /// [`Cursor1k`](Self::Cursor1k) with no change.
    Idle,
    /// A picture behind 1,000 rectangles, over which one sprite moves 3 pixels.
    Cursor1k,
    /// The same with 10,000 rectangles.
    Cursor10k,
    /// The same with 100,000 rectangles.
    Cursor100k,
    /// 200 cards with a title and a value each; 10 of the values change.
    Dashboard,
    /// 100 sprites over a picture, each moving 1 to 3 pixels on both axes.
    Sprites100,
    /// The same with 2,000 sprites.
    Sprites2000,
    /// An 800x900 view of 500 labelled rows, which scrolls 4 pixels.
    Scroll,
    /// Eight opaque full-screen panels, of which the lowest changes colour.
    Stack,
    /// The dashboard's cards, repainted whole.
    Full,
    /// 60 rounded, bordered and shadowed cards with two labels each; 10 of them move a pixel.
    Cards,
    /// The same cards, repainted whole.
    CardsFull,
    /// 60 round gauges, each moving 1 to 3 degrees.
    Gauges,
    /// The same gauges, repainted whole.
    GaugesFull,
}

impl Scenario {
    /// Every scene, in the order of the reports.
    pub const ALL: [Self; 14] = [
        Self::Idle,
        Self::Cursor1k,
        Self::Cursor10k,
        Self::Cursor100k,
        Self::Dashboard,
        Self::Sprites100,
        Self::Sprites2000,
        Self::Scroll,
        Self::Stack,
        Self::Full,
        Self::Cards,
        Self::CardsFull,
        Self::Gauges,
        Self::GaugesFull,
    ];

    /// Whether it holds cards or gauges.
    pub const fn has_shapes(self) -> bool {
        matches!(
            self,
            Self::Cards | Self::CardsFull | Self::Gauges | Self::GaugesFull
        )
    }

    /// The scene's name in reports and on command lines.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Cursor1k => "cursor-1k",
            Self::Cursor10k => "cursor-10k",
            Self::Cursor100k => "cursor-100k",
            Self::Dashboard => "dashboard",
            Self::Sprites100 => "sprites-100",
            Self::Sprites2000 => "sprites-2000",
            Self::Scroll => "scroll",
            Self::Stack => "stack",
            Self::Full => "full",
            Self::Cards => "cards",
            Self::CardsFull => "cards-full",
            Self::Gauges => "gauges",
            Self::GaugesFull => "gauges-full",
        }
    }

    /// Generates the scene.
    pub fn workload(self) -> Workload {
        match self {
            Self::Idle => Workload::cursor(1_000).driven_by(Motion::Still),
            Self::Cursor1k => Workload::cursor(1_000),
            Self::Cursor10k => Workload::cursor(10_000),
            Self::Cursor100k => Workload::cursor(100_000),
            Self::Dashboard => Workload::dashboard(),
            Self::Sprites100 => Workload::sprites(100),
            Self::Sprites2000 => Workload::sprites(2_000),
            Self::Scroll => Workload::scroll(),
            Self::Stack => Workload::stack(),
            Self::Full => Workload::dashboard().driven_by(Motion::RepaintAll),
            Self::Cards => Workload::cards(),
            Self::CardsFull => Workload::cards().driven_by(Motion::RepaintAll),
            Self::Gauges => Workload::gauges(),
            Self::GaugesFull => Workload::gauges().driven_by(Motion::RepaintAll),
        }
    }
}

/// One thing on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// The index of the container or view that holds it, which is always an earlier item.
    pub parent: Option<usize>,
    /// Its top left corner, from that of its parent or of the screen.
    pub position: [i32; 2],
    /// Its width and height.
    pub size: [u32; 2],
    /// What it shows.
    pub content: Content,
}

/// What an [`Item`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// An opaque rectangle.
    Rectangle(Rgb),
    /// The image at this index of [`Workload::images`], at its own size.
    Image(usize),
    /// One line of text, from the item's top left corner. The item is large enough to hold it.
    Label(Caption),
    /// An opaque background for other items, all of which lie inside it.
    Container(Rgb),
    /// A transparent window that clips the items in it, and scrolls them.
    View,
    /// A container with rounded corners, a border and a shadow.
    Card(Rgb),
    /// A ring in this colour over a track, filled for this many degrees.
    Gauge(Rgb, i32),
}

/// Pixels for [`Content::Image`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// The width and height.
    pub size: [u32; 2],
    /// Red, green, blue and straight alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    /// Whether every pixel hides what is behind it.
    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
    }

    fn from_fn(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u32; 4]) -> Self {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| pixel(x, y).map(|channel| channel as u8));
        Self {
            size,
            pixels: pixels.collect(),
        }
    }

    /// Two gradients and a fine pattern, so that no run of pixels is flat.
    fn backdrop() -> Self {
        Self::from_fn(SCREEN, |x, y| {
            let red = x * 200 / SCREEN[0];
            let green = y * 200 / SCREEN[1];
            [red, green, 96 + (x ^ y) % 64, 255]
        })
    }

    /// A disc that fades from its middle to its rim.
    fn sprite() -> Self {
        Self::from_fn([SPRITE_SIDE; 2], |x, y| {
            // Distances are in half pixels, which puts the centre between four pixels.
            let [across, down] = [x, y].map(|at| (2 * at + 1).abs_diff(SPRITE_SIDE));
            let rim = SPRITE_SIDE * SPRITE_SIDE;
            let depth = rim.saturating_sub(across * across + down * down);
            [255, 128 + 4 * y, 4 * x, depth * 255 / rim]
        })
    }
}

/// A label's text, held inline so that a [`Change`] owns no memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Caption {
    bytes: [u8; 15],
    length: u8,
}

impl Caption {
    fn new(text: fmt::Arguments<'_>) -> Self {
        use std::io::Write;

        let mut bytes = [0; 15];
        let mut cursor = std::io::Cursor::new(&mut bytes[..]);
        cursor.write_fmt(text).expect("captions are short");
        let length = cursor.position() as u8;
        Self { bytes, length }
    }

    /// The text, which is ASCII and at most 15 bytes long.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).expect("captions are ASCII")
    }
}

impl fmt::Debug for Caption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// One edit to a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Moves an image or a card.
    Move {
        /// Its index in [`Workload::items`].
        item: usize,
        /// Its new [`Item::position`].
        position: [i32; 2],
    },
    /// Replaces the text of a label.
    SetText {
        /// Its index in [`Workload::items`].
        item: usize,
        /// Its new text.
        text: Caption,
    },
    /// Replaces the colour of a rectangle.
    SetColor {
        /// Its index in [`Workload::items`].
        item: usize,
        /// Its new colour.
        color: Rgb,
    },
    /// Scrolls a view.
    Scroll {
        /// Its index in [`Workload::items`].
        item: usize,
        /// How far its items are now drawn above their positions. It starts at 0.
        offset: i32,
    },
    /// Turns a gauge.
    SetGauge {
        /// Its index in [`Workload::items`].
        item: usize,
        /// How many degrees of it are now filled.
        degrees: i32,
    },
    /// Changes nothing, but asks for every pixel to be painted again.
    RepaintAll,
}

/// A scene as it starts, and the way it changes.
#[derive(Clone, Debug)]
pub struct Workload {
    /// The items, from back to front.
    pub items: Vec<Item>,
    /// The images that the items refer to.
    pub images: Vec<Bitmap>,
    script: Script,
}

impl Workload {
    /// A still scene of `count` scattered rectangles and nothing else, for measuring what a node
    /// costs to build and to keep.
    pub fn rectangles(count: usize) -> Self {
        let mut workload = Self::empty();
        workload.scatter_rectangles(count);
        workload
    }

    /// The changes of this scene, from its first frame on.
    pub fn script(&self) -> Script {
        self.script.clone()
    }

    fn empty() -> Self {
        Self {
            items: Vec::new(),
            images: Vec::new(),
            script: Script {
                random: Random::new(SEED),
                motion: Motion::Still,
            },
        }
    }

    fn cursor(rectangles: usize) -> Self {
        let mut workload = Self::empty();
        workload.add_backdrop();
        workload.scatter_rectangles(rectangles);
        let image = workload.add_image(Bitmap::sprite());
        let cursor = workload.add_sprite(image, [400, 524], [3, 0]);
        workload.driven_by(Motion::Sprites(vec![cursor]))
    }

    fn sprites(count: usize) -> Self {
        let mut workload = Self::empty();
        workload.add_backdrop();
        let image = workload.add_image(Bitmap::sprite());
        let mut sprites = Vec::new();
        for _ in 0..count {
            let random = &mut workload.script.random;
            let position = random.position(SPRITE_SIDE);
            let speed = [random.speed(), random.speed()];
            sprites.push(workload.add_sprite(image, position, speed));
        }
        workload.driven_by(Motion::Sprites(sprites))
    }

    fn dashboard() -> Self {
        let mut workload = Self::empty();
        let mut values = Vec::new();
        for number in 0..200 {
            let position = [2 + number % 20 * 96, 2 + number / 20 * 108];
            let shade = workload.script.random.color().map(|level| 32 + level / 4);
            let card = Some(workload.add(None, position, [92, 104], Content::Container(shade)));
            let title = Caption::new(format_args!("Unit {number}"));
            workload.add(card, [8, 12], [76, 20], Content::Label(title));
            let value = workload.script.random.reading();
            values.push(workload.add(card, [8, 56], [60, 20], Content::Label(value)));
        }
        workload.driven_by(Motion::Readings(values))
    }

    fn scroll() -> Self {
        let mut workload = Self::empty();
        let view = workload.add(None, [560, 90], [800, 900], Content::View);
        for number in 0..500 {
            let stripe = Content::Container([[40, 44, 56], [56, 62, 78]][number as usize % 2]);
            let row = workload.add(Some(view), [0, number * 30], [800, 30], stripe);
            let text = Caption::new(format_args!("Row {number}"));
            workload.add(Some(row), [12, 5], [76, 20], Content::Label(text));
        }
        let offset = Bounce {
            at: 0,
            speed: 4,
            limit: 500 * 30 - 900,
        };
        workload.driven_by(Motion::Scroll { view, offset })
    }

    fn stack() -> Self {
        let mut workload = Self::empty();
        for _ in 0..8 {
            let color = workload.script.random.color();
            workload.add(None, [0, 0], SCREEN, Content::Rectangle(color));
        }
        workload.driven_by(Motion::Recolor { item: 0 })
    }

    fn cards() -> Self {
        let mut workload = Self::empty();
        workload.add(None, [0, 0], SCREEN, Content::Rectangle([228, 232, 240]));
        let mut sliding = Vec::new();
        for number in 0..60 {
            let position = [12 + number % 10 * 192, 10 + number / 10 * 180];
            let shade = workload.script.random.color().map(|level| 32 + level / 4);
            let item = workload.add(None, position, [168, 156], Content::Card(shade));
            let title = Caption::new(format_args!("Unit {number}"));
            workload.add(Some(item), [16, 16], [76, 20], Content::Label(title));
            let value = workload.script.random.reading();
            workload.add(Some(item), [16, 72], [60, 20], Content::Label(value));
            if number % 6 == 0 {
                // It goes back and forth between its place and 8 pixels to the left.
                let slide = Bounce {
                    at: 0,
                    speed: 1,
                    limit: 8,
                };
                sliding.push((item, position, slide));
            }
        }
        workload.driven_by(Motion::Slides(sliding))
    }

    fn gauges() -> Self {
        let mut workload = Self::empty();
        let mut gauges = Vec::new();
        for number in 0..60 {
            let random = &mut workload.script.random;
            let color = random.color().map(|level| 128 + level / 2);
            let degrees = Bounce {
                at: random.below(GAUGE_ANGLES[1] as u32) as i32,
                speed: random.speed(),
                limit: GAUGE_ANGLES[1],
            };
            let position = [16 + number % 10 * 192, 10 + number / 10 * 180];
            let gauge = workload.add(
                None,
                position,
                [160, 160],
                Content::Gauge(color, degrees.at),
            );
            gauges.push((gauge, degrees));
        }
        workload.driven_by(Motion::Gauges(gauges))
    }

    fn driven_by(mut self, motion: Motion) -> Self {
        self.script.motion = motion;
        self
    }

    fn add(
        &mut self,
        parent: Option<usize>,
        position: [i32; 2],
        size: [u32; 2],
        content: Content,
    ) -> usize {
        self.items.push(Item {
            parent,
            position,
            size,
            content,
        });
        self.items.len() - 1
    }

    fn add_image(&mut self, image: Bitmap) -> Content {
        self.images.push(image);
        Content::Image(self.images.len() - 1)
    }

    fn add_backdrop(&mut self) {
        let image = self.add_image(Bitmap::backdrop());
        self.add(None, [0, 0], SCREEN, image);
    }

    fn add_sprite(&mut self, image: Content, position: [i32; 2], speed: [i32; 2]) -> Sprite {
        Sprite {
            item: self.add(None, position, [SPRITE_SIDE; 2], image),
            axes: [0, 1].map(|axis| Bounce {
                at: position[axis],
                speed: speed[axis],
                limit: (SCREEN[axis] - SPRITE_SIDE) as i32,
            }),
        }
    }

    fn scatter_rectangles(&mut self, count: usize) {
        for _ in 0..count {
            let position = self.script.random.position(RECTANGLE_SIDE);
            let content = Content::Rectangle(self.script.random.color());
            self.add(None, position, [RECTANGLE_SIDE; 2], content);
        }
    }
}

/// The endless sequence of a scene's frames.
#[derive(Clone, Debug)]
pub struct Script {
    random: Random,
    motion: Motion,
}

impl Script {
    /// Replaces the contents of `changes` with those of the next frame.
    ///
    /// Call it outside the timed span. It allocates nothing once `changes` has held one frame.
    pub fn next_frame(&mut self, changes: &mut Vec<Change>) {
        changes.clear();
        match &mut self.motion {
            Motion::Still => {}
            Motion::RepaintAll => changes.push(Change::RepaintAll),
            Motion::Sprites(sprites) => {
                changes.extend(sprites.iter_mut().map(|sprite| Change::Move {
                    item: sprite.item,
                    position: sprite.axes.each_mut().map(Bounce::step),
                }));
            }
            Motion::Readings(labels) => {
                // The first steps of a shuffle, so that no label is picked twice in a frame.
                for picked in 0..LABELS_CHANGED {
                    let choice = self.random.below((labels.len() - picked) as u32);
                    labels.swap(picked, picked + choice as usize);
                    changes.push(Change::SetText {
                        item: labels[picked],
                        text: self.random.reading(),
                    });
                }
            }
            Motion::Slides(cards) => {
                changes.extend(cards.iter_mut().map(|(item, [x, y], slide)| Change::Move {
                    item: *item,
                    position: [*x - slide.step(), *y],
                }));
            }
            Motion::Gauges(gauges) => {
                changes.extend(gauges.iter_mut().map(|(item, degrees)| Change::SetGauge {
                    item: *item,
                    degrees: degrees.step(),
                }));
            }
            Motion::Scroll { view, offset } => changes.push(Change::Scroll {
                item: *view,
                offset: offset.step(),
            }),
            Motion::Recolor { item } => changes.push(Change::SetColor {
                item: *item,
                color: self.random.color(),
            }),
        }
    }
}

#[derive(Clone, Debug)]
enum Motion {
    Still,
    RepaintAll,
    Sprites(Vec<Sprite>),
    Readings(Vec<usize>),
    Slides(Vec<(usize, [i32; 2], Bounce)>),
    Gauges(Vec<(usize, Bounce)>),
    Scroll { view: usize, offset: Bounce },
    Recolor { item: usize },
}

#[derive(Clone, Debug)]
struct Sprite {
    item: usize,
    axes: [Bounce; 2],
}

/// A coordinate that goes back and forth in `0..=limit`, always by a whole step.
#[derive(Clone, Debug)]
struct Bounce {
    at: i32,
    speed: i32,
    limit: i32,
}

impl Bounce {
    fn step(&mut self) -> i32 {
        if !(0..=self.limit).contains(&(self.at + self.speed)) {
            self.speed = -self.speed;
        }
        self.at += self.speed;
        self.at
    }
}

/// A small seeded generator (SplitMix64), for benchmark inputs that must never vary.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Starts the sequence that belongs to `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next number in `0..bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^= bits >> 31;
        (((bits >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// The next colour.
    pub fn color(&mut self) -> Rgb {
        std::array::from_fn(|_| self.below(256) as u8)
    }

    /// A place where a square of this side lies wholly on the screen.
    fn position(&mut self, side: u32) -> [i32; 2] {
        SCREEN.map(|extent| self.below(extent - side + 1) as i32)
    }

    fn speed(&mut self) -> i32 {
        [-3, -2, -1, 1, 2, 3][self.below(6) as usize]
    }

    /// A value such as `4821.7`.
    fn reading(&mut self) -> Caption {
        let tenths = self.below(100_000);
        Caption::new(format_args!("{}.{}", tenths / 10, tenths % 10))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(scenario: Scenario, count: usize) -> Vec<Vec<Change>> {
        let mut script = scenario.workload().script();
        let mut frames = vec![Vec::new(); count];
        frames.iter_mut().for_each(|frame| script.next_frame(frame));
        frames
    }

    #[test]
    fn a_scene_is_the_same_every_time() {
        for scenario in Scenario::ALL {
            assert_eq!(scenario.workload().items, scenario.workload().items);
            assert_eq!(frames(scenario, 3), frames(scenario, 3));
        }
    }

    #[test]
    fn sprites_keep_moving_and_stay_on_screen() {
        let mut items = Scenario::Sprites100.workload().items;
        for change in frames(Scenario::Sprites100, 2_000).concat() {
            let Change::Move { item, position } = change else {
                panic!("unexpected {change:?}");
            };
            for axis in 0..2 {
                let step = position[axis].abs_diff(items[item].position[axis]);
                assert!((1..=3).contains(&step));
                assert!((0..=(SCREEN[axis] - SPRITE_SIDE) as i32).contains(&position[axis]));
            }
            items[item].position = position;
        }
    }

    #[test]
    fn the_scroll_turns_round_at_the_last_row() {
        let scroll_to = |offset| vec![Change::Scroll { item: 0, offset }];
        let turn = [14_096, 14_100, 14_096].map(scroll_to);
        assert_eq!(frames(Scenario::Scroll, 3_526)[3_523..], turn);
    }
}
