//! Font files.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use swash::{CacheKey, FontDataRef, FontRef, StringId, Style, tag_from_bytes};

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The largest font file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;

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

/// One TrueType or OpenType font. Clones share its data.
#[derive(Clone)]
pub struct Font(Arc<Data>);

struct Data {
    bytes: Bytes,
    offset: u32,
    key: CacheKey,
    shaper: harfrust::Font,
    family: String,
    weight: u16,
    italic: bool,
    colored: bool,
}

impl Font {
    /// Reads a `.ttf` or `.otf` file, or the first font of a `.ttc` collection.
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
        let unreadable = |cause: &str| FontError::Unreadable(cause.into());
        let bytes: Bytes = Arc::new(bytes);
        let file = FontDataRef::new((*bytes).as_ref())
            .ok_or_else(|| unreadable("it is not TrueType or OpenType"))?;
        let font = file
            .get(index as usize)
            .ok_or_else(|| unreadable("it holds no font at that index"))?;
        let has = |table: &[u8; 4]| font.table(tag_from_bytes(table)).is_some();
        let colored = [b"CBDT", b"sbix", b"COLR"].into_iter().any(has);
        let has_shapes = colored || [b"glyf", b"CFF ", b"CFF2"].into_iter().any(has);
        let whole = has_shapes
            && [b"cmap", b"head", b"hmtx", b"maxp", b"name"]
                .into_iter()
                .all(has);
        let shaper = harfrust::Font::new(bytes.clone(), index)
            .filter(|_| whole && font.metrics(&[]).units_per_em >= 16)
            .ok_or_else(|| unreadable("it is damaged or cut short"))?;
        let names = font.localized_strings();
        let name = |id| {
            names
                .find_by_id(id, Some("en-US"))
                .or_else(|| names.find_by_id(id, None))
        };
        let family = name(StringId::TypographicFamily).or_else(|| name(StringId::Family));
        Ok(Self(Arc::new(Data {
            offset: font.offset,
            key: font.key,
            shaper,
            family: family.map(|name| name.to_string()).unwrap_or_default(),
            weight: font.attributes().weight().0,
            italic: font.attributes().style() != Style::Normal,
            colored,
            bytes,
        })))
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

    pub(super) fn shaper(&self) -> &harfrust::Font {
        &self.0.shaper
    }

    pub(super) fn tables(&self) -> FontRef<'_> {
        FontRef {
            data: (*self.0.bytes).as_ref(),
            offset: self.0.offset,
            key: self.0.key,
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:?}, {})", self.family(), self.weight())
    }
}
