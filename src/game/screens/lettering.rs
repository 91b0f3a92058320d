//! A pixel font of capitals, which stays legible on the smallest screens and in one bit.

use super::Screens;
use crate::text::Font;

/// The font's own size, and the height of its letters.
pub(super) const SIZE: i32 = 8;
const HEIGHT: usize = 7;

/// Strips of glyphs: a line that names them, and then their rows, all in columns.
const SHEET: &str = include_str!("lettering.txt");

pub(super) fn font() -> Font {
    let mut glyphs = vec![glyph(' ', &["..."; HEIGHT])];
    for strip in Vec::from_iter(SHEET.lines()).chunks(HEIGHT + 1) {
        let cells = |line: &&'static str| Vec::from_iter(line.split_whitespace());
        let rows = Vec::from_iter(strip[1..].iter().map(cells));
        for (column, name) in strip[0].replace(' ', "").chars().enumerate() {
            let rows = Vec::from_iter(rows.iter().map(|row| row[column]));
            glyphs.push(glyph(name, &rows));
            glyphs.extend(
                name.is_ascii_uppercase()
                    .then(|| glyph(name.to_ascii_lowercase(), &rows)),
            );
        }
    }
    let family = Screens::FONT;
    let bdf = format!(
        "STARTFONT 2.1\nFONT {family}\nSIZE {SIZE} 72 72\nFONTBOUNDINGBOX 7 {HEIGHT} 0 0\n\
         STARTPROPERTIES 6\nFAMILY_NAME \"{family}\"\nPIXEL_SIZE {SIZE}\n\
         FONT_ASCENT {HEIGHT}\nFONT_DESCENT 2\nCHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\n\
         ENDPROPERTIES\nCHARS {}\n{}ENDFONT\n",
        glyphs.len(),
        glyphs.concat(),
    );
    Font::from_bytes(bdf).expect("the built-in lettering is well formed")
}

/// A glyph as a BDF file has it.
fn glyph(character: char, rows: &[&str]) -> String {
    let bits = |row: &&str| {
        let set = row.match_indices('#').map(|(x, _)| 0x80 >> x);
        format!("{:02X}\n", set.sum::<u8>())
    };
    let (code, width) = (u32::from(character), rows[0].len());
    format!(
        "STARTCHAR {code}\nENCODING {code}\nDWIDTH {} 0\nBBX {width} {HEIGHT} 0 0\nBITMAP\n{}ENDCHAR\n",
        width + 1,
        String::from_iter(rows.iter().map(bits)),
    )
}
