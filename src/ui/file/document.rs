//! A loaded scene file.

use std::path::{Path, PathBuf};

use super::FileError;
use super::assets::Assets;
use super::keys::{Value, find};
use super::nodes::Record;
use super::nodes::picture::Source;
use super::read::{Field, FontEntry, Object, Styles};
use super::transaction::{Register, Transaction};
use crate::json::{Fault, Json, read_text};
use crate::ui::Ui;
use crate::{Color, Font, NodeId, Scene};

/// The largest scene file, in bytes.
pub const MAX_FILE_BYTES: u64 = 128 << 20;

/// What a scene file adds to its [`Scene`]: the names of the nodes, its styles, its pictures, and
/// the [`Ui`] that lays it out, animates it and routes its input.
///
/// The scene is handed out, so that a [`Frame`](crate::Frame) can own it. Pass that same scene to
/// the methods here.
#[derive(Debug)]
pub struct Document {
    pub(super) register: Register,
    assets: Assets,
    styles: Styles,
    font_files: Vec<PathBuf>,
}

/// One line of updates that has been read, with its pictures loaded. It can be applied any number
/// of times.
#[derive(Clone, Debug)]
pub struct Update {
    json: Json,
    changes: Vec<(Field, Object)>,
}

impl Document {
    /// Reads a scene file: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// If it, or a file that it names, cannot be read or is wrong.
    pub fn load(path: impl AsRef<Path>) -> Result<(Self, Scene), FileError> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(Path::new(""));
        let loaded = read_text(path, MAX_FILE_BYTES).and_then(|text| Self::parse(&text, folder));
        loaded.map_err(|error| error.in_file(path))
    }

    /// Like [`Self::load`], from the text of a file whose paths are relative to `folder`.
    ///
    /// # Errors
    /// If the text is wrong, or a file that it names cannot be read.
    pub fn parse(text: &str, folder: impl AsRef<Path>) -> Result<(Self, Scene), FileError> {
        let json = Json::new(text);
        Self::build(&json, folder.as_ref()).map_err(|fault| json.locate(fault))
    }

    fn build(json: &Json, folder: &Path) -> Result<(Self, Scene), Fault> {
        let mut assets = Assets::new(folder);
        let mut top = json.scene(&mut assets)?;
        if find!(top.settings, Size).is_none() {
            let cause = r#"the scene needs a "size", such as [320, 240]"#;
            return Err(Fault::new(top.offset, cause));
        }
        let header = *top.header.take().unwrap_or_default();
        top.expand_styles(&header.styles)?;
        let mut document = Self {
            register: Register::default(),
            assets,
            styles: header.styles,
            font_files: Vec::new(),
        };
        let mut scene = Scene::new([1, 1], Color::BLACK);
        for (index, entry) in header.fonts.iter().enumerate() {
            (document.add_fonts(&mut scene, entry)).map_err(|cause| Fault {
                offset: top.offset_of(Field::Fonts).unwrap_or_default(),
                within: format!("[{index}]"),
                cause,
            })?;
        }
        let root = scene.root().into();
        let mut record = Record::new(None);
        record.name = Some("root".into());
        document.register.enrol(root, record);
        (document.register).visit(&mut scene, root, None, |node, record| node.begin(record));
        Transaction::run(&mut scene, &mut document.register, |transaction| {
            transaction.set(root, None, &top)
        })?;
        document.assets.confine();
        document.register.ui.settle(&mut scene);
        Ok((document, scene))
    }

    fn add_fonts(&mut self, scene: &mut Scene, entry: &FontEntry) -> Result<(), String> {
        let fonts = match entry.0.strip_prefix("system:") {
            #[cfg(feature = "system-fonts")]
            Some(family) => Font::system(family.trim()),
            #[cfg(not(feature = "system-fonts"))]
            Some(_) => return Err("this build lacks the system-fonts feature".into()),
            None => {
                let path = self.assets.find(&entry.0)?;
                self.font_files.push(path.clone());
                Font::load(path).map(|font| vec![font])
            }
        };
        for font in fonts.map_err(|error| error.to_string())? {
            scene.fonts_mut().add(font);
        }
        Ok(())
    }

    /// The node with this `id`. The scene's root is `root`.
    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.register.names.get(name).copied()
    }

    /// A node's `id`, if it has one.
    pub fn name_of(&self, node: impl Into<NodeId>) -> Option<&str> {
        self.register.records.get(&node.into())?.name.as_deref()
    }

    /// The rectangle behind a card or button, and the label of a button.
    #[cfg(feature = "capi")]
    pub(crate) fn parts(&self, node: NodeId) -> [Option<NodeId>; 2] {
        (self.register.records.get(&node)).map_or([None; 2], Record::parts)
    }

    /// The card, button or field that a node is a part of, or else that node.
    #[cfg(feature = "capi")]
    pub(crate) fn whole_of(&self, scene: &Scene, node: NodeId) -> NodeId {
        let has_it = |id: &NodeId| {
            self.register.records.get(id).is_some_and(|record| {
                record.kind == Some(super::kind::Kind::Field)
                    || record.parts().contains(&Some(node))
            })
        };
        crate::ui::lineage(scene, node).find(has_it).unwrap_or(node)
    }

    /// Like [`Scene::remove`], but also lets go of the names and pictures of the nodes.
    ///
    /// # Errors
    /// If it is the root, or already removed.
    pub fn remove(
        &mut self,
        scene: &mut Scene,
        node: impl Into<NodeId>,
    ) -> Result<(), crate::SceneError> {
        self.register.remove(scene, node.into())
    }

    /// For attaching more to the scene's nodes from Rust.
    pub fn ui_mut(&mut self) -> &mut Ui {
        &mut self.register.ui
    }

    /// Lets updates load files from within `folder` too. At first they can load only those within
    /// the scene's own folder.
    ///
    /// # Errors
    /// If the folder does not exist.
    pub fn allow_folder(&mut self, folder: impl AsRef<Path>) -> Result<(), FileError> {
        let folder = folder.as_ref();
        let found = folder.canonicalize();
        let found = found.map_err(|cause| FileError::new(cause).in_file(folder))?;
        self.assets.allow(found);
        Ok(())
    }

    /// Lets updates load files from anywhere, for when they are as trusted as the scene file.
    pub fn allow_any_folder(&mut self) {
        self.assets.allow_all();
    }

    /// Reads one line of updates, and loads the pictures that it names.
    ///
    /// # Errors
    /// If the line is wrong in itself. Ids are not looked up until it is applied.
    pub fn parse_update(&mut self, line: &str) -> Result<Update, FileError> {
        let json = Json::new(line);
        let changes = json.changes(&mut self.assets).and_then(|changes| {
            let checked = changes.into_iter().map(|mut change| {
                let verb = change.verb()?;
                change.expand_styles(&self.styles)?;
                Ok((verb, change))
            });
            checked.collect()
        });
        let changes = changes.map_err(|fault| json.locate(fault))?;
        Ok(Update { json, changes })
    }

    /// Makes all of an update's changes, or none, and lays out what they affect.
    ///
    /// # Errors
    /// If an id is unknown or taken, a key does not suit its node, or the tree cannot take the
    /// shape asked for. The scene then shows what it did before.
    pub fn apply(&mut self, scene: &mut Scene, update: &Update) -> Result<(), FileError> {
        let result = self.apply_lazily(scene, update);
        self.register.ui.settle(scene);
        result
    }

    /// Like [`Self::apply`], but leaves layout to the next [tick](Self::tick). That is quicker when
    /// many updates go into one frame.
    ///
    /// # Errors
    /// As for [`Self::apply`].
    pub fn apply_lazily(&mut self, scene: &mut Scene, update: &Update) -> Result<(), FileError> {
        let result = Transaction::run(scene, &mut self.register, |transaction| {
            (update.changes.iter()).try_for_each(|(verb, change)| transaction.change(*verb, change))
        });
        result.map_err(|fault| update.json.locate(fault))
    }

    /// [Reads](Self::parse_update) a line and [applies](Self::apply) it.
    ///
    /// # Errors
    /// As for those two.
    pub fn update(&mut self, scene: &mut Scene, line: &str) -> Result<(), FileError> {
        let update = self.parse_update(line)?;
        self.apply(scene, &update)
    }

    /// The picture files that are loaded now, as absolute paths with no links in them.
    pub fn picture_files(&self) -> impl Iterator<Item = &Path> {
        self.assets.paths()
    }

    /// Rises whenever a picture file is read, so that a watcher knows when to look at them again.
    pub fn pictures_read(&self) -> u64 {
        self.assets.reads
    }

    /// The font files that the scene file names, in the same form.
    pub fn font_files(&self) -> impl Iterator<Item = &Path> {
        self.font_files.iter().map(PathBuf::as_path)
    }

    /// Reads one of the [picture files](Self::picture_files) again, for every node that shows it.
    ///
    /// # Errors
    /// If it cannot be read. The nodes then keep the picture that they have.
    pub fn reload_picture(&mut self, scene: &mut Scene, path: &Path) -> Result<(), FileError> {
        let asset = self.assets.read(path.into()).map_err(FileError::new)?;
        let mut users = Vec::new();
        for (&id, record) in &mut self.register.records {
            for kept in &mut record.kept {
                if let Value::Source(Source::Loaded(own)) = &mut kept.value
                    && own.path == path
                {
                    *own = asset.clone();
                    users.push(id);
                }
            }
        }
        for id in users {
            (self.register).visit(scene, id, None, |node, record| node.rebuild(record, &[]));
        }
        self.register.ui.settle(scene);
        Ok(())
    }
}
