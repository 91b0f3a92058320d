//! A workload as a repaint scene.

use super::workload::{
    BACKGROUND, CARD_BORDER, CARD_RADIUS, CARD_SHADOW, Change, Content, FONT_SIZE, GAUGE_ANGLES,
    GAUGE_THICKNESS, GAUGE_TRACK, Rgb, SCREEN, Script, TEXT_COLOR, Workload,
};
use super::{Driver, Outcome, Run};
use crate::prelude::*;
use crate::shape::{Arc, RoundedRect, Shadow};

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
                Content::Card(fill) => {
                    let container = scene.add(parent, Compound::new().at(at));
                    scene.add(container, card(fill).size(size));
                    container.into()
                }
                Content::Gauge(fill, degrees) => scene
                    .add(parent, gauge(fill, degrees).at(at).size(size))
                    .into(),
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
                Change::SetGauge { item, degrees } => {
                    self.edit::<Arc>(scene, item).set_value(share(degrees))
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

fn card(fill: Rgb) -> RoundedRect {
    let (alpha, blur, drop) = CARD_SHADOW;
    RoundedRect::new(color(fill))
        .radius(CARD_RADIUS as f32)
        .border(1.0, color(CARD_BORDER))
        .shadow(Shadow::new(Color::BLACK.with_alpha(alpha), blur as f32).offset([0, drop]))
}

fn gauge(fill: Rgb, degrees: i32) -> Arc {
    Arc::new(GAUGE_THICKNESS as f32, color(fill))
        .angles(GAUGE_ANGLES[0] as f32, GAUGE_ANGLES[1] as f32)
        .track(color(GAUGE_TRACK))
        .round_caps(true)
        .value(share(degrees))
}

fn share(degrees: i32) -> f32 {
    degrees as f32 / GAUGE_ANGLES[1] as f32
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
