//! How a scene changes from frame to frame.

use super::{Change, LABELS_CHANGED, Random};

/// The endless sequence of a scene's frames.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) random: Random,
    pub(super) motion: Motion,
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
pub(super) enum Motion {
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
pub(super) struct Sprite {
    pub(super) item: usize,
    pub(super) axes: [Bounce; 2],
}

/// A coordinate that goes back and forth in `0..=limit`, always by a whole step.
#[derive(Clone, Debug)]
pub(super) struct Bounce {
    pub(super) at: i32,
    pub(super) speed: i32,
    pub(super) limit: i32,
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
