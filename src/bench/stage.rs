//! A workload as a repaint scene.

use super::workload::{
    BACKGROUND, Change, Content, FONT_SIZE, Rgb, SCREEN, Script, TEXT_COLOR, Workload,
};
use super::{Driver, Outcome, Run};
use crate::prelude::*;

/// The nodes that stand for a [`Workload`]'s items.
#[derive(Debug)]
pub struct Stage {
    nodes: Vec<NodeId>,
}

fn color([r, g, b]: Rgb) -> Color {
    Color::rgb(r, g, b)
}

impl Stage {
    /// Builds the scene.
    ///
    /// # Panics
    /// If the workload contradicts itself, as the built-in ones do not.
    pub fn build(workload: &Workload) -> (Scene, Self) {
        let mut scene = Scene::new(SCREEN, color(BACKGROUND));
        let picture = |bitmap: &super::workload::Bitmap| {
            Picture::from_rgba(bitmap.size, bitmap.pixels.as_flattened())
        };
        let pictures: Vec<_> = workload
            .images
            .iter()
            .map(|bitmap| picture(bitmap).expect("a whole bitmap"))
            .collect();
        let mut nodes: Vec<NodeId> = Vec::with_capacity(workload.items.len());
        for item in &workload.items {
            let parent = item.parent.map_or(scene.root(), |parent| {
                scene.typed(nodes[parent]).expect("a compound")
            });
            let (at, size) = (item.position, item.size);
            nodes.push(match item.content {
                Content::Rectangle(fill) => scene.add(parent, color(fill).at(at).size(size)).into(),
                Content::Image(index) => scene
                    .add(parent, Image::new(&pictures[index]).at(at))
                    .into(),
                Content::Label(caption) => {
                    let text = Text::new(caption.as_str())
                        .font_size(FONT_SIZE as f32)
                        .color(color(TEXT_COLOR));
                    scene.add(parent, text.wrap(false).at(at).size(size)).into()
                }
                Content::Container(fill) => {
                    let container = scene.add(parent, Compound::new().at(at).size(size));
                    scene.add(container, color(fill).size(size));
                    container.into()
                }
                Content::View => scene.add(parent, Compound::new().at(at).size(size)).into(),
            });
        }
        (scene, Self { nodes })
    }

    /// Makes one frame's changes.
    ///
    /// # Panics
    /// If they are another workload's.
    #[inline]
    pub fn apply(&self, scene: &mut Scene, changes: &[Change]) {
        for change in changes {
            match *change {
                Change::Move { item, position } => {
                    scene.edit(self.nodes[item]).set_position(position)
                }
                Change::SetText { item, text } => {
                    self.edit::<Text>(scene, item).set_text(text.as_str())
                }
                Change::SetColor { item, color: fill } => {
                    self.edit::<Color>(scene, item).set_color(color(fill))
                }
                Change::Scroll { item, offset } => {
                    self.edit::<Compound>(scene, item).set_scroll([0, offset])
                }
                Change::RepaintAll => scene.mark_dirty(scene.bounds()),
            }
        }
    }

    fn edit<'a, T: crate::Showable>(
        &self,
        scene: &'a mut Scene,
        item: usize,
    ) -> crate::Edit<'a, T> {
        scene.edit(
            scene
                .typed(self.nodes[item])
                .expect("the change suits its item"),
        )
    }
}

struct Scripted {
    stage: Stage,
    script: Script,
    changes: Vec<Change>,
}

impl Driver for Scripted {
    fn prepare(&mut self) -> Outcome<bool> {
        self.script.next_frame(&mut self.changes);
        Ok(true)
    }

    fn apply(&mut self, scene: &mut Scene) -> Outcome {
        self.stage.apply(scene, &self.changes);
        Ok(())
    }
}

pub(super) fn run(workload: &Workload) -> Run {
    let (scene, stage) = Stage::build(workload);
    Run::new(
        scene,
        Scripted {
            stage,
            script: workload.script(),
            changes: Vec::new(),
        },
    )
}
