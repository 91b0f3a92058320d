//! Listing what shows in one piece of the screen, from front to back until it is covered.

use super::coverage::Coverage;
use crate::color::Pixel;
use crate::geometry::{Mapping, Rect};
use crate::raster::Clip;
use crate::scene::{Arena, Content, Entry, Kind, SURFACE, Space};

/// Hidden nodes are weeded out where opaque ones lie this deep on average, and are this many.
const CROWDED_DEPTH: u64 = 3;
const CROWDED_COUNT: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub area: Rect,
    pub step: Step,
}

/// A step that wraps others comes just after them, and `first` says where they start.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Fill(Pixel),
    /// `space` is an index into the list's mappings.
    Draw {
        node: u32,
        space: u32,
    },
    /// The others are painted on a clear layer, which is blended once.
    Fade {
        first: u32,
        alpha: u8,
        covered: bool,
    },
    /// The others show only within the soft-edged clip of a compound.
    Clip {
        first: u32,
        node: u32,
        space: u32,
    },
}

#[derive(Default)]
pub(super) struct DrawList {
    /// From front to back.
    pub items: Vec<Item>,
    pub mappings: Vec<Mapping>,
    /// The children found in each compound that is being listed, innermost last.
    found: Vec<Entry>,
    /// The key of each and its place in `found`, which are quicker to sort.
    order: Vec<u128>,
    coverage: Coverage,
    pub visited: u64,
}

impl DrawList {
    /// Lists `area`, and tells whether the last item covers it with opaque pixels.
    pub fn gather(&mut self, nodes: &Arena, area: Rect) -> bool {
        self.items.clear();
        self.mappings.clear();
        if self.found.capacity() == 0 {
            self.found.reserve(128);
            self.order.reserve(128);
            self.items.reserve(256);
            self.mappings.reserve(64);
        }
        self.children(nodes, SURFACE, &Space::screen(area))
    }

    /// Lists a compound's children, and tells whether they cover the space's clip.
    fn children(&mut self, nodes: &Arena, compound: u32, space: &Space) -> bool {
        let (query, upright, start) = (space.query(), space.is_upright(), self.found.len());
        let covers = |entry: &Entry| {
            upright
                && entry.bounds.contains(query)
                && (entry.is_opaque_solid() || leaf_covers(nodes, entry, query))
        };
        let (mut cover, mut opaque_area) = (None, 0);
        let (found, order) = (&mut self.found, &mut self.order);
        self.visited += nodes.group(compound).index.search(query, 0, |entry| {
            order.push(u128::from(!entry.key) << 64 | found.len() as u128);
            found.push(*entry);
            if covers(entry) {
                cover = Some(entry.key);
            }
            cover.unwrap_or(0)
        });
        if upright && self.found.len() - start >= CROWDED_COUNT {
            let opaque = self.found[start..]
                .iter()
                .filter(|entry| entry.is_opaque_solid());
            opaque_area = opaque
                .map(|entry| entry.bounds.intersection(query).area())
                .sum();
        }
        self.order[start..].sort_unstable();
        let covered = if opaque_area > CROWDED_DEPTH * query.area() {
            self.list_crowd(nodes, space, start, cover)
        } else {
            let mut own_space = None;
            (start..self.order.len()).any(|position| {
                let entry = self.found[self.order[position] as usize];
                self.list(nodes, &entry, space, &mut own_space) || cover == Some(entry.key)
            })
        };
        self.found.truncate(start);
        self.order.truncate(start);
        covered
    }

    /// Lists the children found from `start` on, except those that others hide between them.
    fn list_crowd(
        &mut self,
        nodes: &Arena,
        space: &Space,
        start: usize,
        cover: Option<u64>,
    ) -> bool {
        let (mut coverage, mut own_space) = (std::mem::take(&mut self.coverage), None);
        coverage.reset(space.clip);
        let covered = (start..self.order.len()).any(|position| {
            let entry = self.found[self.order[position] as usize];
            coverage.shows(space.on_screen(entry.bounds), entry.is_opaque_solid())
                && (self.list(nodes, &entry, space, &mut own_space)
                    || cover == Some(entry.key)
                    || coverage.is_full())
        });
        self.coverage = coverage;
        covered
    }

    /// Lists one child, and tells whether it is a compound that covers the space's clip.
    #[inline]
    fn list(
        &mut self,
        nodes: &Arena,
        entry: &Entry,
        space: &Space,
        own_space: &mut Option<u32>,
    ) -> bool {
        match entry.kind() {
            Kind::Solid if space.is_upright() => self.items.push(Item {
                area: space.on_screen(entry.bounds),
                step: Step::Fill(entry.pixel),
            }),
            Kind::Compound => return self.compound(nodes, entry, space),
            Kind::Empty | Kind::Gone => {}
            _ => {
                let index = *own_space.get_or_insert_with(|| self.keep(space.mapping));
                self.leaf(nodes, entry, space, index);
            }
        }
        false
    }

    fn keep(&mut self, mapping: Mapping) -> u32 {
        self.mappings.push(mapping);
        self.mappings.len() as u32 - 1
    }

    #[inline]
    fn leaf(&mut self, nodes: &Arena, entry: &Entry, space: &Space, space_index: u32) {
        let node = &nodes[entry.node()];
        let (bounds, alpha) = match &node.content {
            Content::Drawn(leaf) => (leaf.painted, node.properties.alpha()),
            _ => (entry.bounds, 255),
        };
        let area = space.on_screen(bounds);
        if area.is_empty() {
            return;
        }
        let first = self.items.len() as u32;
        self.items.push(Item {
            area,
            step: Step::Draw {
                node: entry.node(),
                space: space_index,
            },
        });
        if alpha < 255
            && matches!(&node.content, Content::Drawn(leaf) if leaf.component.overlaps_itself())
        {
            self.items.push(Item {
                area,
                step: Step::Fade {
                    first,
                    alpha,
                    covered: false,
                },
            });
        }
    }

    /// Lists one child compound, and tells whether it covers the outer space's clip.
    fn compound(&mut self, nodes: &Arena, entry: &Entry, outer: &Space) -> bool {
        let (node, first) = (entry.node(), self.items.len() as u32);
        let look = &nodes.group(node).look;
        let Some(inner) = outer.enter(look, entry.bounds) else {
            return false;
        };
        let mut covered = self.children(nodes, node, &inner);
        if self.items.len() as u32 == first {
            return false;
        }
        if look.alpha < 255 {
            self.items.push(Item {
                area: inner.clip,
                step: Step::Fade {
                    first,
                    alpha: look.alpha,
                    covered,
                },
            });
            covered = false;
        }
        if let Some(clip) = look
            .clip
            .filter(|_| look.corner_radius > 0 || !inner.is_upright())
        {
            let mapping = outer.mapping.then(&look.mapping);
            if !Clip::new(&mapping, clip, look.corner_radius).spares(inner.clip) {
                let space = self.keep(mapping);
                self.items.push(Item {
                    area: inner.clip,
                    step: Step::Clip { first, node, space },
                });
                covered = false;
            }
        }
        covered && inner.clip == outer.clip
    }
}

#[inline]
fn leaf_covers(nodes: &Arena, entry: &Entry, area: Rect) -> bool {
    entry.kind() == Kind::Covering
        && matches!(&nodes[entry.node()].content, Content::Drawn(leaf) if leaf.cover.contains(area))
}
