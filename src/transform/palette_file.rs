//! Palettes from GIMP's `.gpl`, from `.hex` lists and from pictures.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::color::{Color, Palette, PaletteError};
use crate::image::{Picture, PictureError};

const MOST_TEXT_BYTES: usize = 1 << 20;
const GIMP_HEADER: &str = "gimp palette";

/// Text that is no palette.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaletteTextError {
    /// A line holds something else than colours.
    #[error("line {line}: {found:?} is not {expected}")]
    Line {
        /// Its number, from 1.
        line: usize,
        /// The start of what is there.
        found: String,
        /// What should be.
        expected: &'static str,
    },
    /// There are no colours, or too many.
    #[error(transparent)]
    Colors(#[from] PaletteError),
}

/// A palette file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct PaletteFileError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Text(#[from] PaletteTextError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("{0}, and each colour in a picture counts")]
    Colors(#[from] PaletteError),
    #[error("a palette that is not a picture may be at most 1 MiB")]
    TooLong,
}

impl Palette {
    /// Reads a file that [`Self::parse`] or [`Picture::load`] takes, whatever its name ends in.
    ///
    /// # Errors
    /// If the file is missing or damaged, or has no colours or over 256. The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PaletteFileError> {
        let path = path.as_ref();
        read(path).map_err(|cause| PaletteFileError {
            path: path.into(),
            cause,
        })
    }

    /// Reads a GIMP palette, or else a list of `rrggbb` or `#rrggbb` colours. Indices follow the
    /// order of the text.
    ///
    /// ```
    /// use repaint::Palette;
    ///
    /// let gimp = Palette::parse("GIMP Palette\nName: Two\n0 0 0 Ink\n255 128 0 Amber")?;
    /// assert_eq!(gimp, Palette::parse("000000\nFF8000")?);
    /// # Ok::<(), repaint::transform::PaletteTextError>(())
    /// ```
    ///
    /// # Errors
    /// At the first line that is wrong, or if there are no colours or over 256.
    pub fn parse(text: &str) -> Result<Self, PaletteTextError> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let mut lines = (lines.map(|line| line.trim_start_matches('\u{feff}').trim()))
            .zip(1..)
            .filter(|(line, _)| !line.is_empty())
            .peekable();
        let header = lines.next_if(|(line, _)| line.eq_ignore_ascii_case(GIMP_HEADER));
        let colors = match header {
            Some(_) => gimp_colors(lines)?,
            None => hex_colors(lines)?,
        };
        Ok(Self::new(colors)?)
    }

    /// The colours of a picture such as a strip of swatches, in the order in which they first
    /// appear, row by row.
    ///
    /// # Errors
    /// If it has no opaque colour, or more than 256 colours.
    pub fn from_picture(picture: &Picture) -> Result<Self, PaletteError> {
        let runs = picture.pixels().chunk_by(|a, b| a == b);
        let colors = runs.map(|run| match Color::from_pixel(run[0]) {
            color if color.a < 128 => Color::TRANSPARENT,
            color => color.with_alpha(255),
        });
        let mut seen = FxHashSet::default();
        Self::new(colors.filter(|&color| seen.insert(color)))
    }
}

fn read(path: &Path) -> Result<Palette, Cause> {
    let mut bytes = Vec::new();
    let mut start = File::open(path)?.take(MOST_TEXT_BYTES as u64 + 1);
    start.read_to_end(&mut bytes)?;
    let whole = bytes.len() <= MOST_TEXT_BYTES;
    match (::image::guess_format(&bytes).is_ok(), whole) {
        (true, true) => Ok(Palette::from_picture(&Picture::decode(&bytes)?)?),
        (true, false) => {
            let picture = Picture::load(path).map_err(|error| match error {
                PictureError::File { cause, .. } => *cause,
                error => error,
            })?;
            Ok(Palette::from_picture(&picture)?)
        }
        (false, true) => Ok(Palette::parse(&encoding_rs::UTF_8.decode(&bytes).0)?),
        (false, false) => Err(Cause::TooLong),
    }
}

fn wrong(line: usize, found: &str, expected: &'static str) -> PaletteTextError {
    PaletteTextError::Line {
        line,
        found: found.chars().take(40).collect(),
        expected,
    }
}

fn gimp_colors<'a>(
    lines: impl Iterator<Item = (&'a str, usize)>,
) -> Result<Vec<Color>, PaletteTextError> {
    let (mut colors, mut has_alpha) = (Vec::new(), false);
    for (line, number) in lines.filter(|(line, _)| !line.starts_with('#')) {
        let (key, value) = line.split_once(':').unwrap_or_default();
        match key.trim_end().to_ascii_lowercase().as_str() {
            "name" | "columns" => continue,
            // Aseprite adds this.
            "channels" => {
                has_alpha = value.trim().eq_ignore_ascii_case("rgba");
                continue;
            }
            _ => {}
        }
        let mut words = line.split_whitespace();
        let mut next = || {
            let value = words.next().and_then(|word| word.parse().ok());
            value.ok_or_else(|| wrong(number, line, "a colour: each channel must be 0 to 255"))
        };
        let color = Color::rgb(next()?, next()?, next()?);
        colors.push(color.with_alpha(if has_alpha { next()? } else { 255 }));
    }
    Ok(colors)
}

fn hex_colors<'a>(
    lines: impl Iterator<Item = (&'a str, usize)>,
) -> Result<Vec<Color>, PaletteTextError> {
    const EXPECTED: &str = "a colour (rrggbb, #rrggbb or #rrggbbaa) or the header \"GIMP Palette\"";
    let mut colors = Vec::new();
    for (line, number) in lines.filter(|(line, _)| !line.starts_with(';')) {
        let words = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
        let is_comment = |word: &str| word == "#" || word.starts_with("//");
        for word in (words.take_while(|word| !is_comment(word))).filter(|word| !word.is_empty()) {
            // Without a `#`, eight digits could have their alpha at either end.
            let digits = word.trim_start_matches("0x");
            let color = match word.starts_with('#') {
                true => word.parse().ok(),
                false if digits.len() == 6 => format!("#{digits}").parse().ok(),
                false => None,
            };
            colors.push(color.ok_or_else(|| wrong(number, word, EXPECTED))?);
        }
    }
    Ok(colors)
}
