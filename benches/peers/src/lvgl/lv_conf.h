/* LVGL set up for speed. Whatever is not named here keeps its default. */
#ifndef LV_CONF_H
#define LV_CONF_H

#define LV_COLOR_DEPTH 32
#define LV_OBJ_STYLE_CACHE 1

/* The larger of the two limits that are timed; display.rs imposes the smaller. */
#define LV_INV_BUF_SIZE 512

/* Room for the cards' shadow, which is otherwise blurred anew for each, and for every radius. */
#define LV_DRAW_SW_SHADOW_CACHE_SIZE 32
#define LV_DRAW_SW_CIRCLE_CACHE_SIZE 16

#define LV_USE_STDLIB_MALLOC LV_STDLIB_CLIB
#define LV_USE_STDLIB_STRING LV_STDLIB_CLIB
#define LV_USE_STDLIB_SPRINTF LV_STDLIB_CLIB

#define LV_USE_LOG 0
#define LV_USE_ASSERT_NULL 0
#define LV_USE_ASSERT_MALLOC 0

#define LV_USE_THEME_DEFAULT 0
#define LV_USE_THEME_SIMPLE 0
#define LV_USE_THEME_MONO 0

#define LV_FONT_MONTSERRAT_14 0
#define LV_FONT_MONTSERRAT_16 1
#define LV_FONT_DEFAULT &lv_font_montserrat_16

#endif
