//! The files that a scene names: where they may be, and reading each once.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use crate::Animation;
use crate::json::shortened;

/// A picture file that has been read. It is dropped with the last node or update that names it.
#[derive(Debug)]
pub(super) struct Asset {
    /// With no links or `..` in it.
    pub path: PathBuf,
    pub content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    /// A still picture is one frame.
    Pixels(Animation),
    #[cfg(feature = "svg")]
    Svg(crate::shape::Svg),
}

impl Content {
    fn load(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        if !(path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Ok(Self::Pixels(Animation::load(path)?));
        }
        #[cfg(feature = "svg")]
        return Ok(Self::Svg(crate::shape::Svg::load(path)?));
        #[cfg(not(feature = "svg"))]
        Err(format!("{}: this build lacks the feature `svg`", path.display()).into())
    }
}

#[derive(Debug)]
pub(super) struct Assets {
    folder: PathBuf,
    /// The folders that files may come from; with `None`, any.
    allowed: Option<Vec<PathBuf>>,
    loaded: FxHashMap<PathBuf, Weak<Asset>>,
    /// While the scene loads, what each name has stood for. Later, links may have changed.
    named: Option<FxHashMap<String, Arc<Asset>>>,
    /// How many times a picture has been read.
    pub reads: u64,
}

impl Assets {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            allowed: None,
            loaded: FxHashMap::default(),
            named: Some(FxHashMap::default()),
            reads: 0,
        }
    }

    /// From now on, only files within the scene's folder may be read.
    pub fn confine(&mut self) {
        let folder = self.folder.join(".").canonicalize();
        (self.allowed, self.named) = (Some(folder.into_iter().collect()), None);
    }

    pub fn allow(&mut self, folder: PathBuf) {
        self.allowed.get_or_insert_default().push(folder);
    }

    pub fn allow_all(&mut self) {
        self.allowed = None;
    }

    /// The file that `name` stands for, if it exists and may be read.
    pub fn find(&self, name: &str) -> Result<PathBuf, String> {
        let path = self.folder.join(name);
        let found = path.canonicalize();
        if let Some(allowed) = &self.allowed {
            let is_allowed = |path: &Path| allowed.iter().any(|folder| path.starts_with(folder));
            let is_inside = match &found {
                Ok(found) => is_allowed(found),
                // A missing file outside gets the same answer as one that exists.
                Err(_) => nearest_existing(&path).is_some_and(|folder| is_allowed(&folder)),
            };
            if !is_inside {
                return Err(format!(
                    "{:?} is outside the scene's folder, so an update may not load it \
                     (see --allow-folder)",
                    shortened(name)
                ));
            }
        }
        let named = || self.folder.join(shortened(name)).display().to_string();
        match found {
            // Reading a pipe or a device might never end.
            Ok(found) if found.is_file() => Ok(found),
            Ok(_) => Err(format!("{}: this is not a file", named())),
            Err(cause) if name.len() < 256 => Err(format!("{}: {cause}", path.display())),
            Err(cause) => Err(format!("{}: {cause}", named())),
        }
    }

    pub fn picture(&mut self, name: &str) -> Result<Arc<Asset>, String> {
        if let Some(asset) = self.named.as_ref().and_then(|named| named.get(name)) {
            return Ok(asset.clone());
        }
        let path = self.find(name)?;
        let asset = match self.loaded.get(&path).and_then(Weak::upgrade) {
            Some(asset) => asset,
            None => self.read(path)?,
        };
        if let Some(named) = &mut self.named {
            named.insert(name.into(), asset.clone());
        }
        Ok(asset)
    }

    /// Reads a file afresh.
    pub fn read(&mut self, path: PathBuf) -> Result<Arc<Asset>, String> {
        let content = Content::load(&path).map_err(|error| error.to_string())?;
        self.reads += 1;
        // Sweeping only when the table would grow keeps the cost per picture constant.
        if self.loaded.len() == self.loaded.capacity() {
            self.loaded.retain(|_, asset| asset.strong_count() > 0);
        }
        let asset = Arc::new(Asset { path, content });
        self.loaded
            .insert(asset.path.clone(), Arc::downgrade(&asset));
        Ok(asset)
    }

    /// The picture files in use.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let alive = self.loaded.iter().filter(|(_, a)| a.strong_count() > 0);
        alive.map(|(path, _)| path.as_path())
    }
}

fn nearest_existing(path: &Path) -> Option<PathBuf> {
    let path = Path::new(&Component::CurDir).join(path);
    path.ancestors()
        .find_map(|folder| folder.canonicalize().ok())
}
