//! Screens one XML file for the `tiled` crate: checks the limits, takes the tile data out, and
//! fills in what the crate insists on but Tiled does not.

use std::borrow::Cow;
use std::error::Error;
use std::path::Path;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

use super::cells::{Chunk, Encoding, parse_gid};
use crate::geometry::Rect;
use crate::tiled::MapError;
use crate::tiled::limits::{MAX_CELLS, MAX_NAME_BYTES, MAX_NESTING};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// What the crate gets to read.
pub(super) struct Markup {
    pub text: Vec<u8>,
    /// Where each tag ends in the text, and its line in the file.
    pub tags: Vec<(usize, usize)>,
}

/// What was taken out of a map.
#[derive(Default)]
pub(super) struct Extract {
    /// Of each tileset.
    pub first_gids: Vec<u32>,
    /// The chunks of each tile layer, in the file's order.
    pub layers: Vec<Vec<Chunk>>,
}

pub(super) fn screen(path: &Path, bytes: &[u8]) -> Result<(Markup, Extract), MapError> {
    let text = decode(bytes).map_err(|cause| MapError::new(path, None, cause))?;
    let mut reader = Reader::from_str(&text);
    reader.expand_empty_elements(true);
    let (mut screen, mut writer) = (Screen::default(), Writer::new(Vec::new()));
    let (mut tags, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        let position = reader.buffer_position().min(text.len());
        let passed = &text.as_bytes()[counted..position];
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let mut step = || -> Outcome<bool> {
            let event = reader.read_event()?;
            let more = event != Event::Eof;
            if let Some(event) = screen.pass(event)? {
                let is_tag = matches!(event, Event::Start(_) | Event::Empty(_) | Event::End(_));
                writer.write_event(event)?;
                tags.extend(is_tag.then(|| (writer.get_ref().len(), line)));
            }
            Ok(more)
        };
        if !step().map_err(|cause| MapError::new(path, Some(line), cause))? {
            let text = writer.into_inner();
            return Ok((Markup { text, tags }, screen.extract));
        }
    }
}

fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    if damaged {
        Err("it is not UTF-8 text")
    } else if text.trim_start().starts_with('{') {
        Err("JSON is not supported: save it from Tiled as TMX, TSX or TX")
    } else {
        // XML reads every line ending as a line feed, which the parser leaves to us.
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

#[derive(Default)]
struct Screen {
    /// The names of the open elements.
    open: Vec<Vec<u8>>,
    infinite: bool,
    /// Whether a `<tileset>` that only names a file is open.
    in_reference: bool,
    /// The cells of the open tile layer.
    layer: Option<Rect>,
    /// How the open `<data>` element is encoded.
    data: Option<Encoding>,
    chunk: Option<Chunk>,
    chunk_text: String,
    cells: u64,
    extract: Extract,
}

impl Screen {
    /// What the crate is to read in place of `event`.
    fn pass<'a>(&mut self, event: Event<'a>) -> Outcome<Option<Event<'a>>> {
        let in_data = self.data.is_some();
        // The editor's terrain brushes are of no use here, and the crate refuses their older form.
        let in_brushes = self.open.iter().any(|name| name == b"wangsets");
        match event {
            Event::End(_) if std::mem::take(&mut self.in_reference) => return Ok(None),
            Event::Start(_) if self.in_reference => {
                return Err("a tileset with a source holds nothing itself".into());
            }
            Event::Start(mut tag) => {
                if self.open.len() == MAX_NESTING {
                    return Err(format!("elements nest more than {MAX_NESTING} deep").into());
                }
                if in_data {
                    self.start_in_data(&tag)?;
                } else {
                    self.start(&mut tag)?;
                }
                // The crate would take the end of a reference for the end of its parent.
                if self.in_reference {
                    return Ok(Some(Event::Empty(tag)));
                }
                let is_kept =
                    self.data.is_none() && !in_brushes && tag.local_name().as_ref() != b"wangsets";
                self.open.push(tag.local_name().as_ref().into());
                return Ok(is_kept.then_some(Event::Start(tag)));
            }
            Event::End(_) => self.end()?,
            Event::Text(ref text) if in_data => self.chunk_text += &text.unescape()?,
            Event::CData(ref text) if in_data => self.chunk_text += str::from_utf8(text)?,
            Event::Eof if !self.open.is_empty() => return Err("the file is cut short".into()),
            Event::Comment(_) => return Ok(None),
            _ => {}
        }
        Ok((!in_data && !in_brushes).then_some(event))
    }

    /// Whether the open elements are a map and groups, which is where the crate looks for layers.
    fn is_among_layers(open: &[Vec<u8>]) -> bool {
        open.split_first().is_some_and(|(root, groups)| {
            root == b"map" && groups.iter().all(|name| name == b"group")
        })
    }

    fn start(&mut self, tag: &mut BytesStart<'_>) -> Outcome {
        for key in ["name", "type", "class"] {
            if text(tag, key)?.len() > MAX_NAME_BYTES {
                return Err(format!("a {key} is longer than {MAX_NAME_BYTES} bytes").into());
            }
        }
        let parent = self.open.last().map_or(&[][..], Vec::as_slice);
        match (parent, tag.local_name().into_inner()) {
            (b"", b"map") => self.infinite = text(tag, "infinite")? == "1",
            (_, b"tileset") => {
                if self.open == [b"map"] {
                    self.extract.first_gids.push(number(tag, "firstgid")?);
                }
                self.in_reference = !text(tag, "source")?.is_empty();
                // The crate counts a template's tiles from 1, whatever its tileset says.
                if parent == b"template" && !(self.in_reference && text(tag, "firstgid")? == "1") {
                    return Err(r#"a template's tileset needs a `source`, and firstgid="1""#.into());
                }
                if !self.in_reference {
                    number::<u32>(tag, "tilewidth")?;
                    number::<u32>(tag, "tileheight")?;
                    // As in Tiled, the picture decides these. The crate would allocate by them.
                    set(tag, &[("tilecount", "0"), ("columns", "0")])?;
                }
            }
            (b"imagelayer", b"image")
                if text(tag, "source")?.is_empty() && text(tag, "format")?.is_empty() =>
            {
                set(
                    tag,
                    &[("source", NO_PICTURE), ("width", "0"), ("height", "0")],
                )?;
            }
            (_, b"image") if text(tag, "source")?.is_empty() => {
                return Err("pictures within the file are not supported".into());
            }
            (_, b"image") => set(tag, &[("width", "0"), ("height", "0")])?,
            (_, b"property" | b"item") if text(tag, "value")?.is_empty() => {
                let default = match &*text(tag, "type")? {
                    "bool" => "false",
                    "color" => "#00000000",
                    "int" | "float" | "object" => "0",
                    _ => return Ok(()),
                };
                set(tag, &[("value", default)])?;
            }
            // Tiled 1.9 wrote `class`, which the crate would let a template's `type` overrule.
            (_, b"object") if text(tag, "type")?.is_empty() && !text(tag, "class")?.is_empty() => {
                let class = text(tag, "class")?.into_owned();
                set(tag, &[("type", &class)])?;
            }
            // Before Tiled 0.15, these were its offset.
            (_, b"imagelayer") if text(tag, "offsetx")?.is_empty() => {
                for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                    let value = text(tag, old)?.into_owned();
                    if !value.is_empty() {
                        set(tag, &[(new, &value)])?;
                    }
                }
            }
            (_, b"layer") if Self::is_among_layers(&self.open) => {
                self.layer = Some(Rect::from_size(size(tag)?));
                self.extract.layers.push(Vec::new());
            }
            (b"layer", b"data") if Self::is_among_layers(&self.open[..self.open.len() - 1]) => {
                let encoding = Encoding::new(&text(tag, "encoding")?, &text(tag, "compression")?)?;
                self.data = Some(encoding);
                if let Some(area) = self.layer.filter(|_| !self.infinite) {
                    self.start_chunk(area)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn start_in_data(&mut self, tag: &BytesStart<'_>) -> Outcome {
        let listed = self.data == Some(Encoding::Elements);
        match (tag.local_name().as_ref(), &mut self.chunk) {
            (b"chunk", None) if self.infinite => {
                let (x, y) = (number(tag, "x")?, number(tag, "y")?);
                let [width, height] = size(tag)?.map(|side| side as i32);
                self.start_chunk(Rect::new(x, y, width, height))
            }
            (b"tile", Some(chunk)) if listed => {
                let gid = text(tag, "gid")?;
                chunk
                    .gids
                    .push(if gid.is_empty() { 0 } else { parse_gid(&gid)? });
                Ok(())
            }
            (name, _) => {
                let name = String::from_utf8_lossy(name);
                Err(format!("<{name}> does not belong in this tile data").into())
            }
        }
    }

    fn start_chunk(&mut self, area: Rect) -> Outcome {
        self.cells += area.area();
        if self.cells > MAX_CELLS {
            return Err(too_many_cells().into());
        }
        self.chunk = Some(Chunk {
            area,
            gids: Vec::new(),
        });
        self.chunk_text.clear();
        Ok(())
    }

    fn end(&mut self) -> Outcome {
        let name = self.open.pop().ok_or("a tag closes that was not open")?;
        let Some(encoding) = self.data.filter(|_| name != b"tile") else {
            return Ok(());
        };
        let text = std::mem::take(&mut self.chunk_text);
        if let (Some(mut chunk), Some(layer)) = (self.chunk.take(), self.extract.layers.last_mut())
        {
            chunk.complete(encoding, &text)?;
            layer.push(chunk);
        } else if !text.trim().is_empty() {
            return Err("the map is infinite, but these tiles are in no chunk".into());
        }
        if name == b"data" {
            self.data = None;
        }
        Ok(())
    }
}

/// Stands in for the source of an image layer that has no picture.
pub(super) const NO_PICTURE: &str = "<none>";

pub(super) fn too_many_cells() -> String {
    format!("the tile layers have more than {MAX_CELLS} cells")
}

/// An attribute's value, which is empty if it is missing.
fn text<'a>(tag: &'a BytesStart<'_>, key: &str) -> Outcome<Cow<'a, str>> {
    Ok(match tag.try_get_attribute(key)? {
        Some(attribute) => attribute.unescape_value()?,
        None => Cow::default(),
    })
}

fn number<T: FromStr>(tag: &BytesStart<'_>, key: &str) -> Outcome<T> {
    let value = text(tag, key)?;
    value.parse().map_err(|_| {
        let name = String::from_utf8_lossy(tag.name().into_inner());
        format!("<{name}> needs a whole number for `{key}`, not {value:?}").into()
    })
}

fn size(tag: &BytesStart<'_>) -> Outcome<[u32; 2]> {
    let size: [u32; 2] = [number(tag, "width")?, number(tag, "height")?];
    if size.iter().any(|&side| u64::from(side) > MAX_CELLS) {
        return Err(too_many_cells().into());
    }
    Ok(size)
}

/// Adds or replaces attributes.
fn set(tag: &mut BytesStart<'_>, values: &[(&str, &str)]) -> Outcome {
    let old = tag.to_owned();
    tag.clear_attributes();
    for attribute in old.attributes() {
        let attribute = attribute?;
        let key = str::from_utf8(attribute.key.into_inner())?;
        if values.iter().all(|&(replaced, _)| replaced != key) {
            tag.push_attribute((key, &*attribute.unescape_value()?));
        }
    }
    tag.extend_attributes(values.iter().copied());
    Ok(())
}
