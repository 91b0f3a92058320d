//! The styles of cards and gauges.

use super::sys::*;
use super::tree::{Object, color};
use crate::workload::*;

/// # Safety
///
/// `card` is a live object.
pub unsafe fn style_card(card: Object, fill: Rgb) {
    let (alpha, blur, drop) = CARD_SHADOW;
    // SAFETY: any object takes any style.
    unsafe {
        lv_obj_set_style_bg_color(card, color(fill), 0);
        lv_obj_set_style_bg_opa(card, u8::MAX, 0);
        lv_obj_set_style_radius(card, CARD_RADIUS as i32, 0);
        lv_obj_set_style_border_width(card, 1, 0);
        lv_obj_set_style_border_color(card, color(CARD_BORDER), 0);
        // LVGL's width is that of the whole fade, which CSS puts at twice the blur radius.
        lv_obj_set_style_shadow_width(card, 2 * blur as i32, 0);
        lv_obj_set_style_shadow_opa(card, alpha, 0);
        lv_obj_set_style_shadow_offset_y(card, drop, 0);
    }
}

/// # Safety
///
/// `gauge` is a live arc.
pub unsafe fn style_gauge(gauge: Object, fill: Rgb, degrees: i32) {
    let thickness = GAUGE_THICKNESS as i32;
    // SAFETY: the caller promises an arc.
    unsafe {
        for (part, ink) in [(LV_PART_MAIN, GAUGE_TRACK), (LV_PART_INDICATOR, fill)] {
            lv_obj_set_style_arc_color(gauge, color(ink), part);
            lv_obj_set_style_arc_width(gauge, thickness, part);
            lv_obj_set_style_arc_rounded(gauge, true, part);
        }
        // This shrinks the unseen knob to nothing, so that its place is not repainted.
        lv_obj_set_style_pad_left(gauge, -thickness, LV_PART_KNOB);
        lv_obj_set_style_pad_right(gauge, -thickness, LV_PART_KNOB);
        // LVGL's angles start at three o'clock.
        lv_arc_set_rotation(gauge, GAUGE_ANGLES[0] - 90);
        lv_arc_set_bg_angles(gauge, 0, GAUGE_ANGLES[1]);
        lv_arc_set_angles(gauge, 0, degrees);
    }
}
