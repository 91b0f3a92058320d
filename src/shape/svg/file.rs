//! Reading an SVG file, and refusing what could not be drawn in bounded time and memory.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use resvg::usvg::{self, ImageHrefResolver, ShapeRendering, Tree, roxmltree};

use super::icon::Tiles;
use crate::image::{decode_text, surviving};

/// Elements whose cost a few bytes, or a large scale, can raise without bound.
const REFUSED: [&str; 7] = [
    "pattern",
    "feConvolveMatrix",
    "feDiffuseLighting",
    "feDisplacementMap",
    "feMorphology",
    "feSpecularLighting",
    "feTurbulence",
];
const LEFT_OUT: [&str; 2] = ["text", "image"];

/// An SVG file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SvgError {
    /// It is damaged, past a limit, or uses what is not drawn.
    #[error("not a usable SVG picture: {0}")]
    Unusable(String),
    /// The system refused to read it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Either of the others, about a file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<SvgError>,
    },
}

fn unusable(cause: impl fmt::Display) -> SvgError {
    SvgError::Unusable(cause.to_string())
}

/// An SVG picture for [`Icon`](super::Icon) components. Clones share it, and the pixels drawn of it.
///
/// It never reads another file or the network: `<image>` is left out, as is `<text>`, each with a
/// logged warning. A file with patterns, or with lighting, noise, morphology, displacement or
/// convolution filters, is refused.
#[derive(Clone)]
pub struct Svg(pub(super) Arc<Data>);

pub(super) struct Data {
    text: String,
    smooth: Tree,
    /// Whether edges are smooth is settled when the file is parsed.
    crisp: OnceLock<Option<Tree>>,
    pub tiles: Tiles,
}

impl Svg {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 4 << 20;
    /// How deep its elements may nest.
    pub const MAX_DEPTH: usize = 64;

    /// Reads a file.
    ///
    /// # Errors
    /// If it is missing, damaged, past a limit or uses what is refused. The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SvgError> {
        let read = || {
            let (file, mut bytes) = (File::open(&path)?, Vec::new());
            file.take(Self::MAX_BYTES as u64 + 1)
                .read_to_end(&mut bytes)?;
            Self::decode(&bytes)
        };
        read().map_err(|cause| SvgError::File {
            path: path.as_ref().into(),
            cause: Box::new(cause),
        })
    }

    /// Like [`Self::load`], from the bytes or text of a file.
    ///
    /// # Errors
    /// If it is damaged, past a limit or uses what is refused.
    pub fn decode(bytes: impl AsRef<[u8]>) -> Result<Self, SvgError> {
        let bytes = bytes.as_ref();
        if bytes.len() > Self::MAX_BYTES {
            return Err(unusable(format_args!(
                "it is over {} bytes",
                Self::MAX_BYTES
            )));
        }
        if bytes.starts_with(&[0x1f, 0x8b]) {
            return Err(unusable("it is compressed: unpack it with gunzip"));
        }
        let text = decode_text(bytes).into_owned();
        if depth(&text) > Self::MAX_DEPTH {
            let most = Self::MAX_DEPTH;
            return Err(unusable(format_args!(
                "its elements nest more than {most} deep"
            )));
        }
        Ok(Self(Arc::new(Data {
            smooth: parse(&text, ShapeRendering::default())?,
            text,
            crisp: OnceLock::new(),
            tiles: Tiles::default(),
        })))
    }

    /// The width and height that the file gives.
    pub fn size(&self) -> Vec2 {
        let size = self.0.smooth.size();
        Vec2::new(size.width(), size.height())
    }

    pub(super) fn tree(&self, antialias: bool) -> &Tree {
        let parse = || parse(&self.0.text, ShapeRendering::CrispEdges).ok();
        let crisp = (!antialias).then(|| self.0.crisp.get_or_init(parse).as_ref());
        crisp.flatten().unwrap_or(&self.0.smooth)
    }
}

fn parse(text: &str, shape_rendering: ShapeRendering) -> Result<Tree, SvgError> {
    let xml = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    // XML allows nothing before its declaration, but editors leave blank lines there.
    let start = text.trim_start();
    let text = if start.starts_with("<?xml") {
        start
    } else {
        text
    };
    let document = roxmltree::Document::parse_with_options(text, xml).map_err(unusable)?;
    let find = |name| document.descendants().find(|node| node.has_tag_name(name));
    for name in REFUSED {
        if let Some(node) = find(name) {
            let place = document.text_pos_at(node.range().start);
            return Err(unusable(format_args!(
                "<{name}> at {place} is not supported"
            )));
        }
    }
    let outlines = document.descendants().flat_map(|node| node.attributes());
    let mut outlines =
        outlines.filter(|attribute| matches!(attribute.name(), "d" | "r" | "rx" | "ry"));
    if let Some(outline) = outlines.find(|outline| has_huge_number(outline.value())) {
        let place = document.text_pos_at(outline.range().start);
        return Err(unusable(format_args!(
            "a number at {place} has over ten digits before its point"
        )));
    }
    for name in LEFT_OUT.into_iter().filter(|&name| find(name).is_some()) {
        log::warn!("<{name}> in an SVG picture is not drawn: convert it to paths");
    }
    let options = usvg::Options {
        shape_rendering,
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| None),
        },
        ..Default::default()
    };
    surviving(|| Tree::from_xmltree(&document, &options))
        .ok_or_else(|| unusable("it holds numbers that cannot be drawn"))?
        .map_err(unusable)
}

/// An arc is cut into more curves the larger it is, so an astronomical one takes minutes to read.
fn has_huge_number(mut text: &str) -> bool {
    fn digits(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    while let Some(start) = text.find(|sign: char| sign.is_ascii_digit() || sign == '.') {
        let (whole, rest) = digits(&text[start..]);
        let rest = rest
            .strip_prefix('.')
            .map_or(rest, |fraction| digits(fraction).1);
        let power = rest.strip_prefix(['e', 'E']).unwrap_or_default();
        let power = digits(power.trim_start_matches('+')).0;
        let power = power.parse().unwrap_or(power.len());
        if whole.trim_start_matches('0').len().saturating_add(power) > 10 {
            return true;
        }
        text = rest;
    }
    false
}

/// How deep the elements nest. The XML parser recurses, so this must be known before it runs.
fn depth(mut text: &str) -> usize {
    const SKIPPED: [[&str; 2]; 3] = [["!--", "-->"], ["![CDATA[", "]]>"], ["?", "?>"]];
    let (mut depth, mut deepest) = (0usize, 0);
    while let Some((_, tag)) = text.split_once('<') {
        text = tag;
        if let Some([_, end]) = SKIPPED.iter().find(|[start, _]| tag.starts_with(start)) {
            text = tag.split_once(end).map_or("", |(_, rest)| rest);
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with('!') && !closes_itself(tag) {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

fn closes_itself(tag: &str) -> bool {
    let (mut quote, mut previous) = (None, 0);
    for byte in tag.bytes().take_while(|&byte| byte != b'<') {
        match (quote, byte) {
            (None, b'>') => return previous == b'/',
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        previous = byte;
    }
    false
}

/// They are equal when they are clones of one, which is quick to tell.
impl PartialEq for Svg {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Svg({}x{})", self.size().x, self.size().y)
    }
}
