//! The ground of a level, as rows of characters.

use glam::{UVec2, Vec2};
use serde::Serialize;

use super::{Element, Kind, MAX_LEVEL_SIDE, MAX_LEVEL_TILES, Turn, flaw};
use crate::json::FileError;

const EMPTY: u8 = b' ';
const SOLID: u8 = b'#';
const START: u8 = b'@';
const KNOWN: &str = " .#=^<v>o@";

/// A grid of tiles: `#` is solid, `=` a ledge, `^`, `<`, `v` and `>` spikes that point that way,
/// `o` a coin, `@` the start, and a space or `.` nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tiles {
    size: [u32; 2],
    #[serde(with = "serde_bytes")]
    cells: Vec<u8>,
}

impl Tiles {
    /// From its rows, top first. Short rows end in empty tiles.
    ///
    /// # Errors
    /// If it is empty or past the limits, or a character stands for nothing.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, FileError> {
        let widths = rows.iter().map(|row| row.as_ref().chars().count());
        let width = widths.max().unwrap_or(0);
        let size = Self::check_size([width, rows.len()]).map_err(|cause| flaw("terrain", cause))?;
        let mut cells = vec![EMPTY; width * rows.len()];
        for (y, row) in rows.iter().enumerate() {
            for (x, character) in row.as_ref().chars().enumerate() {
                if !KNOWN.contains(character) {
                    let cause =
                        format!("{character:?} at [{x}, {y}] is no tile; use one of {KNOWN:?}");
                    return Err(flaw(format!("terrain[{y}]"), cause));
                }
                if character != '.' {
                    cells[y * width + x] = character as u8;
                }
            }
        }
        Ok(Self { size, cells })
    }

    pub(super) fn check_size([width, height]: [usize; 2]) -> Result<[u32; 2], String> {
        let fits = |side| (1..=MAX_LEVEL_SIDE as usize).contains(&side);
        if fits(width) && fits(height) && width * height <= MAX_LEVEL_TILES as usize {
            return Ok([width as u32, height as u32]);
        }
        Err(format!(
            "{width}x{height} is not a usable size: each side must be 1 to {MAX_LEVEL_SIDE} \
             tiles, with at most {MAX_LEVEL_TILES} in all"
        ))
    }

    /// The number of columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether a tile is solid. Outside the grid, the nearest tile answers.
    pub fn is_solid(&self, cell: [i32; 2]) -> bool {
        let [x, y] = [0, 1].map(|axis| cell[axis].min(self.size[axis] as i32 - 1).max(0) as usize);
        self.cells.get(y * self.size[0] as usize + x) == Some(&SOLID)
    }

    pub(in crate::platformer) fn is_empty(&self, [x, y]: [i32; 2]) -> bool {
        self.cells
            .get(y as usize * self.size[0] as usize + x as usize)
            == Some(&EMPTY)
    }

    /// The tiles that are marked as the start.
    pub(super) fn starts(&self) -> impl Iterator<Item = Vec2> {
        let marked = (0..).zip(&self.cells).filter(|&(_, &cell)| cell == START);
        marked.map(|(index, _)| self.place(index).as_vec2())
    }

    fn place(&self, index: usize) -> UVec2 {
        UVec2::new(index as u32 % self.size[0], index as u32 / self.size[0])
    }

    /// What its tiles stand for, with like neighbours joined into rectangles.
    pub(in crate::platformer) fn elements(&self) -> impl Iterator<Item = Element> {
        let (width, mut left) = (self.size[0] as usize, self.cells.clone());
        (0..left.len()).filter_map(move |index| {
            let cell = left[index];
            let spikes = |rotation| Kind::Spikes { rotation };
            let (kind, [joins_across, joins_down]) = match cell {
                SOLID => (Kind::Floor {}, [true, true]),
                b'=' => (Kind::Ledge {}, [true, false]),
                b'^' => (spikes(Turn::Floor), [true, false]),
                b'v' => (spikes(Turn::Roof), [true, false]),
                b'<' => (spikes(Turn::RightWall), [false, true]),
                b'>' => (spikes(Turn::LeftWall), [false, true]),
                b'o' => (
                    Kind::Item {
                        item: "coin".into(),
                        quantity: 1,
                    },
                    [false, false],
                ),
                _ => return None,
            };
            let row = &left[index..index - index % width + width];
            let like = row.iter().take_while(|&&other| other == cell);
            let across = if joins_across { like.count() } else { 1 };
            let mut down = 0;
            for row in left[index..].chunks_mut(width) {
                if (down > 0 && !joins_down) || row[..across].iter().any(|&other| other != cell) {
                    break;
                }
                row[..across].fill(EMPTY);
                down += 1;
            }
            let at = self.place(index).as_vec2();
            Some(Element::new(kind, at, [across as f32, down as f32]))
        })
    }
}
