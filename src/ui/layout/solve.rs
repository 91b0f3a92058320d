//! taffy's algorithms over our cells, one compound at a time.

use glam::Vec2;
use taffy::{
    AvailableSpace, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput,
    LayoutPartialTree, RequestedAxis, RunMode, Size, SizingMode, Style, TraversePartialTree,
};

use super::cell::Cell;
use super::style::ItemStyle;
use super::{Direction, Layouts, Length, measure, style};
use crate::geometry::{snap, tame_point};
use crate::scene::{NodeId, Scene};

/// How many answers a node remembers. One that is resized for ever is asked ever new questions.
const MAX_ANSWERS: usize = 24;

/// A child's box in its parent, and its margins on either side.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub corner: Vec2,
    pub size: Vec2,
    pub before: Vec2,
    pub after: Vec2,
}

impl Slot {
    /// Its corner and size in whole pixels.
    pub fn snapped(&self) -> [Vec2; 2] {
        let [corner, size] = [self.corner, self.size].map(tame_point);
        // Both edges snap, so that neighbours meet. A whole size stays as it is.
        let place = snap(corner).as_vec2();
        let between = snap(corner + size).as_vec2() - place;
        let is_whole = size.as_ivec2().as_vec2().cmpeq(size);
        [place, Vec2::select(is_whole, size, between)]
    }

    /// The far corner of its margin.
    pub fn reach(&self) -> Vec2 {
        let [place, size] = self.snapped();
        place + size + self.after
    }
}

pub(super) struct Solver<'a> {
    layouts: &'a mut Layouts,
    scene: &'a mut Scene,
    /// The compound whose children are being placed.
    arranging: Option<NodeId>,
    placed: Vec<(NodeId, Slot)>,
}

/// Asks for a size along `axis`, in a parent of `room`.
pub(super) fn question(
    axis: RequestedAxis,
    known: [Option<f32>; 2],
    room: [Option<f32>; 2],
) -> LayoutInput {
    let size = |[width, height]: [Option<f32>; 2]| Size { width, height };
    LayoutInput {
        run_mode: RunMode::ComputeSize,
        axis,
        known_dimensions: size(known),
        parent_size: size(room),
        ..LayoutInput::HIDDEN
    }
}

impl<'a> Solver<'a> {
    pub fn new(layouts: &'a mut Layouts, scene: &'a mut Scene) -> Self {
        Self {
            layouts,
            scene,
            arranging: None,
            placed: Vec::new(),
        }
    }

    /// The places of a compound's children when it has this size.
    pub fn arrange(mut self, node: NodeId, size: [u32; 2]) -> Vec<(NodeId, Slot)> {
        self.arranging = Some(node);
        let known = size.map(|side| Some(side as f32));
        let mut input = question(RequestedAxis::Both, known, known);
        input.run_mode = RunMode::PerformLayout;
        input.available_space = input.known_dimensions.map(AvailableSpace::from);
        self.compute(node, input);
        self.placed
    }

    /// A node's size under some constraints. An axis that was not asked for is zero.
    pub fn ask(&mut self, node: NodeId, input: LayoutInput) -> Size<f32> {
        let asked = |size: Size<f32>| match input.axis {
            RequestedAxis::Horizontal => Size {
                height: 0.0,
                ..size
            },
            RequestedAxis::Vertical => Size { width: 0.0, ..size },
            RequestedAxis::Both => size,
        };
        let known = asked(input.known_dimensions.unwrap_or(Size {
            width: f32::NAN,
            height: f32::NAN,
        }));
        if !known.width.is_nan() && !known.height.is_nan() {
            return known;
        }
        let cell = self.cell(node);
        let input = essence(cell, input);
        if let Some(&(_, answer)) = cell.answers.iter().find(|(earlier, _)| *earlier == input) {
            return answer;
        }
        let answer = asked(self.compute(node, input));
        let cell = self.layouts.cell_mut(node);
        if cell.answers.len() == MAX_ANSWERS {
            cell.answers.remove(0);
            cell.forgot = true;
        }
        cell.answers.push((input, answer));
        answer
    }

    fn compute(&mut self, node: NodeId, input: LayoutInput) -> Size<f32> {
        self.layouts.work.computed += 1;
        let cell = self.layouts.cell_mut(node);
        let id = to_taffy(node);
        match cell.layout.as_ref().map(|layout| layout.direction) {
            Some(Direction::Grid) => taffy::compute_grid_layout(self, id, input).size,
            Some(_) => taffy::compute_flexbox_layout(self, id, input).size,
            None => measure::leaf(self.scene, node, cell, input),
        }
    }

