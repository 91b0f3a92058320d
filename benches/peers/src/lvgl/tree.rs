//! Turns a workload's items into LVGL objects, each with no more style than it needs.

use super::buffer::Buffer;
use super::display::Display;
use super::shapes;
use super::sys::*;
use crate::workload::{BACKGROUND, Bitmap, Caption, Content, Item, Rgb, SCREEN, TEXT_COLOR};

pub type Object = *mut lv_obj_t;

/// LVGL counts a parent's children in 16 bits.
const MOST_CHILDREN: usize = 50_000;

/// The side of a screen cell in the grouped tree.
const CELL: u32 = 120;

const _: () = assert!(crate::workload::FONT_SIZE == 16, "see lv_conf.h");

/// A bitmap in LVGL's format. It must stay where it is while any object shows it.
pub struct Image {
    descriptor: lv_image_dsc_t,
    _buffer: Buffer,
}

impl Image {
    pub fn new(bitmap: &Bitmap) -> Self {
        let pack = |&rgba| u32::from_be_bytes(rgba).rotate_right(8);
        let mut buffer = Buffer::new(bitmap.pixels.iter().map(pack));
        let (data, data_size) = buffer.raw_parts();
        let mut descriptor = lv_image_dsc_t {
            data,
            data_size,
            ..Default::default()
        };
        let header = &mut descriptor.header;
        header.set_magic(LV_IMAGE_HEADER_MAGIC);
        header.set_w(bitmap.size[0]);
        header.set_h(bitmap.size[1]);
        header.set_stride(bitmap.size[0] * 4);
        // Without alpha, LVGL copies the image and skips whatever is behind it.
        header.set_cf(if bitmap.is_opaque() {
            LV_COLOR_FORMAT_XRGB8888
        } else {
            LV_COLOR_FORMAT_ARGB8888
        });
        Self {
            descriptor,
            _buffer: buffer,
        }
    }
}

pub fn color([red, green, blue]: Rgb) -> lv_color_t {
    lv_color_t { red, green, blue }
}

/// # Safety
///
/// `label` is a live label.
pub unsafe fn set_text(label: Object, text: Caption) {
    let text = text.as_str();
    let mut terminated = [0_u8; 16];
    terminated[..text.len()].copy_from_slice(text.as_bytes());
    // SAFETY: a caption is at most 15 bytes, so a zero follows it. LVGL copies the text.
    unsafe { lv_label_set_text(label, terminated.as_ptr().cast()) };
}

/// Adds objects to a display. Every [`Object`] in here lives as long as that display.
pub struct Builder<'a> {
    display: &'a Display,
    images: &'a [Image],
}

impl<'a> Builder<'a> {
    /// # Safety
    ///
    /// The images outlive the display, and do not move.
    pub unsafe fn new(display: &'a Display, images: &'a [Image]) -> Self {
        let screen = display.screen();
        // SAFETY: the screen lives as long as the display.
        unsafe {
            lv_obj_remove_style_all(screen);
            lv_obj_set_style_bg_color(screen, color(BACKGROUND), 0);
            lv_obj_set_style_bg_opa(screen, u8::MAX, 0);
            lv_obj_set_style_text_color(screen, color(TEXT_COLOR), 0);
            lv_obj_remove_flag(screen, LV_OBJ_FLAG_SCROLLABLE);
        }
        Self { display, images }
    }

    /// Builds the tree as it is given, and returns each item's object.
    pub fn flat(&self, items: &[Item]) -> Vec<Object> {
        let mut objects = Vec::with_capacity(items.len());
        for run in items.chunks(MOST_CHILDREN) {
            let root = if items.len() > MOST_CHILDREN {
                self.group([0, 0], SCREEN)
            } else {
                self.display.screen()
            };
            for item in run {
                let parent = item.parent.map_or(root, |parent| objects[parent]);
                objects.push(self.add(parent, item));
            }
        }
        objects
    }

    /// Builds a cursor scene with its rectangles sorted into cells and its sprite on the top layer.
    /// A rectangle goes into each cell that it touches, so the picture stays the same, and so it
    /// has no one object to return.
    pub fn grouped(&self, items: &[Item]) -> Vec<Object> {
        let [backdrop, rectangles @ .., sprite] = items else {
            panic!("only a cursor scene can be grouped");
        };
        let mut objects = vec![std::ptr::null_mut(); items.len()];
        objects[0] = self.add(self.display.screen(), backdrop);
        for top in (0..SCREEN[1] as i32).step_by(CELL as usize) {
            for left in (0..SCREEN[0] as i32).step_by(CELL as usize) {
                let cell = self.group([left, top], [CELL; 2]);
                for item in rectangles {
                    let position = [item.position[0] - left, item.position[1] - top];
                    let overlaps = |axis: usize| {
                        position[axis] < CELL as i32 && position[axis] + item.size[axis] as i32 > 0
                    };
                    if overlaps(0) && overlaps(1) {
                        self.add(cell, &Item { position, ..*item });
                    }
                }
            }
        }
        objects[items.len() - 1] = self.add(self.display.top_layer(), sprite);
        objects
    }

    /// A transparent parent, which clips its children.
    fn group(&self, position: [i32; 2], size: [u32; 2]) -> Object {
        let item = Item {
            parent: None,
            position,
            size,
            content: Content::View,
        };
        self.add(self.display.screen(), &item)
    }

    fn add(&self, parent: Object, item: &Item) -> Object {
        // SAFETY: the parent is an object of the display, each setter gets the kind of object that
        // it is for, and `new` was promised that the images last.
        unsafe {
            let object = match item.content {
                Content::Image(_) => lv_image_create(parent),
                Content::Label(_) => lv_label_create(parent),
                Content::Gauge(..) => lv_arc_create(parent),
                _ => lv_obj_create(parent),
            };
            lv_obj_remove_style_all(object);
            // This spares LVGL the scroll bars. The program can still scroll the object.
            lv_obj_remove_flag(object, LV_OBJ_FLAG_SCROLLABLE);
            lv_obj_set_pos(object, item.position[0], item.position[1]);
            lv_obj_set_size(object, item.size[0] as i32, item.size[1] as i32);
            match item.content {
                Content::Rectangle(fill) | Content::Container(fill) => {
                    lv_obj_set_style_bg_color(object, color(fill), 0);
                    lv_obj_set_style_bg_opa(object, u8::MAX, 0);
                }
                Content::Image(index) => {
                    lv_image_set_src(object, (&raw const self.images[index].descriptor).cast());
                }
                Content::Label(text) => {
                    lv_label_set_long_mode(object, LV_LABEL_LONG_MODE_CLIP);
                    set_text(object, text);
                }
                Content::Card(fill) => shapes::style_card(object, fill),
                Content::Gauge(fill, degrees) => shapes::style_gauge(object, fill, degrees),
                Content::View => {}
            }
            object
        }
    }
}
