/* Calls every function of the C interface, rightly and wrongly. It runs in the scratch folder that
 * run.sh prepares. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "repaint.h"

#define EXPECT(condition)                                                                  \
    do {                                                                                   \
        if (!(condition)) {                                                                \
            fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, repaint_last_error()); \
            exit(1);                                                                       \
        }                                                                                  \
    } while (0)
#define OK(call) EXPECT((call) == REPAINT_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(repaint_last_error(), words))
#define RECT(...) ((RepaintRect){__VA_ARGS__})

enum { W = 48, H = 32, STRIDE = 51 };

static RepaintScene scene;
static RepaintRenderer renderer;
static RepaintNode root, box;
static uint16_t memory[H][W];
static RepaintBuffer buffer;
static RepaintFrame frame;

static RepaintBuffer describe(void *pixels, size_t length, size_t stride) {
    return (RepaintBuffer){
        .pixels = pixels, .length = length, .width = W, .height = H, .stride = stride};
}

static uint16_t pixel(int x, int y) {
    OK(repaint_render(renderer, scene, &buffer, &frame));
    return memory[y][x];
}

static bool same(RepaintRect a, RepaintRect b) { return memcmp(&a, &b, sizeof a) == 0; }

static RepaintRect bounds(RepaintNode node) {
    RepaintRect rect;
    OK(repaint_node_bounds(node, &rect));
    return rect;
}

/* The scene as a new renderer draws it. */
static void render_afresh(uint16_t pixels[H][W]) {
    RepaintRenderer fresh;
    RepaintBuffer own = describe(pixels, sizeof memory, 0);
    OK(repaint_renderer_new("rgb565le", &fresh));
    OK(repaint_render(fresh, scene, &own, NULL));
    OK(repaint_renderer_free(fresh));
}

