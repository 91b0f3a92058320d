//! Font files.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use swash::{CacheKey, FontDataRef, FontRef, StringId, Style, tag_from_bytes};

use super::bdf;
use super::pixel::PixelFont;
use crate::image::{decode_text, surviving};

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The largest font file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;

const DAMAGED: &str = "it is damaged or cut short";
const NO_SUCH_INDEX: &str = "it holds no font at that index";

/// A font that cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// The data is damaged, or in no format that is read.
    #[error("not a readable font: {0}")]
    Unreadable(String),
    /// No installed font has this family name.
    #[error("no font of the family {0:?} is installed")]
    NotInstalled(String),
    /// The system refused to read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Any of the others, about a file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<FontError>,
    },
}

/// One TrueType, OpenType or BDF font. Clones share its data.
#[derive(Clone)]
pub struct Font(Arc<Data>);

struct Data {
    shapes: Shapes,
    family: String,
    weight: u16,
    italic: bool,
    colored: bool,
}

/// What a font's glyphs are made from.
pub(super) enum Shapes {
    Outlines(Outlines),
    Pixels(PixelFont),
}

pub(super) struct Outlines {
    bytes: Bytes,
    offset: u32,
    key: CacheKey,
    pub shaper: harfrust::Font,
}

impl Outlines {
    pub fn tables(&self) -> FontRef<'_> {
        FontRef {
            data: (*self.bytes).as_ref(),
            offset: self.offset,
            key: self.key,
        }
    }
}

impl Font {
    /// Reads a `.ttf`, `.otf` or `.bdf` file, or the first font of a `.ttc` collection.
    ///
    /// # Errors
    /// If the file is missing or is not a font. The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FontError> {
        Self::load_indexed(path.as_ref(), 0)
    }

    fn load_indexed(path: &Path, index: u32) -> Result<Self, FontError> {
        let read = || {
            let metadata = std::fs::metadata(path)?;
            if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
                return Err(FontError::Unreadable(
                    "it must be a file of at most 256 MiB".into(),
                ));
            }
            Self::from_collection(std::fs::read(path)?, index)
        };
        read().map_err(|cause| FontError::File {
            path: path.into(),
            cause: Box::new(cause),
        })
    }

    /// From the bytes of a font file, such as `include_bytes!` gives.
    ///
    /// # Errors
    /// If they are not a font.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, FontError> {
        Self::from_collection(bytes, 0)
    }

    /// The font at `index` of a collection.
    ///
    /// # Errors
    /// If the bytes are not a font, or hold none at that index.
    pub fn from_collection(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        index: u32,
    ) -> Result<Self, FontError> {
        let bytes: Bytes = Arc::new(bytes);
        let data = match FontDataRef::new((*bytes).as_ref()) {
            Some(file) => surviving(|| Data::from_tables(&bytes, file, index))
                .unwrap_or_else(|| Err(DAMAGED.into())),
            None => Data::from_bdf((*bytes).as_ref(), index),
        };
        Ok(Self(Arc::new(data.map_err(FontError::Unreadable)?)))
    }

    /// Scans the system's fonts, and loads every style of one family. Nothing else scans them.
    ///
    /// # Errors
    /// If no such family is installed, or one of its files cannot be read.
    #[cfg(feature = "system-fonts")]
    pub fn system(family: &str) -> Result<Vec<Self>, FontError> {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database
            .faces()
            .filter(|face| {
                face.families
                    .iter()
                    .any(|(name, _)| name.eq_ignore_ascii_case(family))
            })
            .collect();
        faces.sort_by_key(|face| {
            (
                face.stretch != fontdb::Stretch::Normal,
                &face.post_script_name,
            )
        });
        let fonts = faces.iter().filter_map(|face| match &face.source {
            fontdb::Source::File(path) => Some(Self::load_indexed(path, face.index)),
            _ => None,
        });
        let fonts = fonts.collect::<Result<Vec<_>, _>>()?;
        if fonts.is_empty() {
            Err(FontError::NotInstalled(family.into()))
        } else {
            Ok(fonts)
        }
    }

    /// DejaVu Sans, regular and bold.
    pub(super) fn built_in() -> [Self; 2] {
        [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(|bytes| Self::from_bytes(bytes).expect("the built-in fonts are whole"))
    }

    /// The name by which a [`TextStyle`](crate::TextStyle) asks for it.
    pub fn family(&self) -> &str {
        &self.0.family
    }

    /// From 100 to 900: 400 is regular and 700 is bold.
    pub fn weight(&self) -> u16 {
        self.0.weight
    }

    /// Whether it is italic or oblique.
    pub fn is_italic(&self) -> bool {
        self.0.italic
    }

    pub(super) fn is_colored(&self) -> bool {
        self.0.colored
    }

    pub(super) fn shapes(&self) -> &Shapes {
        &self.0.shapes
    }

    pub(super) fn pixels(&self) -> Option<&PixelFont> {
        match self.shapes() {
            Shapes::Pixels(pixels) => Some(pixels),
            Shapes::Outlines(_) => None,
        }
    }
}

