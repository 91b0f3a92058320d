//! Reads the files of one map, within the limits, and knows how far the parser has got.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::markup::{Extract, Markup, screen};
use crate::color::Color;
use crate::image::{Picture, surviving};
use crate::scene::TileSheet;
use crate::tiled::MapError;
use crate::tiled::limits::{MAX_PICTURE_PIXELS, MAX_TEXT_BYTES};

/// More than a map, a template, its tileset and a template in that: only a circle gets this far.
const MAX_OPEN_FILES: usize = 6;

type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(super) struct Files<'a> {
    read: ReadFile<'a>,
    /// Each XML file, with its length as it was read.
    screened: HashMap<PathBuf, (Rc<Markup>, u64)>,
    text_bytes: u64,
    /// Of the first file, which is the map.
    extract: Option<Extract>,
    sheets: HashMap<(PathBuf, Option<Color>), TileSheet>,
    pixels: u64,
    /// Every open file holds a clone, so the count of references tells how many there are.
    place: Rc<RefCell<Place>>,
}

/// The file and line of the tag that the parser read last.
#[derive(Default)]
struct Place(Option<(Rc<Path>, usize)>);

impl Place {
    fn error(&self, fallback: &Path, cause: impl std::fmt::Display) -> MapError {
        match &self.0 {
            Some((path, line)) => MapError::new(path, Some(*line), cause),
            None => MapError::new(fallback, None, cause),
        }
    }
}

impl<'a> Files<'a> {
    pub fn new(read: ReadFile<'a>) -> Self {
        Self {
            read,
            screened: HashMap::new(),
            text_bytes: 0,
            extract: None,
            sheets: HashMap::new(),
            pixels: 0,
            place: Rc::default(),
        }
    }

    pub fn parse(&mut self, path: &Path) -> Result<tiled::Map, MapError> {
        let parsed = surviving(|| {
            tiled::Loader::with_cache_and_reader(Tilesets::default(), &mut *self).load_tmx_map(path)
        });
        let cause = match parsed {
            Some(Ok(map)) => return Ok(map),
            Some(Err(tiled::Error::ResourceLoadingError { err, .. })) => {
                match err.downcast::<MapError>() {
                    Ok(error) => return Err(*error),
                    Err(error) => error.to_string(),
                }
            }
            // The crate takes a tileset that it cannot parse for a reference to a file.
            Some(Err(error)) if error.to_string() == "Missing attribute: source" => {
                "an attribute is missing or has a wrong value".into()
            }
            Some(Err(error)) => error.to_string(),
            None => "it is damaged".into(),
        };
        Err(self.place.borrow().error(path, cause))
    }

    pub fn take_extract(&mut self) -> Extract {
        self.extract.take().unwrap_or_default()
    }

    /// Loads a picture once, with its transparent colour made clear.
    pub fn sheet(&mut self, image: &tiled::Image) -> Result<TileSheet, String> {
        let key = (
            tidy(&image.source),
            image.transparent_colour.map(super::color),
        );
        if let Some(sheet) = self.sheets.get(&key) {
            return Ok(sheet.clone());
        }
        let (path, clear) = &key;
        let about = |cause: String| format!("{}: {cause}", path.display());
        let bytes = (self.read)(path).map_err(|cause| about(cause.to_string()))?;
        if bytes.len() as u64 > MAX_TEXT_BYTES {
            return Err(about(format!("it has more than {MAX_TEXT_BYTES} bytes")));
        }
        let mut picture = Picture::decode(&bytes).map_err(|cause| about(cause.to_string()))?;
        self.pixels += picture.bounds().area();
        if self.pixels > MAX_PICTURE_PIXELS {
            return Err(format!(
                "the pictures have more than {MAX_PICTURE_PIXELS} pixels"
            ));
        }
        if let Some(clear) = clear.map(Color::to_pixel) {
            picture.update(picture.bounds(), |_, row| {
                row.iter_mut()
                    .filter(|pixel| **pixel == clear)
                    .for_each(|pixel| *pixel = 0);
            });
        }
        let sheet = TileSheet::new(&picture);
        self.sheets.insert(key, sheet.clone());
        Ok(sheet)
    }

    fn markup(&mut self, path: &Path) -> Result<Rc<Markup>, MapError> {
        if let Some((markup, length)) = self.screened.get(path).cloned() {
            self.count(path, length)?;
            return Ok(markup);
        }
        let bytes = (self.read)(path).map_err(|cause| match &*self.place.borrow() {
            Place(None) => MapError::new(path, None, cause),
            place => place.error(path, format!("{}: {cause}", path.display())),
        })?;
        let length = bytes.len() as u64;
        self.count(path, length)?;
        let (markup, extract) = screen(path, &bytes)?;
        let markup = Rc::new(markup);
        self.extract.get_or_insert(extract);
        self.screened.insert(path.into(), (markup.clone(), length));
        Ok(markup)
    }

    fn count(&mut self, path: &Path, bytes: u64) -> Result<(), MapError> {
        self.text_bytes += bytes;
        if self.text_bytes > MAX_TEXT_BYTES {
            let cause = format!("the map's files come to more than {MAX_TEXT_BYTES} bytes");
            return Err(MapError::new(path, None, cause));
        }
        Ok(())
    }
}

impl tiled::ResourceReader for &mut Files<'_> {
    type Resource = OpenFile;
    type Error = MapError;

    fn read_from(&mut self, path: &Path) -> Result<OpenFile, MapError> {
        let path = tidy(path);
        if Rc::strong_count(&self.place) > MAX_OPEN_FILES {
            let cause = "templates and tilesets refer to one another in a circle";
            return Err(self.place.borrow().error(&path, cause));
        }
        let file = OpenFile {
            markup: self.markup(&path)?,
            path: path.into(),
            position: 0,
            tag: 0,
            place: self.place.clone(),
        };
        file.place.borrow_mut().0 = Some((file.path.clone(), 1));
        Ok(file)
    }
}

/// Gives the parser one tag at a time.
pub(super) struct OpenFile {
    markup: Rc<Markup>,
    path: Rc<Path>,
    position: usize,
    tag: usize,
    place: Rc<RefCell<Place>>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(&(end, line)) = self.markup.tags.get(self.tag) else {
            return Ok(0);
        };
        let count = (&self.markup.text[self.position..end]).read(buffer)?;
        self.position += count;
        self.tag += usize::from(self.position == end);
        self.place.borrow_mut().0 = Some((self.path.clone(), line));
        Ok(count)
    }
}

/// Keeps no templates: each object copies its template, so each use must count towards the limit.
#[derive(Default)]
struct Tilesets(HashMap<PathBuf, Arc<tiled::Tileset>>);

impl tiled::ResourceCache for Tilesets {
    fn get_tileset(&self, path: impl AsRef<Path>) -> Option<Arc<tiled::Tileset>> {
        self.0.get(&tidy(path.as_ref())).cloned()
    }

    fn insert_tileset(&mut self, path: impl AsRef<Path>, tileset: Arc<tiled::Tileset>) {
        self.0.insert(tidy(path.as_ref()), tileset);
    }

    fn get_template(&self, _: impl AsRef<Path>) -> Option<Arc<tiled::Template>> {
        None
    }

    fn insert_template(&mut self, _: impl AsRef<Path>, _: Arc<tiled::Template>) {}
}

/// Works out `.` and `..` without asking the file system, as Tiled does.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => {
                tidy.pop();
            }
            part => tidy.push(part),
        }
    }
    tidy
}
