//! A workload's items as the rows of the lists in `stage.slint`.

use std::rc::Rc;

use slint::{Color, Image, Model, Rgb8Pixel, Rgba8Pixel, SharedPixelBuffer, VecModel};

use super::generated::{Block, Line, Panel, Photo, Place, Stage};
use crate::picture::premultiplied;
use crate::workload::{BACKGROUND, Bitmap, Caption, Content, Item, Rgb, TEXT_COLOR, Workload};

const _: () = assert!(crate::workload::FONT_SIZE == 16, "see stage.slint");

type List<T> = Rc<VecModel<T>>;

/// The list that holds an item, and its row there.
struct Row<T>(List<T>, usize);

impl<T: Clone + 'static> Row<T> {
    fn push(list: &List<T>, value: T) -> Self {
        list.push(value);
        Self(list.clone(), list.row_count() - 1)
    }

    fn edit(&self, edit: impl FnOnce(&mut T)) {
        let mut value = self.0.row_data(self.1).expect("rows are never removed");
        edit(&mut value);
        self.0.set_row_data(self.1, value);
    }
}

enum Slot {
    Block(Row<Block>),
    Photo(Row<Photo>),
    Line(Row<Line>),
    Panel(List<Line>),
    View,
}

/// Where each item went.
pub struct Models(Vec<Slot>);

impl Models {
    /// Fills the stage's lists.
    pub fn new(workload: &Workload, stage: &Stage) -> Self {
        let images: Vec<_> = workload.images.iter().map(image).collect();
        let (backdrops, sprites, blocks) = (List::default(), List::default(), List::default());
        let (cards, rows) = (List::default(), List::default());
        let mut slots = Vec::new();
        for item in &workload.items {
            let place = place(item);
            slots.push(match item.content {
                Content::Rectangle(fill) => {
                    let color = color(fill);
                    Slot::Block(Row::push(&blocks, Block { place, color }))
                }
                Content::Image(index) => {
                    let list = if slots.is_empty() {
                        &backdrops
                    } else {
                        &sprites
                    };
                    let source = images[index].clone();
                    Slot::Photo(Row::push(list, Photo { place, source }))
                }
                Content::Label(caption) => {
                    let Some(Slot::Panel(lines)) = item.parent.map(|parent| &slots[parent]) else {
                        panic!("the stage has labels only in containers");
                    };
                    let text = caption.as_str().into();
                    Slot::Line(Row::push(lines, Line { place, text }))
                }
                Content::Container(fill) => {
                    let list = if item.parent.is_some() { &rows } else { &cards };
                    let lines = List::default();
                    list.push(Panel {
                        place,
                        color: color(fill),
                        lines: lines.clone().into(),
                    });
                    Slot::Panel(lines)
                }
                Content::Card(_) | Content::Gauge(..) => panic!("the stage has no shapes"),
                Content::View => {
                    stage.set_view(place);
                    Slot::View
                }
            });
        }
        stage.set_paper(color(BACKGROUND));
        stage.set_ink(color(TEXT_COLOR));
        stage.set_backdrops(backdrops.into());
        stage.set_blocks(blocks.into());
        stage.set_cards(cards.into());
        stage.set_rows(rows.into());
        stage.set_sprites(sprites.into());
        Self(slots)
    }

    pub fn set_position(&self, item: usize, [x, y]: [i32; 2]) {
        let Slot::Photo(row) = &self.0[item] else {
            panic!("item {item} is not an image");
        };
        row.edit(|photo| (photo.place.x, photo.place.y) = (x as f32, y as f32));
    }

    pub fn set_text(&self, item: usize, text: Caption) {
        let Slot::Line(row) = &self.0[item] else {
            panic!("item {item} is not a label");
        };
        row.edit(|line| line.text = text.as_str().into());
    }

    pub fn set_color(&self, item: usize, fill: Rgb) {
        let Slot::Block(row) = &self.0[item] else {
            panic!("item {item} is not a rectangle");
        };
        row.edit(|block| block.color = color(fill));
    }
}

fn place(item: &Item) -> Place {
    Place {
        x: item.position[0] as f32,
        y: item.position[1] as f32,
        width: item.size[0] as f32,
        height: item.size[1] as f32,
    }
}

fn color([red, green, blue]: Rgb) -> Color {
    Color::from_rgb_u8(red, green, blue)
}

/// Picks the format that Slint draws with the least work.
fn image(bitmap: &Bitmap) -> Image {
    let [width, height] = bitmap.size;
    if bitmap.is_opaque() {
        let mut buffer = SharedPixelBuffer::new(width, height);
        for (pixel, &[r, g, b, _]) in buffer.make_mut_slice().iter_mut().zip(&bitmap.pixels) {
            *pixel = Rgb8Pixel { r, g, b };
        }
        Image::from_rgb8(buffer)
    } else {
        let mut buffer = SharedPixelBuffer::new(width, height);
        for (pixel, &[r, g, b, a]) in buffer.make_mut_slice().iter_mut().zip(&bitmap.pixels) {
            let [a, r, g, b] = premultiplied([r, g, b], a).to_be_bytes();
            *pixel = Rgba8Pixel { r, g, b, a };
        }
        Image::from_rgba8_premultiplied(buffer)
    }
}
