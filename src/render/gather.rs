//! Listing what shows in one piece of the screen, from front to back until it is covered.

use crate::color::Pixel;
use crate::geometry::{Mapping, Rect};
use crate::raster::Clip;
use crate::scene::{Arena, Content, Entry, Kind, SURFACE, Space};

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
    pub visited: u64,
}

impl DrawList {
    /// Lists `area`, and tells whether the last item covers it with opaque pixels.
    pub fn gather(&mut self, nodes: &Arena, area: Rect) -> bool {
        self.items.clear();
        self.mappings.clear();
        if self.found.capacity() == 0 {
            self.found.reserve(256);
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
        let mut cover = None;
        let found = &mut self.found;
        self.visited += nodes.group(compound).index.search(query, 0, |entry| {
            found.push(*entry);
            if covers(entry) {
                cover = Some(entry.key);
            }
            cover.unwrap_or(0)
        });
        self.found[start..].sort_unstable_by_key(|entry| std::cmp::Reverse(entry.key));

        let mut own_space = None;
        let mut covered = false;
        for position in start..self.found.len() {
            let entry = self.found[position];
            match entry.kind() {
                Kind::Solid if upright => self.items.push(Item {
                    area: space.on_screen(entry.bounds),
                    step: Step::Fill(entry.pixel),
                }),
                Kind::Compound => covered = self.compound(nodes, &entry, space),
                Kind::Empty | Kind::Gone => {}
                _ => {
                    let index = *own_space.get_or_insert_with(|| self.keep(space.mapping));
                    self.leaf(nodes, &entry, space, index);
                }
            }
            covered |= cover == Some(entry.key);
            if covered {
                break;
            }
        }
        self.found.truncate(start);
        covered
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
