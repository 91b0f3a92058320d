//! A pixel font of capitals. `font.txt` has blocks of characters, each above its glyph.

use std::error::Error;
use std::fmt::Write;

use repaint::Font;

pub const SIZE: f32 = 10.0;

pub fn font() -> Result<Font, Box<dyn Error>> {
    let mut glyphs = vec![(' ', vec![".."; 6])];
    let lines: Vec<_> = include_str!("font.txt")
        .lines()
        .filter(|line| !line.is_empty())
        .collect();
    for block in lines.chunks(7) {
        for (index, character) in block[0]
            .chars()
            .filter(|&character| character != ' ')
            .enumerate()
        {
            let rows: Vec<_> = block[1..]
                .iter()
                .filter_map(|row| row.split(' ').nth(index))
                .collect();
            if character.is_alphabetic() {
                glyphs.push((character.to_ascii_lowercase(), rows.clone()));
            }
            glyphs.push((character, rows));
        }
    }
    let mut bdf = String::from("STARTFONT 2.1\nFONT Quiver\nFONT_ASCENT 8\nFONT_DESCENT 2\n");
    for (character, rows) in glyphs {
        let (code, width) = (u32::from(character), rows[0].len());
        writeln!(
            bdf,
            "STARTCHAR {code}\nENCODING {code}\nDWIDTH {} 0",
            width + 1
        )?;
        writeln!(bdf, "BBX {width} {} 0 0\nBITMAP", rows.len())?;
        for row in rows {
            let bits = row
                .bytes()
                .fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#'));
            writeln!(bdf, "{:02X}", bits << (8 - width))?;
        }
        bdf += "ENDCHAR\n";
    }
    Ok(Font::from_bytes(bdf + "ENDFONT\n")?)
}
