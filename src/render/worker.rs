//! Taking one piece of the output through every stage: gather, paint, transform, turn and pack.

use super::gather::DrawList;
use super::paint::Painter;
use super::target::pack;
use super::view::View;
use super::{Orientation, Target};
use crate::color::{Color, Pixel};
use crate::geometry::Rect;
use crate::raster::{Kernels, Scratch, Surface};
use crate::scene::Arena;
use crate::transform::Transformer;

/// A piece of this many pixels stays in the second-level cache from stage to stage.
const PIECE_PIXELS: i32 = 60 * 1024;
pub(super) const PIECE_ROWS: i32 = 96;

const HIGHLIGHT: Color = Color::rgba(255, 0, 170, 56);
const HIGHLIGHT_EDGE: Color = Color::rgba(255, 0, 170, 200);

/// What every piece of one frame shares.
pub(super) struct Job<'a> {
    pub nodes: &'a Arena,
    pub kernels: Kernels,
    pub view: View,
    pub transformer: Option<&'a dyn Transformer>,
    /// What the overlay marks, in scene coordinates.
    pub highlights: &'a [Rect],
}

/// One thread's buffers and counters.
#[derive(Default)]
pub(super) struct Worker {
    stage: Stage,
    buffers: [Vec<Pixel>; 2],
}

#[derive(Default)]
struct Stage {
    list: DrawList,
    scratch: Scratch,
    layers: Vec<Vec<Pixel>>,
    painted: u64,
    work: u64,
}

impl Worker {
    /// Pixels painted, nodes visited and work done since this was last asked.
    pub fn take_counts(&mut self) -> [u64; 3] {
        [
            &mut self.stage.painted,
            &mut self.stage.list.visited,
            &mut self.stage.work,
        ]
        .map(std::mem::take)
    }

    /// Renders the parts of `areas` that lie in the target. They lie on the format's cells.
    pub fn render_all(&mut self, job: &Job<'_>, areas: &[Rect], target: &mut Target<'_>) {
        for area in areas {
            let area = area.intersection(target.area);
            if area.area() > PIECE_PIXELS as u64 {
                // Squarer pieces cut fewer nodes.
                let rows = (PIECE_PIXELS / area.width() / 8 * 8).clamp(PIECE_ROWS, 128);
                for strip in area.strips(rows) {
                    let pieces = (strip.area() as u32).div_ceil(PIECE_PIXELS as u32);
                    let columns = (strip.width() as u32).div_ceil(pieces).next_multiple_of(16);
                    for left in (strip.left..strip.right).step_by(columns as usize) {
                        let right = strip.right.min(left + columns as i32);
                        self.render(
                            job,
                            Rect {
                                left,
                                right,
                                ..strip
                            },
                            target,
                        );
                    }
                }
            } else if !area.is_empty() {
                self.render(job, area, target);
            }
        }
    }

    fn render(&mut self, job: &Job<'_>, piece: Rect, target: &mut Target<'_>) {
        if job.view.is_identity()
            && let Some(mut surface) = target.as_surface()
        {
            return self.stage.paint(job, &mut surface.part(piece));
        }

        let [first, second] = &mut self.buffers;
        let view = &job.view;
        let turned = view.to_turned(piece);
        let mut finished = if turned.is_empty() {
            Surface::within(first, Rect::EMPTY)
        } else if view.orientation == Orientation::default() {
            let mut painted = Surface::within(first, turned);
            self.stage.paint(job, &mut painted);
            painted
        } else {
            let mut painted = Surface::within(second, view.turned_to_scene(turned));
            self.stage.paint(job, &mut painted);
            let mut upright = Surface::within(first, turned);
            job.kernels.turn(
                upright.block(turned),
                painted.texels(),
                view.orientation.transposes(),
                view.orientation.flips(),
            );
            upright
        };
        if !view.is_one_to_one() {
            let mut enlarged = Surface::within(second, piece);
            enlarge(view, &mut finished, &mut enlarged);
            finished = enlarged;
        }
        if let Some(palette) = job
            .transformer
            .and_then(Transformer::palette)
            .filter(|_| target.format.is_indexed())
        {
            palette.encode_row(finished.pixels);
        }
        pack(job.kernels, finished.texels(), target, piece);
    }
}

impl Stage {
    /// Gathers, paints and transforms a piece of the scene.
    fn paint(&mut self, job: &Job<'_>, surface: &mut Surface<'_>) {
        let area = surface.area;

        let covered = self.list.gather(job.nodes, area);
        let Self {
            list,
            scratch,
            layers,
            ..
        } = self;
        let mut painter = Painter {
            nodes: job.nodes,
            list,
            kernels: job.kernels,
            scratch,
            layers,
            work: 0,
            done: 0,
        };
        painter.paint_all(surface, covered);
        self.work += painter.work;
        self.painted += area.area();

        for highlight in job
            .highlights
            .iter()
            .filter(|highlight| highlight.intersects(area))
        {
            let edges = highlight
                .without(highlight.inflated(-1))
                .map(|edge| (edge, HIGHLIGHT_EDGE));
            for (part, color) in edges
                .into_iter()
                .chain([(highlight.inflated(-1), HIGHLIGHT)])
            {
                if part.intersects(area) {
                    job.kernels
                        .fill(surface.block(part.intersection(area)), color.to_pixel());
                }
            }
        }
        if let Some(transformer) = job.transformer {
            for y in area.top..area.bottom {
                transformer.transform(surface.row(y), area.left, y);
            }
            self.work += area.area() * 8;
        }
    }
}

/// Fills a piece of the output from part of the turned scene, with black around the picture.
fn enlarge(view: &View, source: &mut Surface<'_>, out: &mut Surface<'_>) {
    let (area, factor) = (out.area, view.factor);
    let inside = area.intersection(view.picture);
    if inside != area {
        out.pixels.fill(Color::BLACK.to_pixel());
    }
    if inside.is_empty() {
        return;
    }
    let from = inside.translated(-view.picture.origin());
    for (y, picture_y) in (inside.top..inside.bottom).zip(from.top..) {
        if y > inside.top && picture_y % factor > 0 {
            let start = (y - area.top) as usize * out.stride;
            out.pixels.copy_within(start - out.stride..start, start);
            continue;
        }
        let (pixels, row) = (
            source.row(picture_y / factor),
            out.span(y, inside.left, inside.right),
        );
        let (first, rest) =
            row.split_at_mut((factor - from.left % factor).min(inside.width()) as usize);
        first.fill(pixels[0]);
        for (run, pixel) in rest.chunks_mut(factor as usize).zip(&pixels[1..]) {
            run.fill(*pixel);
        }
    }
}
