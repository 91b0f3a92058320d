//! The benchmark scenes as plain data, so that every renderer draws the same thing.
//!
//! A [`Workload`] lists the items of a scene as it starts. Its [`Script`] then gives the changes of
//! each frame, without end. Both come from a fixed seed and from integer arithmetic, so they are
//! the same on every run and every machine. Nothing here knows any renderer.

mod item;
mod random;
mod scenes;
mod script;

pub use self::item::{Bitmap, Caption, Change, Content, Item};
pub use self::random::Random;
pub use self::scenes::Workload;
use self::script::Motion;
pub use self::script::Script;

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
