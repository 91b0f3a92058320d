//! What each scene starts with.

use super::script::{Bounce, Motion, Sprite};
use super::{
    Bitmap, Caption, Content, GAUGE_ANGLES, Item, RECTANGLE_SIDE, Random, SCREEN, SEED,
    SPRITE_SIDE, Script,
};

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

    pub(super) fn cursor(rectangles: usize) -> Self {
        let mut workload = Self::empty();
        workload.add_backdrop();
        workload.scatter_rectangles(rectangles);
        let image = workload.add_image(Bitmap::sprite());
        let cursor = workload.add_sprite(image, [400, 524], [3, 0]);
        workload.driven_by(Motion::Sprites(vec![cursor]))
    }

    pub(super) fn sprites(count: usize) -> Self {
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

    pub(super) fn dashboard() -> Self {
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

    pub(super) fn scroll() -> Self {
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

    pub(super) fn stack() -> Self {
        let mut workload = Self::empty();
        for _ in 0..8 {
            let color = workload.script.random.color();
            workload.add(None, [0, 0], SCREEN, Content::Rectangle(color));
        }
        workload.driven_by(Motion::Recolor { item: 0 })
    }

    pub(super) fn cards() -> Self {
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

    pub(super) fn gauges() -> Self {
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

    pub(super) fn driven_by(mut self, motion: Motion) -> Self {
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
