//! Pictures that follow one another in time.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use super::{Picture, PictureError};
use crate::geometry::Rect;
use crate::limits::check_size;

/// One frame of an [`Animation`].
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationFrame {
    /// The picture that holds it.
    pub picture: Picture,
    /// Where it is in the picture.
    pub region: Rect,
    /// How long it shows.
    pub delay: Duration,
}

/// Frames with their timing: an animated file, or cells of a sprite sheet. Clones share them.
///
/// It holds no clock. Times are counted from the start of its first play.
///
/// ```
/// use std::time::Duration;
/// use repaint::{Animation, Color, Picture, Rect};
///
/// # let sheet = Picture::from_fn([64, 16], |_, _| Color::RED);
/// let ms = Duration::from_millis;
/// let walk = Animation::from_sheet(&sheet, [16, 16], 0..4, ms(100))?;
/// assert_eq!(walk.frame_at(ms(250)).region, Rect::new(32, 0, 16, 16));
/// assert_eq!(walk.next_change(ms(250)), Some(ms(300)));
/// # Ok::<(), repaint::PictureError>(())
/// ```
#[derive(Clone)]
pub struct Animation {
    frames: Arc<[AnimationFrame]>,
    /// When each frame ends, within one play.
    ends: Arc<[Duration]>,
    plays: Option<NonZeroU32>,
}

impl Animation {
    /// The most frames in an animation.
    pub const MAX_FRAMES: usize = 10_000;
    /// The most pixels in all the frames of a file together: 256 MiB once decoded.
    pub const MAX_PIXELS: u64 = 1 << 26;

    const DELAYS: [Duration; 2] = [Duration::from_millis(1), Duration::from_secs(1 << 32)];

    /// Plays `frames` for ever. A delay under a millisecond counts as one, and a region is cut to
    /// its picture.
    ///
    /// # Errors
    /// If there are no frames or more than [`Self::MAX_FRAMES`], or a region misses its picture.
    pub fn new(frames: impl IntoIterator<Item = AnimationFrame>) -> Result<Self, PictureError> {
        let mut frames: Vec<_> = frames.into_iter().take(Self::MAX_FRAMES + 1).collect();
        Self::check_count(frames.len())?;
        let (mut ends, mut end) = (Vec::with_capacity(frames.len()), Duration::ZERO);
        for (index, frame) in frames.iter_mut().enumerate() {
            frame.region = frame.region.intersection(frame.picture.bounds());
            if frame.region.is_empty() {
                let cause = format!("frame {index} lies outside its picture");
                return Err(PictureError::Animation(cause));
            }
            frame.delay = frame.delay.clamp(Self::DELAYS[0], Self::DELAYS[1]);
            end += frame.delay;
            ends.push(end);
        }
        Ok(Self {
            frames: frames.into(),
            ends: ends.into(),
            plays: None,
        })
    }

    /// Plays `cells` of a sprite sheet for ever, each for `delay`. Cells of the size `cell` are
    /// numbered from 0, row by row.
    ///
    /// # Errors
    /// If there are no cells or too many, or the sheet does not have one of them.
    pub fn from_sheet(
        sheet: &Picture,
        cell: [u32; 2],
        cells: impl IntoIterator<Item = u32>,
        delay: Duration,
    ) -> Result<Self, PictureError> {
        check_size(cell)?;
        let [columns, rows] = [0, 1].map(|axis| sheet.size()[axis] / cell[axis]);
        let cut = |index: u32| {
            if index >= columns * rows {
                return Err(PictureError::Animation(format!(
                    "there is no cell {index} in a sheet of {columns} by {rows} cells"
                )));
            }
            let corner = [index % columns * cell[0], index / columns * cell[1]];
            Ok(AnimationFrame {
                picture: sheet.clone(),
                region: Rect::from_size(cell).translated(corner.map(|at| at as i32)),
                delay,
            })
        };
        let frames = cells.into_iter().take(Self::MAX_FRAMES + 1).map(cut);
        Self::new(frames.collect::<Result<Vec<_>, _>>()?)
    }

    pub(super) fn check_count(count: usize) -> Result<(), PictureError> {
        if (1..=Self::MAX_FRAMES).contains(&count) {
            return Ok(());
        }
        let cause = format!("it must have 1 to {} frames", Self::MAX_FRAMES);
        Err(PictureError::Animation(cause))
    }

    /// Plays it this many times and then stays on the last frame; `None` is for ever.
    #[must_use]
    pub fn with_plays(mut self, plays: Option<NonZeroU32>) -> Self {
        self.plays = plays;
        self
    }

    /// How many times it plays; `None` is for ever.
    pub fn plays(&self) -> Option<NonZeroU32> {
        self.plays
    }

    /// The frames: at least one.
    pub fn frames(&self) -> &[AnimationFrame] {
        &self.frames
    }

    /// The size of the first frame.
    pub fn size(&self) -> [u32; 2] {
        self.frames[0].region.size()
    }

    /// How long one play takes.
    pub fn duration(&self) -> Duration {
        self.ends[self.ends.len() - 1]
    }

    /// Which of the [frames](Self::frames) shows at `time`.
    pub fn index_at(&self, time: Duration) -> usize {
        self.locate(time).0
    }

    /// The frame that shows at `time`.
    pub fn frame_at(&self, time: Duration) -> &AnimationFrame {
        &self.frames[self.index_at(time)]
    }

    /// The first time after `time` at which another frame shows; `None` if none ever does.
    pub fn next_change(&self, time: Duration) -> Option<Duration> {
        time.checked_add(self.locate(time).1?)
    }

    /// The frame at `time`, and how long it has left unless it stays.
    fn locate(&self, time: Duration) -> (usize, Option<Duration>) {
        let (last, length) = (self.frames.len() - 1, self.duration().as_nanos());
        let within = Duration::from_nanos_u128(time.as_nanos() % length);
        let index = self.ends.partition_point(|&end| end <= within);
        let position = (time.as_nanos() / length, index);
        let has_ended = |plays: NonZeroU32| position >= (u128::from(plays.get() - 1), last);
        if last == 0 || self.plays.is_some_and(has_ended) {
            (last, None)
        } else {
            (index, Some(self.ends[index] - within))
        }
    }
}

/// Animations are equal when they share their frames and play as often.
impl PartialEq for Animation {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frames, &other.frames) && self.plays == other.plays
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        write!(
            f,
            "Animation({width}x{height}, {} frames)",
            self.frames.len()
        )
    }
}