static void write_file(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static void handles_are_checked(void) {
    RepaintScene other, again;
    RepaintNode node;
    FAILS(repaint_scene_resize((RepaintScene){0}, 1, 1), REPAINT_NULL, "scene is null");
    FAILS(repaint_node_set_z((RepaintNode){0}, 1), REPAINT_NULL, "node is null");
    FAILS(repaint_scene_resize((RepaintScene){renderer.id}, 1, 1), REPAINT_STALE, "scene");
    FAILS(repaint_renderer_invalidate((RepaintRenderer){UINT64_MAX}), REPAINT_STALE, "renderer");
    FAILS(repaint_scene_new(1, 1, repaint_rgb(0), NULL), REPAINT_NULL, "result");
    FAILS(repaint_scene_new(0, 1, repaint_rgb(0), &other), REPAINT_INVALID, "0x1");
    EXPECT(other.id == 0);
    OK(repaint_scene_free(other));

    OK(repaint_scene_new(8, 8, repaint_rgb(0), &other));
    RepaintNode other_root = repaint_scene_root(other);
    FAILS(repaint_node_move_to(box, other_root), REPAINT_INVALID, "another scene");
    OK(repaint_scene_free(other));
    OK(repaint_scene_new(8, 8, repaint_rgb(0), &again));
    FAILS(repaint_scene_free(other), REPAINT_STALE, "freed");
    FAILS(repaint_node_set_z(other_root, 1), REPAINT_STALE, "freed");
    EXPECT(repaint_scene_root(other).id == 0);
    OK(repaint_scene_free(again));

    OK(repaint_node_remove(box));
    pixel(0, 0);
    OK(repaint_add_compound(root, RECT(0), &node));
    FAILS(repaint_node_set_position(box, 1, 1), REPAINT_STALE, "removed");
    FAILS(repaint_node_remove(root), REPAINT_INVALID, "root");
    FAILS(repaint_node_move_to(node, node), REPAINT_INVALID, "itself");
    EXPECT(strcmp(repaint_version(), REPAINT_VERSION) == 0);
}

static void setters_show(void) {
    RepaintNode group, label, found;
    EXPECT(pixel(4, 4) == 0xf800 && pixel(3, 3) == 0 && frame.count == 0);
    OK(repaint_node_set_position(box, 6, 4));
    EXPECT(pixel(4, 4) == 0 && frame.count == 1 && same(frame.sections[0], RECT(4, 4, 10, 8)));
    OK(repaint_node_set_color(box, repaint_rgb(0x0000ff)));
    OK(repaint_node_set_opacity(box, 0.5f));
    EXPECT(pixel(6, 4) == 0x0010);
    OK(repaint_node_set_visible(box, false));
    OK(repaint_scene_set_background(scene, repaint_rgb(0x00ff00)));
    EXPECT(pixel(6, 4) == 0x07e0);
    OK(repaint_node_set_visible(box, true));
    OK(repaint_node_set_size(box, 8, 4));
    OK(repaint_node_set_scale(box, 2));
    EXPECT(same(bounds(box), RECT(2, 2, 16, 8)));
    OK(repaint_node_set_rotation(box, 90));
    EXPECT(same(bounds(box), RECT(6, -2, 8, 16)));

    OK(repaint_add_compound(root, RECT(20, 0, 0, 0), &group));
    OK(repaint_node_move_to(box, group));
    OK(repaint_node_set_scroll(group, 0, -2));
    EXPECT(same(bounds(box), RECT(26, 0, 8, 16)));
    OK(repaint_node_parent(box, &found));
    EXPECT(repaint_node_equal(found, group));
    OK(repaint_node_parent(root, &found));
    EXPECT(found.id == 0);

    OK(repaint_add_text(group, RECT(0), "Grüße", 12, repaint_rgb(0xffffff), &label));
    OK(repaint_scene_hit_test(scene, 28, 6, &found));
    EXPECT(repaint_node_equal(found, label));
    OK(repaint_node_set_z(box, 1));
    OK(repaint_scene_hit_test(scene, 28, 6, &found));
    EXPECT(repaint_node_equal(found, box));
    OK(repaint_scene_hit_test(scene, 1, 30, &found));
    EXPECT(found.id == 0);

    OK(repaint_node_set_text(label, "█"));
    OK(repaint_node_set_font_size(label, 24));
    OK(repaint_node_set_color(label, repaint_rgb(0xffff00)));
    EXPECT(pixel(24, 24) == 0xffe0);
    FAILS(repaint_node_set_text(label, "\xff"), REPAINT_INVALID, "UTF-8");
    FAILS(repaint_node_set_text(label, NULL), REPAINT_NULL, "text");
    FAILS(repaint_node_set_text(box, "a"), REPAINT_INVALID, "not text");
    FAILS(repaint_node_set_color(group, repaint_rgb(0)), REPAINT_INVALID, "no colour");
    FAILS(repaint_add_compound(box, RECT(0), NULL), REPAINT_INVALID, "not a compound");
    OK(repaint_node_set_position(box, NAN, INFINITY));
    OK(repaint_add_color(root, RECT(INT32_MAX, INT32_MIN, INT32_MAX, -1), repaint_rgb(0), NULL));
    EXPECT(pixel(24, 24) == 0xffe0);
}

static void files_and_updates_load(void) {
    static const char json[] =
        "{\"size\": [48, 32], \"children\": ["
        "{\"id\": \"dot\", \"type\": \"color\", \"size\": [2, 2], \"color\": \"blue\"}]}";
    RepaintScene parsed;
    RepaintNode dot;
    RepaintSize size;
    char name[4];
    write_file("scene.json", json, strlen(json));
    OK(repaint_scene_free(scene));
    OK(repaint_scene_load("scene.json", &scene));
    EXPECT(pixel(1, 1) == 0x001f);
    OK(repaint_scene_update(scene, "{\"set\": \"dot\", \"color\": \"red\"}"));
    FAILS(repaint_scene_update(scene, "[{\"remove\": \"dot\"}, {\"remove\": \"nobody\"}]"),
          REPAINT_BAD_INPUT, "nobody");
    EXPECT(pixel(1, 1) == 0xf800 && frame.painted == 4);
    OK(repaint_scene_find(scene, "dot", &dot));
    OK(repaint_node_name(dot, name, sizeof name));
    EXPECT(strcmp(name, "dot") == 0);
    FAILS(repaint_node_name(dot, name, 3), REPAINT_BAD_BUFFER, "4 bytes");
    OK(repaint_node_remove(dot));
    FAILS(repaint_scene_find(scene, "dot", &dot), REPAINT_NOT_FOUND, "\"dot\"");

    FAILS(repaint_scene_load("missing.json", &parsed), REPAINT_BAD_INPUT, "missing.json");
    FAILS(repaint_scene_parse("{\"sise\": 1}", NULL, &parsed), REPAINT_BAD_INPUT, "sise");
    FAILS(repaint_scene_add_font(scene, "scene.json", true), REPAINT_BAD_INPUT, "scene.json");
    FAILS(repaint_scene_allow_folder(scene, "nowhere"), REPAINT_BAD_INPUT, "nowhere");
    OK(repaint_scene_allow_folder(scene, "."));
    OK(repaint_scene_parse(json, NULL, &parsed));
    OK(repaint_scene_resize(parsed, 5, 6));
    OK(repaint_scene_size(parsed, &size));
    EXPECT(size.width == 5 && size.height == 6);
    OK(repaint_scene_free(parsed));
}

static void a_font_becomes_the_default(void) {
    RepaintNode narrow, wide;
    OK(repaint_add_text(root, RECT(0), "iii", 16, repaint_rgb(0xffffff), &narrow));
    OK(repaint_add_text(root, RECT(0), "WWW", 16, repaint_rgb(0xffffff), &wide));
    EXPECT(bounds(narrow).width < bounds(wide).width);
    OK(repaint_scene_add_font(scene, "monospace.ttf", true));
    EXPECT(bounds(narrow).width == bounds(wide).width);
}

static void pictures_update_in_part(void) {
    static const uint8_t grays[] = {0, 255, 9, 255, 0}, pair[] = {255, 0, 0, 255, 0, 0, 255, 255};
    static const uint8_t gif[] = "GIF89a\1\0\1\0\x80\0\0\0\xff\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;";
    RepaintPixels pixels = {grays, sizeof grays, 2, 2, 3, "gray8"};
    RepaintPixels patch = {pair, sizeof pair, 2, 1, 0, "rgba8888"};
    RepaintPicture picture, loaded;
    RepaintNode image;
    RepaintSize size;
    OK(repaint_picture_new(&pixels, &picture));
    OK(repaint_add_image(root, RECT(20, 10, 0, 0), picture, &image));
    EXPECT(pixel(21, 10) == 0xffff && pixel(20, 11) == 0xffff && pixel(21, 11) == 0);
    OK(repaint_picture_update(picture, scene, -1, 1, &patch));
    EXPECT(pixel(20, 11) == 0x001f && frame.painted == 1);
    patch.format = "bgra8888-premultiplied";
    OK(repaint_picture_update(picture, scene, 1, 1, &patch));
    EXPECT(pixel(21, 11) == 0x001f);
    OK(repaint_picture_update(picture, scene, INT32_MIN, INT32_MAX, &patch));
    OK(repaint_node_set_region(image, RECT(0, 1, 1, 1)));
    OK(repaint_picture_free(picture));
    EXPECT(pixel(20, 10) == 0x001f);
    FAILS(repaint_node_set_picture(image, picture), REPAINT_STALE, "picture");

    write_file("green.gif", gif, sizeof gif - 1);
    OK(repaint_picture_load("green.gif", &loaded));
    OK(repaint_picture_size(loaded, &size));
    OK(repaint_node_set_region(image, RECT(0, 0, size.width, size.height)));
    OK(repaint_node_set_picture(image, loaded));
    EXPECT(pixel(20, 10) == 0x07e0 && size.width == 1);
    OK(repaint_picture_free(loaded));

    pixels.length--;
    FAILS(repaint_picture_new(&pixels, &picture), REPAINT_BAD_BUFFER, "needs 5");
    FAILS(repaint_picture_new(NULL, &picture), REPAINT_NULL, "pixels");
    FAILS(repaint_picture_load("missing.png", &picture), REPAINT_BAD_INPUT, "missing.png");
}

static void a_bad_buffer_is_refused_untouched(void) {
    RepaintRenderer other;
    memset(memory, 0xab, sizeof memory);
    RepaintBuffer bad = describe(memory, sizeof memory - 1, 0);
    FAILS(repaint_render(renderer, scene, &bad, &frame), REPAINT_BAD_BUFFER, "too short");
    EXPECT(frame.count == 0);
    bad = describe(memory, sizeof memory, W);
    FAILS(repaint_render(renderer, scene, &bad, NULL), REPAINT_BAD_BUFFER, "stride");
    bad = describe(memory, SIZE_MAX, 0);
    FAILS(repaint_render(renderer, scene, &bad, NULL), REPAINT_INVALID, "long");
    bad = describe(NULL, sizeof memory, 0);
    FAILS(repaint_render(renderer, scene, &bad, NULL), REPAINT_NULL, "memory");
    FAILS(repaint_render(renderer, scene, NULL, NULL), REPAINT_NULL, "buffer");
    OK(repaint_renderer_set_rotation(renderer, 90, false));
    FAILS(repaint_render(renderer, scene, &buffer, NULL), REPAINT_BAD_BUFFER, "32x48");
    FAILS(repaint_renderer_set_rotation(renderer, 45, false), REPAINT_INVALID, "45");
    FAILS(repaint_renderer_new("rgb566", &other), REPAINT_INVALID, "rgb565le");
    for (size_t at = 0; at < sizeof memory; at++) EXPECT(((uint8_t *)memory)[at] == 0xab);
    OK(repaint_renderer_set_rotation(renderer, 0, true));
    EXPECT(pixel(W - 5, 4) == 0xf800);
}

static void buffers_take_turns_in_any_order(void) {
    static uint16_t pool[3][H][STRIDE];
    RepaintBuffer buffers[3];
    memset(pool, 0xab, sizeof pool);
    for (int n = 0; n < 3; n++) buffers[n] = describe(pool[n], sizeof pool[n], STRIDE * 2);
    buffers[2].write_only = true;
    srand(1);
    for (int step = 0; step < 400; step++) {
        if (rand() % 3 == 0) OK(repaint_node_set_position(box, rand() % 70 - 9, rand() % H));
        if (rand() % 40 == 0) OK(repaint_renderer_invalidate(renderer));
        int turn = rand() % 3;
        if (rand() % 30 == 0) {
            memset(pool[turn][H / 2], 0x55, W * 2);
            memset(buffers[turn].history, 0, sizeof buffers[turn].history);
        }
        OK(repaint_render(renderer, scene, &buffers[turn], NULL));
        render_afresh(memory);
        for (int y = 0; y < H; y++) {
            EXPECT(memcmp(pool[turn][y], memory[y], W * 2) == 0 && pool[turn][y][W] == 0xabab);
        }
    }
}

static void a_pair_stays_cheap_after_a_rest(void) {
    static uint16_t second[H][W];
    RepaintBuffer other = describe(second, sizeof second, 0);
    pixel(0, 0);
    for (int n = 0; n < 50; n++) OK(repaint_render(renderer, scene, &other, NULL));
    OK(repaint_node_set_position(box, 5, 4));
    OK(repaint_render(renderer, scene, &other, NULL));
    OK(repaint_node_set_position(box, 6, 4));
    EXPECT(pixel(13, 4) == 0xf800 && frame.painted == 10 * 8);

    OK(repaint_render_aged(renderer, scene, &other, 2, &frame));
    EXPECT(frame.painted == 9 * 8 && memcmp(second, memory, sizeof memory) == 0);
    OK(repaint_render_aged(renderer, scene, &other, 0, &frame));
    EXPECT(frame.painted == W * H);
}

static int take_band(void *user, RepaintRect area, const uint8_t *bytes, size_t length) {
    int *allowed = user;
    FAILS(repaint_node_set_z(box, 1), REPAINT_BUSY, "callback");
    FAILS(repaint_renderer_free(renderer), REPAINT_BUSY, "callback");
    EXPECT(area.height <= 5 && length == (size_t)area.width * area.height * 2);
    if ((*allowed)-- == 0) return 7;
    for (int y = 0; y < area.height; y++) {
        memcpy(&memory[area.y + y][area.x], bytes + y * area.width * 2, area.width * 2u);
    }
    return 0;
}

static void bands_resume_after_a_stop(void) {
    static uint16_t expected[H][W];
    int allowed = 1;
    memset(memory, 0xab, sizeof memory);
    FAILS(repaint_render_bands(renderer, scene, 5, take_band, &allowed), REPAINT_STOPPED, "7");
    FAILS(repaint_render_bands(renderer, scene, 5, NULL, NULL), REPAINT_NULL, "callback");
    allowed = 100;
    OK(repaint_render_bands(renderer, scene, 5, take_band, &allowed));
    render_afresh(expected);
    EXPECT(memcmp(memory, expected, sizeof memory) == 0);
}

static void transformers_and_settings_apply(void) {
    const char *names[] = {"invert", "rgb565", "palette:missing.gpl", "sepia"};
    EXPECT(pixel(4, 4) == 0xf800);
    OK(repaint_renderer_set_transformers(renderer, names, 2, "blue-noise"));
    FAILS(repaint_renderer_set_transformers(renderer, names, 3, NULL), REPAINT_BAD_INPUT, "missing");
    FAILS(repaint_renderer_set_transformers(renderer, names + 3, 1, NULL), REPAINT_INVALID, "sepia");
    FAILS(repaint_renderer_set_transformers(renderer, names, 2, "x"), REPAINT_INVALID, "dither");
    EXPECT(pixel(4, 4) == 0x07ff);
    OK(repaint_renderer_set_transformers(renderer, NULL, 0, NULL));
    OK(repaint_renderer_set_overlay(renderer, true));
    EXPECT(pixel(0, 0) != 0);

    RepaintColor colors[] = {repaint_rgb(0), repaint_rgb(0xc00000)};
    uint8_t codes[] = {9, 4}, indices[H][W];
    RepaintBuffer indexed = describe(indices, sizeof indices, 0);
    RepaintSize size;
    RepaintPoint point;
    OK(repaint_renderer_free(renderer));
    OK(repaint_renderer_new("indexed8", &renderer));
    FAILS(repaint_render(renderer, scene, &indexed, NULL), REPAINT_BAD_BUFFER, "palette");
    FAILS(repaint_renderer_set_palette(renderer, NULL, NULL, 0, NULL), REPAINT_INVALID, "one");
    OK(repaint_renderer_set_palette(renderer, colors, codes, 2, NULL));
    OK(repaint_scene_resize(scene, W / 2, H / 2));
    OK(repaint_renderer_set_upscale(renderer, 2));
    OK(repaint_renderer_output_size(renderer, scene, &size));
    OK(repaint_render(renderer, scene, &indexed, NULL));
    OK(repaint_renderer_to_scene(renderer, 8, 10, &point));
    EXPECT(size.width == W && indices[7][7] == 9 && indices[8][8] == 4 && point.y == 5);
    FAILS(repaint_renderer_set_threads(renderer, 0), REPAINT_INVALID, "threads");
    OK(repaint_renderer_set_threads(renderer, 1));
}

static void ticks_catch_up_to_a_cap(void) {
    RepaintTick tick;
    FAILS(repaint_scene_set_rate(scene, 0, 1), REPAINT_INVALID, "rate");
    OK(repaint_scene_set_rate(scene, 10, 3));
    OK(repaint_scene_tick(scene, 1000000, NULL));
    OK(repaint_scene_tick(scene, 1250000, &tick));
    EXPECT(tick.updates == 2 && tick.next_micros == 1300000);
    OK(repaint_scene_tick(scene, 2000000, &tick));
    EXPECT(tick.updates == 3 && tick.dropped_micros == 500000);
    OK(repaint_scene_set_paused(scene, true));
    OK(repaint_scene_tick(scene, UINT64_MAX, &tick));
    EXPECT(tick.updates == 0 && tick.next_micros == UINT64_MAX);
}

static void layout_follows_setters_and_tweens_follow_ticks(void) {
    RepaintNode first, second;
    RepaintTick tick;
    RepaintEvent event;
    OK(repaint_scene_update(scene,
        "{\"add\": {\"type\": \"compound\", \"layout\": \"row\", \"children\": ["
        "{\"id\": \"a\", \"type\": \"text\", \"text\": \"i\"},"
        "{\"id\": \"b\", \"type\": \"color\", \"color\": \"blue\", \"size\": [4, 4]}]}}"));
    OK(repaint_scene_find(scene, "a", &first));
    OK(repaint_scene_find(scene, "b", &second));
    int before = bounds(second).x;
    OK(repaint_node_set_text(first, "WW"));
    EXPECT(bounds(second).x > before + 10);

    OK(repaint_scene_tick(scene, 5000000, &tick));
    EXPECT(tick.motion_micros == UINT64_MAX);
    OK(repaint_scene_update(scene,
        "{\"add\": {\"id\": \"c\", \"type\": \"empty\", \"size\": [1, 1], \"tween\":"
        " {\"to\": {\"position\": [20, 0]}, \"duration\": 1, \"easing\": \"linear\"}}}"));
    OK(repaint_scene_find(scene, "c", &first));
    OK(repaint_scene_tick(scene, 5000000, &tick));
    OK(repaint_scene_tick(scene, 5500000, &tick));
    EXPECT(bounds(first).x == 10 && tick.motion_micros <= 5500000);
    OK(repaint_scene_tick(scene, 6000000, &tick));
    OK(repaint_scene_event(scene, 0, &event));
    EXPECT(bounds(first).x == 20 && tick.events == 1 && strcmp(event.kind, "tween_end") == 0);
    FAILS(repaint_scene_event(scene, 1, &event), REPAINT_INVALID, "no event 1");
}

static void input_becomes_events(void) {
    RepaintTick tick;
    RepaintEvent event;
    OK(repaint_scene_update(scene,
        "{\"add\": {\"id\": \"go\", \"type\": \"button\", \"size\": [20, 20]}}"));
    OK(repaint_scene_pointer(scene, 1, 5, 5, true));
    OK(repaint_scene_pointer(scene, 1, 6, 5, true));
    OK(repaint_scene_pointer(scene, 1, 6, 5, false));
    OK(repaint_scene_pointer(scene, 1, 6, 5, false));
    OK(repaint_scene_tick(scene, 0, &tick));
    OK(repaint_scene_event(scene, 0, &event));
    EXPECT(tick.events == 1 && strcmp(event.kind, "tap") == 0 && strcmp(event.id, "go") == 0);

    OK(repaint_scene_update(scene,
        "{\"add\": {\"id\": \"name\", \"type\": \"field\", \"size\": [40, 20],"
        " \"keyboard\": \"none\", \"focus\": true}}"));
    OK(repaint_scene_type(scene, "Zoëx\b\n"));
    OK(repaint_scene_tick(scene, 1, &tick));
    bool submitted = false;
    for (size_t index = 0; index < tick.events; index++) {
        OK(repaint_scene_event(scene, index, &event));
        submitted |= strcmp(event.kind, "submit") == 0 && strstr(event.json, "\"Zoë\"");
    }
    EXPECT(submitted);

    FAILS(repaint_scene_pointer(scene, 32, 0, 0, true), REPAINT_INVALID, "pointer 32");
    FAILS(repaint_scene_pointer(scene, 0, NAN, 0, true), REPAINT_INVALID, "NaN");
    for (int n = 0; n < 4096; n++) OK(repaint_scene_type(scene, "a"));
    FAILS(repaint_scene_type(scene, "a"), REPAINT_EXHAUSTED, "4096");
}

static void setters_reach_shapes_and_buttons(void) {
    RepaintNode gauge, chart, button, field, found;
    OK(repaint_scene_update(scene,
        "{\"set\": \"root\", \"children\": ["
        "{\"id\": \"g\", \"type\": \"arc\", \"size\": [16, 16], \"value\": 0},"
        "{\"id\": \"c\", \"type\": \"chart\", \"position\": [16, 0], \"size\": [16, 16], \"thickness\": 4},"
        "{\"id\": \"b\", \"type\": \"button\", \"position\": [0, 16]}]}"));
    OK(repaint_scene_find(scene, "g", &gauge));
    OK(repaint_scene_find(scene, "c", &chart));
    OK(repaint_scene_find(scene, "b", &button));
    OK(repaint_node_set_color(gauge, repaint_rgb(0xff0000)));
    OK(repaint_node_set_value(gauge, 0.5f));
    EXPECT(pixel(12, 8) == 0xf800 && pixel(3, 8) == 0);
    for (int n = 0; n < 2; n++) OK(repaint_node_push(chart, 7));
    EXPECT(pixel(24, 8) == 0xffff);
    int width = bounds(button).width;
    OK(repaint_node_set_color(button, repaint_rgb(0x0000ff)));
    OK(repaint_node_set_text(button, "Stop"));
    EXPECT(pixel(16, 20) == 0x001f && bounds(button).width > width + 20);
    FAILS(repaint_node_set_color(root, repaint_rgb(0)), REPAINT_INVALID, "no colour");
    FAILS(repaint_node_set_value(chart, 0), REPAINT_INVALID, "not an arc");
    FAILS(repaint_node_push(gauge, 0), REPAINT_INVALID, "not a chart");
    FAILS(repaint_node_set_value(gauge, 75), REPAINT_INVALID, "75 is not from 0 to 1");
    FAILS(repaint_node_set_opacity(gauge, NAN), REPAINT_INVALID, "from 0 to 1");
    FAILS(repaint_node_push(chart, NAN), REPAINT_INVALID, "NaN");
    OK(repaint_scene_hit_test(scene, 30, 30, &found));
    EXPECT(repaint_node_equal(found, button));

    OK(repaint_scene_update(scene, "{\"add\": {\"id\": \"f\", \"type\": \"field\"}}"));
    OK(repaint_scene_find(scene, "f", &field));
    uint16_t empty = pixel(20, 24);
    OK(repaint_node_set_text(field, "\u2588\u2588"));
    EXPECT(pixel(20, 24) != empty);
    OK(repaint_scene_hit_test(scene, 20, 24, &found));
    EXPECT(repaint_node_equal(found, field));
}

int main(void) {
    void (*const tests[])(void) = {
        handles_are_checked,
        setters_show,
        setters_reach_shapes_and_buttons,
        files_and_updates_load,
        a_font_becomes_the_default,
        pictures_update_in_part,
        a_bad_buffer_is_refused_untouched,
        buffers_take_turns_in_any_order,
        a_pair_stays_cheap_after_a_rest,
        bands_resume_after_a_stop,
        transformers_and_settings_apply,
        ticks_catch_up_to_a_cap,
        layout_follows_setters_and_tweens_follow_ticks,
        input_becomes_events,
    };
    size_t count = sizeof tests / sizeof *tests;
    for (size_t index = 0; index < count; index++) {
        OK(repaint_scene_new(W, H, repaint_rgb(0), &scene));
        OK(repaint_renderer_new("rgb565le", &renderer));
        root = repaint_scene_root(scene);
        OK(repaint_add_color(root, RECT(4, 4, 8, 8), repaint_rgb(0xff0000), &box));
        buffer = describe(memory, sizeof memory, 0);
        tests[index]();
        OK(repaint_renderer_free(renderer));
        OK(repaint_scene_free(scene));
    }
    printf("%zu checks passed\n", count);
    return 0;
}
