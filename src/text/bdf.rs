//! Reading BDF, the text format of pixel fonts.

use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::pixel::{PixelFont, PixelGlyph};
use crate::geometry::Rect;
use crate::image::legacy_character;

/// The most pixels in a glyph's width, height, offset or advance, and in the font's size.
const LARGEST: i32 = 512;

/// A font as its file describes it.
pub(super) struct Bdf {
    pub family: String,
    pub weight: u16,
    pub italic: bool,
    pub pixels: PixelFont,
}

/// Reads a file's text. An error names the line and the cause.
pub(super) fn parse(text: &str) -> Result<Bdf, String> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text
        .split(ending)
        .zip(1..)
        .map(|(line, number)| Line::new(line, number));
    let mut lines = lines.filter(|line| !line.keyword.is_empty() && !line.is("COMMENT"));
    if !lines.next().is_some_and(|line| line.is("STARTFONT")) {
        return Err("it is not TrueType, OpenType or BDF".into());
    }
    let (mut header, mut glyphs) = (Header::default(), Vec::new());
    loop {
        let line = lines.next().ok_or(CUT_SHORT)?;
        if line.is("ENDFONT") {
            return header.into_font(glyphs);
        } else if line.is("STARTCHAR") {
            glyphs.extend(read_glyph(line, &mut lines, &header)?);
        } else if glyphs.is_empty() {
            header.0.insert(line.keyword.to_ascii_uppercase(), line);
        } else {
            return Err(line.error("expected STARTCHAR or ENDFONT"));
        }
    }
}

const CUT_SHORT: &str = "it is cut short: there is no ENDFONT";

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    keyword: &'a str,
    value: &'a str,
}

impl<'a> Line<'a> {
    fn new(line: &'a str, number: usize) -> Self {
        // DOS editors end a file with this control character.
        let line =
            line.trim_matches(|character: char| character.is_whitespace() || character == '\x1a');
        let (keyword, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Self {
            number,
            keyword,
            value: value.trim_start().trim_matches('"'),
        }
    }

    fn is(&self, keyword: &str) -> bool {
        self.keyword.eq_ignore_ascii_case(keyword)
    }

    fn error(&self, cause: &str) -> String {
        format!("line {}: {:.20}: {cause}", self.number, self.keyword)
    }

    /// The first `N` values.
    fn numbers<T: FromStr, const N: usize>(&self) -> Option<[T; N]> {
        let values = self.value.split_whitespace().take(N);
        let values: Option<Vec<T>> = values.map(|value| value.parse().ok()).collect();
        values?.try_into().ok()
    }

    fn lengths<const N: usize>(&self) -> Result<[i32; N], String> {
        let fit = |lengths: &[i32; N]| lengths.iter().all(|px| (-LARGEST..=LARGEST).contains(px));
        let error = || {
            self.error(&format!(
                "expected {N} whole number(s) of at most {LARGEST}"
            ))
        };
        self.numbers().filter(fit).ok_or_else(error)
    }

    /// A box given as its size and its lower left corner, with `y` upwards.
    fn bounds(&self) -> Result<Rect, String> {
        match self.lengths()? {
            [width, height, x, y] if width.min(height) >= 0 => {
                Ok(Rect::new(x, -y - height, width, height))
            }
            _ => Err(self.error("a size cannot be negative")),
        }
    }
}

/// The lines before the first glyph, by their keywords in capitals.
#[derive(Default)]
struct Header<'a>(FxHashMap<String, Line<'a>>);