    fn cell(&self, node: NodeId) -> &Cell {
        &self.layouts.cells[&node]
    }

    fn container_style(&self, id: taffy::NodeId) -> Style {
        let node = from_taffy(id);
        style::container(self.cell(node), self.arranging == Some(node))
    }

    #[inline]
    fn child_style(&self, id: taffy::NodeId) -> ItemStyle<'_> {
        let cell = self.cell(from_taffy(id));
        let parent = cell.flows_in().expect("taffy sees only flowing children");
        ItemStyle {
            cell,
            parent: Some(self.cell(parent)),
        }
    }
}

/// The question without what cannot affect this node's answer, so that fewer need remembering.
fn essence(cell: &Cell, input: LayoutInput) -> LayoutInput {
    let relative = cell.item.is_some_and(|item| {
        let lengths = [item.size, item.min_size, item.max_size];
        lengths
            .as_flattened()
            .iter()
            .any(|length| matches!(length, Length::Percent(_)))
    });
    let sized = cell.item.is_some() || cell.own != [None; 2];
    LayoutInput {
        axis: input.axis,
        sizing_mode: if sized {
            input.sizing_mode
        } else {
            SizingMode::InherentSize
        },
        known_dimensions: input.known_dimensions,
        parent_size: if relative {
            input.parent_size
        } else {
            Size::NONE
        },
        available_space: input.available_space.maybe_set(input.known_dimensions),
        run_mode: RunMode::ComputeSize,
        ..LayoutInput::HIDDEN
    }
}

fn to_taffy(node: NodeId) -> taffy::NodeId {
    node.to_bits().into()
}

fn from_taffy(id: taffy::NodeId) -> NodeId {
    NodeId::from_bits(id.into())
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'b>
        = std::iter::Map<std::slice::Iter<'b, NodeId>, fn(&NodeId) -> taffy::NodeId>
    where
        Self: 'b;

    fn child_ids(&self, parent: taffy::NodeId) -> Self::ChildIter<'_> {
        self.cell(from_taffy(parent))
            .children
            .iter()
            .map(|&child| to_taffy(child))
    }

    fn child_count(&self, parent: taffy::NodeId) -> usize {
        self.cell(from_taffy(parent)).children.len()
    }

    fn get_child_id(&self, parent: taffy::NodeId, index: usize) -> taffy::NodeId {
        to_taffy(self.cell(from_taffy(parent)).children[index])
    }
}

impl LayoutPartialTree for Solver<'_> {
    type CoreContainerStyle<'b>
        = Style
    where
        Self: 'b;
    type CustomIdent = <Style as taffy::CoreStyle>::CustomIdent;

    fn get_core_container_style(&self, id: taffy::NodeId) -> Style {
        self.container_style(id)
    }

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        let node = from_taffy(id);
        if self.cell(node).flows_in() == self.arranging {
            let slot = Slot {
                corner: Vec2::new(layout.location.x, layout.location.y),
                size: Vec2::new(layout.size.width, layout.size.height),
                before: Vec2::new(layout.margin.left, layout.margin.top),
                after: Vec2::new(layout.margin.right, layout.margin.bottom),
            };
            self.placed.push((node, slot));
        }
    }

    /// Only ever sizes the child. Its own children are placed later, in its size in whole pixels.
    fn compute_child_layout(&mut self, id: taffy::NodeId, input: LayoutInput) -> LayoutOutput {
        self.layouts.work.asked += 1;
        LayoutOutput::from_outer_size(self.ask(from_taffy(id), input))
    }
}

impl LayoutFlexboxContainer for Solver<'_> {
    type FlexboxContainerStyle<'b>
        = Style
    where
        Self: 'b;
    type FlexboxItemStyle<'b>
        = ItemStyle<'b>
    where
        Self: 'b;

    fn get_flexbox_container_style(&self, id: taffy::NodeId) -> Style {
        self.container_style(id)
    }

    fn get_flexbox_child_style(&self, id: taffy::NodeId) -> ItemStyle<'_> {
        self.child_style(id)
    }
}

impl LayoutGridContainer for Solver<'_> {
    type GridContainerStyle<'b>
        = Style
    where
        Self: 'b;
    type GridItemStyle<'b>
        = ItemStyle<'b>
    where
        Self: 'b;

    fn get_grid_container_style(&self, id: taffy::NodeId) -> Style {
        self.container_style(id)
    }

    fn get_grid_child_style(&self, id: taffy::NodeId) -> ItemStyle<'_> {
        self.child_style(id)
    }
}