impl Data {
    fn from_tables(bytes: &Bytes, file: FontDataRef<'_>, index: u32) -> Result<Self, String> {
        let font = file.get(index as usize).ok_or(NO_SUCH_INDEX)?;
        let has = |table: &[u8; 4]| font.table(tag_from_bytes(table)).is_some();
        let colored = [b"CBDT", b"sbix", b"COLR"].into_iter().any(has);
        let has_shapes = colored || [b"glyf", b"CFF ", b"CFF2"].into_iter().any(has);
        let whole = has_shapes
            && holds_its_tables(font) == Some(true)
            && [b"cmap", b"head", b"hmtx", b"maxp", b"name"]
                .into_iter()
                .all(has);
        let shaper = harfrust::Font::new(bytes.clone(), index)
            .filter(|_| whole && font.metrics(&[]).units_per_em >= 16)
            .ok_or(DAMAGED)?;
        let names = font.localized_strings();
        let name = |id| {
            names
                .find_by_id(id, Some("en-US"))
                .or_else(|| names.find_by_id(id, None))
        };
        let family = name(StringId::TypographicFamily).or_else(|| name(StringId::Family));
        Ok(Self {
            shapes: Shapes::Outlines(Outlines {
                bytes: bytes.clone(),
                offset: font.offset,
                key: font.key,
                shaper,
            }),
            family: family.map(|name| name.to_string()).unwrap_or_default(),
            weight: font.attributes().weight().0,
            italic: font.attributes().style() != Style::Normal,
            colored,
        })
    }

    fn from_bdf(bytes: &[u8], index: u32) -> Result<Self, String> {
        let hint = match bytes {
            [0x1f, 0x8b, ..] => "it is compressed: unpack it with gunzip",
            [1, b'f', b'c', b'p', ..] => "it is PCF: convert it with pcf2bdf",
            [b'w', b'O', b'F', ..] => "it is WOFF: convert it to TrueType or OpenType",
            _ if index > 0 => NO_SUCH_INDEX,
            _ => {
                return bdf::parse(&decode_text(bytes)).map(|font| Self {
                    shapes: Shapes::Pixels(font.pixels),
                    family: font.family,
                    weight: font.weight,
                    italic: font.italic,
                    colored: false,
                });
            }
        };
        Err(hint.into())
    }
}

/// Whether no table runs past the end of the file. One that did would be ignored in silence, and
/// with it perhaps all kerning or joining.
fn holds_its_tables(font: FontRef<'_>) -> Option<bool> {
    let header = font.data.get(font.offset as usize..)?;
    let count = u16::from_be_bytes(*header.get(4..)?.first_chunk()?);
    let records = header
        .get(12..12 + 16 * usize::from(count))?
        .as_chunks::<4>()
        .0;
    let number = |bytes| u64::from(u32::from_be_bytes(bytes));
    let end = |record: &[[u8; 4]]| number(record[2]) + number(record[3]);
    Some(
        records
            .chunks(4)
            .all(|record| end(record) <= font.data.len() as u64),
    )
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:?}, {})", self.family(), self.weight())
    }
}
