//! Pictures, animations, sounds and whatever else a game refers to by name.

use std::any::{Any, TypeId};
use std::error::Error;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Name;
use crate::image::{Animation, Picture};
use crate::limits::MAX_ASSET_BYTES;
use crate::scene::{Compound, Id, Scene};
use crate::text::Font;

/// An asset that is missing or damaged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the asset {name:?} cannot be used: {cause}")]
#[non_exhaustive]
pub struct AssetError {
    /// What it was asked for as.
    pub name: Name,
    /// What is wrong, with the file's path if it has one.
    pub cause: String,
}

/// What [`Assets`] can hold. Clones should be cheap.
pub trait Asset: Any + Clone + Send + Sync {
    /// Reads a file's bytes. By default there is no such format, and it can only be inserted.
    ///
    /// # Errors
    /// If the bytes are damaged.
    fn decode(_bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        Err("it is of a kind that must be inserted, and cannot be read from a file".into())
    }

    /// Reads a folder, for a name that is one. By default that cannot be done.
    ///
    /// # Errors
    /// If what is in it is damaged. The error should name the file or the folder.
    fn read_folder(folder: &Path) -> Result<Self, Box<dyn Error>> {
        Err(format!("{}: it is a folder", folder.display()).into())
    }
}

impl Asset for Picture {
    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        Ok(Self::decode(bytes)?)
    }
}

/// The pictures of a [folder](Animation::load_folder) play at ten a second.
impl Asset for Animation {
    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        Ok(Self::decode(bytes)?)
    }

    fn read_folder(folder: &Path) -> Result<Self, Box<dyn Error>> {
        Ok(Self::load_folder(folder, Duration::from_millis(100))?)
    }
}

impl Asset for Font {
    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        Ok(Self::from_bytes(bytes.to_vec())?)
    }
}

impl<T: Any + Send + Sync> Asset for Arc<T> {}

/// Scene nodes that the state does not change, such as a [`TileMap`](crate::TileMap), for
/// [`Object::scenery`](super::Object::scenery).
#[derive(Clone)]
pub struct Scenery {
    build: Arc<Build>,
    animate: Option<Arc<Animate>>,
}

type Build = dyn Fn(&mut Scene, Id<Compound>) + Send + Sync;
type Animate = dyn Fn(&mut Scene, Id<Compound>, Duration) + Send + Sync;

impl Scenery {
    /// `build` adds the nodes to a compound whose origin is the object's position.
    pub fn new(build: impl Fn(&mut Scene, Id<Compound>) + Send + Sync + 'static) -> Self {
        Self {
            build: Arc::new(build),
            animate: None,
        }
    }

    /// Has `animate` bring the compound's nodes up to their world's time, in each frame. What it
    /// shows must depend on that time alone, which can also jump back.
    #[must_use]
    pub fn animated(
        self,
        animate: impl Fn(&mut Scene, Id<Compound>, Duration) + Send + Sync + 'static,
    ) -> Self {
        Self {
            animate: Some(Arc::new(animate)),
            ..self
        }
    }

    /// Tells whether it is animated.
    pub(crate) fn animate(&self, scene: &mut Scene, parent: Id<Compound>, time: Duration) -> bool {
        self.animate
            .as_ref()
            .inspect(|animate| animate(scene, parent, time))
            .is_some()
    }

    pub(crate) fn build(&self, scene: &mut Scene, parent: Id<Compound>) {
        (self.build)(scene, parent);
    }
}

impl Asset for Scenery {}

impl fmt::Debug for Scenery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scenery")
    }
}

/// A game's assets. The state refers to them by name, and so stays small. Clones share them.
///
/// A name is looked for among what was inserted, then among the embedded files, and then in the
/// folder, if there is one. Each is read once.
///
/// ```
/// use repaint::game::Assets;
/// use repaint::{Color, Picture};
///
/// let assets = Assets::new();
/// assets.insert("dot", Picture::from_fn([2, 2], |_, _| Color::RED));
/// assert_eq!(assets.get::<Picture>("dot")?.size(), [2, 2]);
/// assert!(assets.get::<Picture>("hero.png").unwrap_err().to_string().contains("hero.png"));
/// # Ok::<(), repaint::game::AssetError>(())
/// ```
#[derive(Clone, Default)]
pub struct Assets(Arc<RwLock<Store>>);

#[derive(Default)]
struct Store {
    folder: Option<PathBuf>,
    embedded: FxHashMap<Name, &'static [u8]>,
    loaded: FxHashMap<(TypeId, Name), Box<dyn Any + Send + Sync>>,
}

impl Assets {
    /// An empty store, which reads no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets names be paths within `folder`. No name reaches outside it.
    pub fn set_folder(&self, folder: impl Into<PathBuf>) {
        self.write().folder = Some(folder.into());
    }

    /// Gives the bytes of a file, as from `include_bytes!`.
    pub fn embed(&self, name: impl Into<Name>, bytes: &'static [u8]) {
        self.write().embedded.insert(name.into(), bytes);
    }

    /// Stores an asset that was made in code. Do it before the game starts: a restored game does
    /// not run its setup again.
    pub fn insert<T: Asset>(&self, name: impl Into<Name>, asset: T) {
        let key = (TypeId::of::<T>(), name.into());
        self.write().loaded.insert(key, Box::new(asset));
    }

    /// The asset of this type and name, which is read now if it has not been yet.
    ///
    /// # Errors
    /// If it is missing or damaged.
    pub fn get<T: Asset>(&self, name: &str) -> Result<T, AssetError> {
        let key = (TypeId::of::<T>(), Name::new(name));
        let find = |store: &Store| store.loaded.get(&key)?.downcast_ref().cloned();
        if let Some(asset) = find(&self.0.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(asset);
        }
        let mut store = self.write();
        // Another thread may have read it meanwhile.
        if let Some(asset) = find(&store) {
            return Ok(asset);
        }
        let asset: T = store.read(name).map_err(|cause| AssetError {
            name: name.into(),
            cause: cause.to_string(),
        })?;
        store.loaded.insert(key, Box::new(asset.clone()));
        Ok(asset)
    }

    fn write(&self) -> std::sync::RwLockWriteGuard<'_, Store> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store {
    fn read<T: Asset>(&self, name: &str) -> Result<T, Box<dyn Error>> {
        if let Some(bytes) = self.embedded.get(name) {
            return T::decode(bytes);
        }
        let path = self.path_of(name)?;
        if path.is_dir() {
            return T::read_folder(&path);
        }
        read_file(&path).map_err(|cause| format!("{}: {cause}", path.display()).into())
    }

    /// Names also come from saved games, scripts and other machines, so they stay in the folder.
    fn path_of(&self, name: &str) -> Result<PathBuf, &'static str> {
        let folder = self
            .folder
            .as_ref()
            .ok_or("none of that name and kind was inserted or embedded, and no folder is set")?;
        let plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(plain) {
            return Err("its path leads out of the folder of assets");
        }
        Ok(folder.join(name))
    }
}

fn read_file<T: Asset>(path: &Path) -> Result<T, Box<dyn Error>> {
    if path.metadata()?.len() > MAX_ASSET_BYTES {
        return Err(format!("it has more than {MAX_ASSET_BYTES} bytes").into());
    }
    T::decode(&std::fs::read(path)?)
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").finish_non_exhaustive()
    }
}
