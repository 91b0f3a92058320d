//! The types of node.

use super::values::words;

words! {
    /// What a node's `type` can be.
    pub(super) enum Kind("type") {
        Compound = "compound",
        Color = "color",
        Image = "image",
        Text = "text",
        Empty = "empty",
        TileMap = "tile_map",
        NineSlice = "nine_slice",
        Diffused = "diffused",
        Svg = "svg",
        Rect = "rect",
        Ellipse = "ellipse",
        Arc = "arc",
        Line = "line",
        Polygon = "polygon",
        Chart = "chart",
        Card = "card",
        Button = "button",
        List = "list",
        Pages = "pages",
        Marquee = "marquee",
        Field = "field",
    }
}

/// What a key can be used on: some types of node, and perhaps the scene itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kinds(u32);

impl Kinds {
    pub const SCENE: Self = Self(1 << 31);
    pub const NODES: Self = Self(!Self::SCENE.0);
    pub const ALL: Self = Self(!0);
    /// Those that can have children.
    pub const PARENTS: Self = {
        use Kind::*;
        Self::of(&[Compound, Card, Button, List, Pages, Marquee]).and(Self::SCENE)
    };

    pub const fn of(kinds: &[Kind]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it holds `kind`, where `None` is the scene.
    pub fn contains(self, kind: Option<Kind>) -> bool {
        self.0 & kind.map_or(Self::SCENE.0, |kind| 1 << kind as u32) != 0
    }

    /// The names of those that it holds.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let nodes = (Kind::ALL.iter()).filter(move |&&kind| self.contains(Some(kind)));
        let scene = self.contains(None).then_some("the scene");
        nodes.map(|kind| kind.name()).chain(scene)
    }
}
