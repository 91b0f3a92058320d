//! Tile data in each of its encodings. No more is decoded than the stated size calls for.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};

use crate::geometry::Rect;

/// The global tile ids of a finite layer, or of one chunk of an infinite one, row by row.
pub(super) struct Chunk {
    pub area: Rect,
    pub gids: Vec<u32>,
}

/// How a `<data>` element stores its tiles.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Encoding {
    /// A `<tile>` element for each.
    #[default]
    Elements,
    Csv,
    Plain,
    Zlib,
    Gzip,
    Zstd,
}

impl Encoding {
    pub fn new(encoding: &str, compression: &str) -> Result<Self, String> {
        Ok(match (encoding, compression) {
            ("", "") => Self::Elements,
            ("csv", "") => Self::Csv,
            ("base64", "") => Self::Plain,
            ("base64", "zlib") => Self::Zlib,
            ("base64", "gzip") => Self::Gzip,
            ("base64", "zstd") => Self::Zstd,
            _ => {
                return Err(format!(
                    "tile data with encoding {encoding:?} and compression {compression:?} is not supported"
                ));
            }
        })
    }
}

impl Chunk {
    /// Decodes `text`, unless the tiles came as elements, and checks that they fill the area.
    pub fn complete(&mut self, encoding: Encoding, text: &str) -> Result<(), String> {
        let expected = self.area.area() as usize;
        match encoding {
            Encoding::Elements => {}
            Encoding::Csv => self.gids = decode_csv(text, expected + 1)?,
            _ => {
                self.gids = decode_binary(encoding, text, expected + 1)
                    .map_err(|cause| format!("the tile data is damaged: {cause}"))?;
            }
        }
        let [width, height] = self.area.size();
        match self.gids.len() {
            found if found == expected => Ok(()),
            found if found < expected => {
                Err(format!("{found} tiles do not fill {width}x{height} cells"))
            }
            _ => Err(format!(
                "there are more tiles than fit {width}x{height} cells"
            )),
        }
    }
}

fn decode_csv(text: &str, most: usize) -> Result<Vec<u32>, String> {
    let fields = text.trim().split_terminator(',').take(most);
    fields.map(parse_gid).collect()
}

pub(super) fn parse_gid(field: &str) -> Result<u32, String> {
    let field = field.trim();
    field.parse().map_err(|_| {
        let start: String = field.chars().take(20).collect();
        format!("{start:?} is not a tile number")
    })
}

fn decode_binary(encoding: Encoding, text: &str, most: usize) -> io::Result<Vec<u32>> {
    let digits: Vec<u8> = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    let packed = BASE64_STANDARD.decode(digits).map_err(io::Error::other)?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read + '_> = match encoding {
        Encoding::Zlib => Box::new(ZlibDecoder::new(packed)),
        Encoding::Gzip => Box::new(GzDecoder::new(packed)),
        Encoding::Zstd => Box::new(zstd::Decoder::with_buffer(packed)?),
        _ => Box::new(packed),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64 * 4).read_to_end(&mut bytes)?;
    match bytes.as_chunks() {
        (gids, []) => Ok(gids.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(io::Error::other("it ends within a tile")),
    }
}