impl Header<'_> {
    /// A property, or else that field of an X11 font name such as `-misc-fixed-bold-r-...`.
    fn property(&self, name: &str, field: usize) -> Option<&str> {
        let in_name = || {
            self.0
                .get("FONT")?
                .value
                .strip_prefix('-')?
                .split('-')
                .nth(field)
        };
        let value = self.0.get(name).map(|line| line.value).or_else(in_name);
        value.filter(|value| !value.is_empty())
    }

    fn length(&self, name: &str) -> Result<Option<i32>, String> {
        let length = |line: &Line<'_>| line.lengths().map(|[length]| length);
        self.0.get(name).map(length).transpose()
    }

    fn into_font(self, glyphs: Vec<(u32, PixelGlyph)>) -> Result<Bdf, String> {
        if !(1..usize::from(u16::MAX)).contains(&glyphs.len()) {
            return Err("it must have 1 to 65534 glyphs".into());
        }
        let all = match self.0.get("FONTBOUNDINGBOX") {
            Some(line) => line.bounds()?,
            None => glyphs
                .iter()
                .fold(Rect::EMPTY, |all, (_, glyph)| all.union(glyph.bounds)),
        };
        let ascent = self.length("FONT_ASCENT")?.unwrap_or(-all.top).max(0);
        let descent = self.length("FONT_DESCENT")?.unwrap_or(all.bottom).max(0);
        let size = self.length("PIXEL_SIZE")?.filter(|&size| size > 0);
        let default = self.0.get("DEFAULT_CHAR").and_then(Line::numbers);
        let missing = glyphs.iter().find(|(code, _)| Some([*code]) == default);
        let missing = missing.map(|(_, glyph)| glyph.clone());

        let [registry, encoding] = [("CHARSET_REGISTRY", 12), ("CHARSET_ENCODING", 13)]
            .map(|(name, field)| self.property(name, field).unwrap_or_default());
        let charset = format!("{registry}-{encoding}").to_ascii_lowercase();
        let glyphs = glyphs
            .into_iter()
            .filter_map(|(code, glyph)| Some((character(&charset, code)?, glyph)));
        let size = size.unwrap_or(ascent + descent).max(1);
        let pixels = PixelFont::new(size, [ascent, descent], missing, glyphs).ok_or_else(|| {
            format!("its character set {charset:.40} is not known: use ISO10646-1")
        })?;

        let name = self.0.get("FONT").map(|line| line.value);
        let slant = self.property("SLANT", 3).unwrap_or_default();
        Ok(Bdf {
            family: self
                .property("FAMILY_NAME", 1)
                .or(name)
                .unwrap_or_default()
                .into(),
            weight: weight(self.property("WEIGHT_NAME", 2).unwrap_or_default()),
            italic: slant.eq_ignore_ascii_case("i") || slant.eq_ignore_ascii_case("o"),
            pixels,
        })
    }
}

/// In X11's names, "medium" is the regular weight.
fn weight(name: &str) -> u16 {
    match name.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
        "light" => 300,
        "demibold" | "semibold" => 600,
        "bold" => 700,
        "extrabold" | "black" | "heavy" => 900,
        _ => 400,
    }
}

/// What `code` stands for in an X11 character set.
fn character(charset: &str, code: u32) -> Option<char> {
    let [.., high, low] = code.to_be_bytes();
    let double = |label| legacy_character(label, &[high | 0x80, low | 0x80]);
    match charset.split(['.', '-']).next().unwrap_or_default() {
        "jisx0208" => double("euc-jp"),
        "gb2312" => double("gb2312"),
        "ksc5601" => double("euc-kr"),
        "jisx0201" => legacy_character("shift_jis", &[low]),
        "microsoft" => legacy_character(charset.strip_prefix("microsoft-")?, &[low]),
        "iso8859" | "koi8" if code > 0x7f && charset != "iso8859-1" => {
            legacy_character(charset, &[low])
        }
        // Editors write all sorts of names on fonts that are simply numbered as Unicode is.
        _ => char::from_u32(code),
    }
}

/// The glyph after its `start` line, with its code, unless it has none.
fn read_glyph<'a>(
    start: Line<'a>,
    lines: &mut impl Iterator<Item = Line<'a>>,
    header: &Header<'a>,
) -> Result<Option<(u32, PixelGlyph)>, String> {
    let (mut code, mut advance, mut bounds) = (None, header.length("DWIDTH")?, None);
    let mut line = lines.next().ok_or(CUT_SHORT)?;
    while !line.is("BITMAP") && !line.is("ENDCHAR") {
        if line.is("ENCODING") {
            code = Some(
                line.numbers::<i64, 1>()
                    .ok_or_else(|| line.error("expected a number"))?,
            );
        } else if line.is("DWIDTH") {
            advance = Some(line.lengths::<1>()?[0]);
        } else if line.is("BBX") {
            bounds = Some(line.bounds()?);
        }
        line = lines.next().ok_or(CUT_SHORT)?;
    }
    let (Some([code]), Some(bounds)) = (code, bounds) else {
        return Err(start.error("the glyph needs an ENCODING and a BBX"));
    };
    let (row_bytes, mut rows) = (bounds.size()[0].div_ceil(8) as usize, Vec::new());
    while !line.is("ENDCHAR") {
        line = lines.next().ok_or(CUT_SHORT)?;
        if !line.is("ENDCHAR") {
            read_row(line, row_bytes, &mut rows)?;
        }
    }
    if rows.len() != row_bytes * bounds.height() as usize {
        return Err(line.error(&format!("expected {} rows before it", bounds.height())));
    }
    let glyph = PixelGlyph {
        advance: advance.unwrap_or(bounds.right).max(0),
        bounds,
        rows: rows.into(),
    };
    Ok(u32::try_from(code).ok().map(|code| (code, glyph)))
}

/// Some writers pad rows further than they need.
fn read_row(line: Line<'_>, bytes: usize, rows: &mut Vec<u8>) -> Result<(), String> {
    let digits = line.keyword;
    if digits.len() < bytes * 2 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(line.error(&format!("expected {} hexadecimal digits", bytes * 2)));
    }
    rows.extend((0..bytes).flat_map(|at| u8::from_str_radix(&digits[at * 2..][..2], 16)));
    Ok(())
}
