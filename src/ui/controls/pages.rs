//! Compounds that show one child at a time.

use std::time::Duration;

use crate::scene::{Compound, Id, NodeId, Scene};
use crate::ui::{Easing, Kind, Tween, Ui, lineage};

/// Makes a compound show one child at a time, and return to its home page when left alone. That
/// also empties the fields within it that were typed into, so that the next visitor cannot read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pages {
    /// The child that shows first. With `None`, the first.
    pub home: Option<NodeId>,
    /// How long it waits without input before it goes home. With `None`, for ever.
    pub timeout: Option<Duration>,
    /// How long a page takes to fade in. Make it zero on slow panels.
    pub fade: Duration,
}

impl Default for Pages {
    /// Home is the first child, after a minute. Pages fade in over 150 ms.
    fn default() -> Self {
        Self {
            home: None,
            timeout: Some(Duration::from_secs(60)),
            fade: Duration::from_millis(150),
        }
    }
}

impl Pages {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the home page.
    #[must_use]
    pub fn home(self, home: impl Into<NodeId>) -> Self {
        Self {
            home: Some(home.into()),
            ..self
        }
    }

    /// Sets how long it waits without input.
    #[must_use]
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self {
            timeout: timeout.into(),
            ..self
        }
    }

    /// Sets how long a page takes to fade in.
    #[must_use]
    pub fn fade(self, fade: Duration) -> Self {
        Self { fade, ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::ui) struct Book {
    settings: Pages,
    home: Option<NodeId>,
    current: Option<NodeId>,
    /// When there was last input or a new page; `None` until the next update gives the time.
    active: Option<Duration>,
    /// Whether anyone has touched it, or its page has turned, since it last went home.
    used: bool,
    /// Whether anyone has typed into a field within it since then.
    typed: bool,
}

impl Ui {
    /// Makes a compound's children pages. One that has a layout or an item fills the compound, unless
    /// it has a size or an anchor. With `None` it takes that off, and shows them all.
    pub fn set_pages(
        &mut self,
        scene: &mut Scene,
        node: Id<Compound>,
        pages: impl Into<Option<Pages>>,
    ) {
        let pages = pages.into().filter(|_| scene.contains(node));
        (self.layouts).set_stretches(scene, node.into(), pages.is_some());
        match pages {
            Some(settings) => {
                scene.watch(node);
                self.controls.books.entry(node.into()).or_default().settings = settings;
                self.sort_pages(scene, node.into());
            }
            None if self.controls.books.remove(&node.into()).is_some() => {
                for page in scene.children(node).collect::<Vec<_>>() {
                    scene.edit(page).set_visible(true);
                }
            }
            None => {}
        }
    }

    /// The page that a compound shows.
    pub fn page(&self, pages: Id<Compound>) -> Option<NodeId> {
        self.controls.books.get(&pages.into())?.current
    }

    /// Shows a page, and any pages that it lies within. Tells whether it is, or lies within, one.
    pub fn show_page(&mut self, scene: &mut Scene, page: impl Into<NodeId>) -> bool {
        let chain: Vec<NodeId> = lineage(scene, page.into()).collect();
        let mut found = false;
        for pair in chain.windows(2).rev() {
            if let Some(book) = self.controls.books.get_mut(&pair[1]) {
                (book.active, book.used, found) = (None, true, true);
                self.turn(scene, pair[1], pair[0], false);
            }
        }
        found
    }

    fn turn(&mut self, scene: &mut Scene, node: NodeId, page: NodeId, idle: bool) {
        let Some(book) = self.controls.books.get_mut(&node) else {
            return;
        };
        let (before, fade) = (book.current.replace(page), book.settings.fade);
        if before == Some(page) {
            return;
        }
        if let Some(before) = before.filter(|&before| is_child(scene, before, node)) {
            scene.edit(before).set_visible(false);
        }
        scene.edit(page).set_visible(true);
        if !fade.is_zero() {
            // A wholly clear page could not be hit by a tap that is already on its way.
            let tween = Tween::opacity(1.0)
                .from(0.1)
                .duration(fade)
                .easing(Easing::Out);
            self.motions.tween(scene, page, tween, true);
        }
        self.emit(page, Kind::PageShown { idle });
    }

    /// Hides all pages but one, after they or the settings have changed.
    pub(in crate::ui) fn sort_pages(&mut self, scene: &mut Scene, node: NodeId) {
        let Some(book) = self.controls.books.get_mut(&node) else {
            return;
        };
        let pages: Vec<NodeId> = scene.children(node).collect();
        book.home = book
            .settings
            .home
            .filter(|home| pages.contains(home))
            .or(pages.first().copied());
        let lost = book
            .current
            .is_some_and(|current| !pages.contains(&current));
        match book.home {
            Some(home) if lost => self.turn(scene, node, home, false),
            home if !book.used || book.current.is_none() || lost => book.current = home,
            _ => {}
        }
        let current = self.controls.books[&node].current;
        for page in pages {
            scene.edit(page).set_visible(Some(page) == current);
        }
    }

    pub(in crate::ui) fn note_activity(&mut self) {
        for book in self.controls.books.values_mut() {
            (book.active, book.used) = (Some(self.now), true);
        }
    }

    pub(super) fn note_typing(&mut self, scene: &Scene, field: NodeId) {
        for node in lineage(scene, field) {
            if let Some(book) = self.controls.books.get_mut(&node) {
                book.typed = true;
            }
        }
    }

    /// When pages next have something to do. At home, that is only to clear up after typing.
    fn deadline_of(&self, book: &Book) -> Option<Duration> {
        let typing = self
            .input
            .focus
            .is_some_and(|node| self.controls.fields.contains_key(&node));
        let timeout = book
            .settings
            .timeout
            .filter(|_| book.used && (book.current != book.home || typing || book.typed))?;
        Some(
            book.active
                .map_or(Duration::ZERO, |active| active.saturating_add(timeout)),
        )
    }

    pub(in crate::ui) fn pages_deadline(&self) -> Option<Duration> {
        self.controls
            .books
            .values()
            .filter_map(|book| self.deadline_of(book))
            .min()
    }

    pub(in crate::ui) fn return_home(&mut self, scene: &mut Scene) {
        for book in self.controls.books.values_mut() {
            book.active.get_or_insert(self.now);
        }
        let books = self.controls.books.iter();
        let idle = books.filter(|(_, book)| {
            self.deadline_of(book)
                .is_some_and(|deadline| deadline <= self.now)
        });
        let mut idle: Vec<(NodeId, Book)> = idle.map(|(&node, &book)| (node, book)).collect();
        idle.sort_unstable_by_key(|(node, _)| node.to_bits());
        for (node, book) in idle {
            self.controls.books.insert(
                node,
                Book {
                    used: false,
                    typed: false,
                    ..book
                },
            );
            if self
                .input
                .focus
                .is_some_and(|focus| lineage(scene, focus).any(|each| each == node))
            {
                self.set_focus(scene, None);
            }
            if book.typed {
                self.forget_typing(scene, node);
            }
            if let Some(home) = book.home {
                self.turn(scene, node, home, true);
            }
        }
    }
}

fn is_child(scene: &Scene, node: NodeId, parent: NodeId) -> bool {
    scene.parent(node).map(NodeId::from) == Some(parent)
}
