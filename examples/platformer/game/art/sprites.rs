//! Turns `sprites.txt` into sheets.

use repaint::platformer::Art;
use repaint::{Color, Picture};

use super::OUTLINE;

/// The light and dark colours of each player's tunic.
const OUTFITS: [[u32; 2]; 6] = [
    [0x4fcf6a, 0x2b8a4f],
    [0x5aa9ff, 0x2f62c4],
    [0xffb13d, 0xc96f1e],
    [0xff7ac8, 0xb8418f],
    [0xf2f2fa, 0xa5abc7],
    [0xb58cff, 0x7250c9],
];

fn color(letter: u8, outfit: [u32; 2]) -> Option<Color> {
    Some(Color::hex(match letter {
        b'g' => outfit[0],
        b'G' => outfit[1],
        b'k' => return Some(OUTLINE),
        b'w' => 0xffffff,
        b'l' => 0xcfd6e6,
        b'm' => 0x8b93ab,
        b'd' => 0x4c5170,
        b's' => 0xffcf9e,
        b'S' => 0xe09a6e,
        b't' => 0xe3b56f,
        b'b' => 0x9a6238,
        b'B' => 0x5f3a22,
        b'y' => 0xffd84a,
        b'Y' => 0xd98e1f,
        b'o' => 0xff8a2a,
        b'r' => 0xf0484f,
        b'R' => 0xa3243b,
        b'c' => 0x8ae8ff,
        b'C' => 0x3b9fe0,
        b'p' => 0xb57af0,
        b'P' => 0x6f45ad,
        b'e' => 0x86dc5a,
        b'E' => 0x3f9a45,
        _ => return None,
    }))
}

pub fn add(mut art: Art) -> Art {
    for block in include_str!("sprites.txt").split("\n: ").skip(1) {
        let mut lines = block
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>());
        let head = lines.next().unwrap_or_default();
        let rows: Vec<_> = lines.filter(|row| !row.is_empty()).collect();
        art = art.sheet(head[0], sheet(&head, &rows, OUTFITS[0]));
        for (number, outfit) in OUTFITS.into_iter().enumerate().skip(1) {
            if head[0] == "hero" {
                art = art.sheet(format!("hero/{number}"), sheet(&head, &rows, outfit));
            }
        }
    }
    art
}

/// `rows` holds, for each row of pixels, its letters in each frame.
fn sheet(head: &[&str], rows: &[Vec<&str>], outfit: [u32; 2]) -> Picture {
    let side: i32 = head[1].parse().expect("a sheet's side is a number");
    let (width, height) = (rows[0][0].len() as i32, rows.len() as i32);
    let top = (side - height) / if head.contains(&"floor") { 1 } else { 2 };
    let has_outline = !head.contains(&"bare");
    Picture::from_fn([side as u32 * rows[0].len() as u32, side as u32], |x, y| {
        let (frame, x, y) = (x as usize / side as usize, x as i32 % side, y as i32);
        let at = |x: i32, y: i32| {
            let row = rows.get((y - top) as usize)?[frame].as_bytes();
            color(*row.get((x - (side - width) / 2) as usize)?, outfit)
        };
        let is_edge = || {
            at(x - 1, y)
                .or(at(x + 1, y))
                .or(at(x, y - 1))
                .or(at(x, y + 1))
                .is_some()
        };
        at(x, y).unwrap_or_else(|| {
            if has_outline && is_edge() {
                OUTLINE
            } else {
                Color::TRANSPARENT
            }
        })
    })
}
