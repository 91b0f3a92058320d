/* repaint: a retained 2D scene that re-renders only what changed. See docs/c-api.md.
 *
 * Handles are numbers, and every use is checked: a null (zeroed), freed or stale one gets an error.
 * Other pointers must be null or point to what their comment says, which nothing else may change
 * during the call. A failed call changes nothing, and zeroes the handle or struct that it gives.
 * Any thread may call any function; calls on one scene or renderer take turns.
 *
 * Generated from src/capi by `REPAINT_BLESS=1 cargo test --features capi --test capi`.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REPAINT_H
#define REPAINT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define REPAINT_VERSION "0.1.0"

// What a call returns. After any but `REPAINT_OK`, `repaint_last_error` says what was wrong.
typedef enum RepaintStatus {
  // It worked.
  REPAINT_OK = 0,
  // A pointer or handle that is needed is null.
  REPAINT_NULL = 1,
  // A handle has been freed, its node has been removed, or it never was one.
  REPAINT_STALE = 2,
  // A value is out of range, or does not suit the node.
  REPAINT_INVALID = 3,
  // A file or JSON text cannot be read, or is wrong.
  REPAINT_BAD_INPUT = 4,
  // A buffer's size, stride or length is wrong, or its format needs a palette.
  REPAINT_BAD_BUFFER = 5,
  // No node has that id.
  REPAINT_NOT_FOUND = 6,
  // The band callback asked to stop.
  REPAINT_STOPPED = 7,
  // A band callback used a handle that is in use.
  REPAINT_BUSY = 8,
  // There are too many handles of one kind or inputs waiting, or threads could not be started.
  REPAINT_EXHAUSTED = 9,
  // The library has a bug. The handles of that call can now only be freed.
  REPAINT_PANIC = 10,
} RepaintStatus;

// An sRGB colour with straight alpha: 0 is clear, 255 is opaque.
typedef struct RepaintColor {
  uint8_t r;
  uint8_t g;
  uint8_t b;
  uint8_t a;
} RepaintColor;

// A handle to a tree of nodes on a background.
typedef struct RepaintScene {
  uint64_t id;
} RepaintScene;

// UTF-8 that ends in a zero byte. It is not kept after the call.
typedef const char *RepaintString;

// A width and height.
typedef struct RepaintSize {
  uint32_t width;
  uint32_t height;
} RepaintSize;

// What one tick did and owes. Times are on the caller's clock, and `UINT64_MAX` is never.
typedef struct RepaintTick {
  // How many of the caller's fixed updates to run now, before rendering.
  uint32_t updates;
  // When the next of those is due.
  uint64_t next_micros;
  // Time that was beyond the cap on catching up, and is forgotten.
  uint64_t dropped_micros;
  // When the scene's own motion next needs a tick. A time that has passed means the next frame.
  uint64_t motion_micros;
  // How many events `repaint_scene_event` has.
  size_t events;
} RepaintTick;

// Something that happened to a node with an `id`. The strings last until the scene's next tick.
typedef struct RepaintEvent {
  // Such as "tap", "submit" or "tween_end".
  const char *kind;
  // The `id` of the node, or else of its nearest ancestor that has one.
  const char *id;
  // All of it, as `repaint play` prints it.
  const char *json;
} RepaintEvent;

// A handle to a node. It goes stale when the node is removed or its scene is freed, and needs no
// freeing of its own. An `id` of 0 is no node.
typedef struct RepaintNode {
  struct RepaintScene scene;
  uint64_t id;
} RepaintNode;

// A rectangle, by its top left corner and its size.
typedef struct RepaintRect {
  int32_t x;
  int32_t y;
  int32_t width;
  int32_t height;
} RepaintRect;

// A handle to pixels that any number of images can show.
typedef struct RepaintPicture {
  uint64_t id;
} RepaintPicture;

// The caller's pixels, to be copied.
typedef struct RepaintPixels {
  // The first byte.
  const void *data;
  // How many bytes there are.
  size_t length;
  uint32_t width;
  uint32_t height;
  // The bytes from one row to the next, or 0 if there is no padding.
  size_t stride;
  // Any name that `repaint_renderer_new` takes but the indexed ones. "rgba8888" and
  // "bgra8888-premultiplied" are much the fastest.
  RepaintString format;
} RepaintPixels;

// A handle to what keeps one display up to date. It remembers what that display has been shown, so
// use one for each.
typedef struct RepaintRenderer {
  uint64_t id;
} RepaintRenderer;

// A position.
typedef struct RepaintPoint {
  float x;
  float y;
} RepaintPoint;

// The caller's memory, to render into. Keep one of these for each buffer, and start the fields
// that you do not set at zero.
typedef struct RepaintBuffer {
  // The first byte.
  void *pixels;
  // How many bytes there are.
  size_t length;
  uint32_t width;
  uint32_t height;
  // The bytes from one row to the next, or 0 if there is no padding. Padding is never touched.
  size_t stride;
  // Set it for device memory, which is slow to read.
  bool write_only;
  // The library's note of which frame the pixels hold. Zero it if anything else changes them.
  uint64_t history[3];
} RepaintBuffer;

// What a frame changed.
typedef struct RepaintFrame {
  // The rectangles that differ from the previous frame, in the buffer's coordinates: disjoint,
  // and aligned to whole bytes. They last until this renderer next renders or is freed.
  const struct RepaintRect *sections;
  // How many there are. With 0 there is nothing to present.
  size_t count;
  // How many pixels were painted, counting those that an older buffer had missed.
  uint64_t painted;
} RepaintFrame;

// Takes the `length` bytes of `area`, with no padding; they last until it returns. It returns 0 to
// go on. It must not throw or `longjmp`.
typedef int (*RepaintSendBand)(void *user,
                               struct RepaintRect area,
                               const uint8_t *bytes,
                               size_t length);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The message of this thread's last failed call, in UTF-8, or "". It lasts until the next one.
const char *repaint_last_error(void);

// The library's version, to compare with `REPAINT_VERSION`.
const char *repaint_version(void);

// The opaque colour `0xRRGGBB`.
struct RepaintColor repaint_rgb(uint32_t rgb);

// Makes an empty scene. Its updates can load pictures from within the working folder.
enum RepaintStatus repaint_scene_new(uint32_t width,
                                     uint32_t height,
                                     struct RepaintColor background,
                                     struct RepaintScene *scene);

// Reads a scene file.
enum RepaintStatus repaint_scene_load(RepaintString path, struct RepaintScene *scene);

// Reads the text of a scene file, whose paths are relative to `folder` (null: the working one).
enum RepaintStatus repaint_scene_parse(RepaintString json,
                                       RepaintString folder,
                                       struct RepaintScene *scene);

// Frees a scene and its nodes. A null handle is no error.
enum RepaintStatus repaint_scene_free(struct RepaintScene scene);

// Applies one line of updates, whole or not at all: `{"set": "score", "text": "10"}`. This reaches
// every type of node and every key that scene files have.
enum RepaintStatus repaint_scene_update(struct RepaintScene scene, RepaintString json);

// Lets updates load files from within `folder`, as well as from within the scene's own.
enum RepaintStatus repaint_scene_allow_folder(struct RepaintScene scene, RepaintString folder);

// Loads a font file. With `as_default`, text that names no family takes it.
enum RepaintStatus repaint_scene_add_font(struct RepaintScene scene,
                                          RepaintString path,
                                          bool as_default);

// Gives the scene's size.
enum RepaintStatus repaint_scene_size(struct RepaintScene scene, struct RepaintSize *size);

// Changes the scene's size. The nodes stay where they are.
enum RepaintStatus repaint_scene_resize(struct RepaintScene scene, uint32_t width, uint32_t height);

// Sets the colour under everything.
enum RepaintStatus repaint_scene_set_background(struct RepaintScene scene,
                                                struct RepaintColor color);

// Sets how many updates a second ticks ask for (at first 60), and the most that one tick asks for
// (at first 5).
enum RepaintStatus repaint_scene_set_rate(struct RepaintScene scene,
                                          uint32_t updates_per_second,
                                          uint32_t max_catch_up);

// Stops or starts the asking for updates; time spent paused is not owed afterwards. Input and the
// scene's own motion go on.
enum RepaintStatus repaint_scene_set_paused(struct RepaintScene scene, bool paused);

// Tells the next tick where a pointer is in the scene, and whether it is down. Pointer 0 is the
// mouse, and 1 to 31 are fingers.
enum RepaintStatus repaint_scene_pointer(struct RepaintScene scene,
                                         uint32_t pointer,
                                         float x,
                                         float y,
                                         bool down);

// Tells the next tick what was typed. Newline, backspace, tab and escape press those keys.
enum RepaintStatus repaint_scene_type(struct RepaintScene scene, RepaintString text);

// Routes the input that waits, and moves tweens and animations to this time: microseconds since any
// fixed moment. The first call starts the count of updates. `tick` may be null.
enum RepaintStatus repaint_scene_tick(struct RepaintScene scene,
                                      uint64_t now_micros,
                                      struct RepaintTick *tick);

// Gives one of the last tick's events, counting from 0.
enum RepaintStatus repaint_scene_event(struct RepaintScene scene,
                                       size_t index,
                                       struct RepaintEvent *event);

// The compound at the top of the tree, or no node if the scene is not usable.
struct RepaintNode repaint_scene_root(struct RepaintScene scene);

// Gives the node that has this `id` in the scene file or an update.
enum RepaintStatus repaint_scene_find(struct RepaintScene scene,
                                      RepaintString id,
                                      struct RepaintNode *node);

// Gives the frontmost visible node at a point of the scene, or no node. A card, button or field
// is hit as a whole, and a bare compound not at all.
enum RepaintStatus repaint_scene_hit_test(struct RepaintScene scene,
                                          float x,
                                          float y,
                                          struct RepaintNode *node);

// Whether two handles are to the same node.
bool repaint_node_equal(struct RepaintNode a, struct RepaintNode b);

// Adds a compound in front of `parent`'s other children. It clips its own to `place`, unless the
// width and height are both 0. Here and in the next three, `node` may be null.
enum RepaintStatus repaint_add_compound(struct RepaintNode parent,
                                        struct RepaintRect place,
                                        struct RepaintNode *node);

// Adds a rectangle of one colour.
enum RepaintStatus repaint_add_color(struct RepaintNode parent,
                                     struct RepaintRect place,
                                     struct RepaintColor color,
                                     struct RepaintNode *node);

// Adds text, which wraps to `place`. With a width and height of 0 it takes its own size.
enum RepaintStatus repaint_add_text(struct RepaintNode parent,
                                    struct RepaintRect place,
                                    RepaintString text,
                                    float font_size,
                                    struct RepaintColor color,
                                    struct RepaintNode *node);

// Adds an image, which is cropped to `place`. With a width and height of 0 it takes its own size.
enum RepaintStatus repaint_add_image(struct RepaintNode parent,
                                     struct RepaintRect place,
                                     struct RepaintPicture picture,
                                     struct RepaintNode *node);

// Removes a node and its descendants.
enum RepaintStatus repaint_node_remove(struct RepaintNode node);

// Makes a node the last child of `parent`, which may be the parent that it has.
enum RepaintStatus repaint_node_move_to(struct RepaintNode node, struct RepaintNode parent);

// Gives a node's parent, or no node for the root.
enum RepaintStatus repaint_node_parent(struct RepaintNode node, struct RepaintNode *parent);

// Gives the box around a node, in the scene's coordinates.
enum RepaintStatus repaint_node_bounds(struct RepaintNode node, struct RepaintRect *bounds);

// Copies a node's `id` from the scene file or an update, or "", into `capacity` bytes at `name`.
enum RepaintStatus repaint_node_name(struct RepaintNode node, char *name, size_t capacity);

// Sets the top left corner, in pixels from the parent's. Like every setter, it does nothing when
// given the value that is there.
enum RepaintStatus repaint_node_set_position(struct RepaintNode node, float x, float y);

// Sets the size.
enum RepaintStatus repaint_node_set_size(struct RepaintNode node, uint32_t width, uint32_t height);

// Sets the order among siblings: higher is in front.
enum RepaintStatus repaint_node_set_z(struct RepaintNode node, int32_t z);

// Shows or hides a node and its descendants.
enum RepaintStatus repaint_node_set_visible(struct RepaintNode node, bool visible);

// Sets the opacity, from 0 to 1.
enum RepaintStatus repaint_node_set_opacity(struct RepaintNode node, float opacity);

// Sets the rotation, in degrees clockwise about the centre.
enum RepaintStatus repaint_node_set_rotation(struct RepaintNode node, float degrees);

// Sets the scale, about the centre.
enum RepaintStatus repaint_node_set_scale(struct RepaintNode node, float factor);

// Sets what is subtracted from the positions of a compound's children.
enum RepaintStatus repaint_node_set_scroll(struct RepaintNode node, float x, float y);

// Sets the colour of a rectangle, text, shape, card or button, or the tint of an image.
enum RepaintStatus repaint_node_set_color(struct RepaintNode node, struct RepaintColor color);

// Sets the text of a text node, a button or a field. Only the glyphs that differ are repainted.
enum RepaintStatus repaint_node_set_text(struct RepaintNode node, RepaintString text);

// Sets how much of an arc is filled, from 0 to 1.
enum RepaintStatus repaint_node_set_value(struct RepaintNode node, float value);

// Adds a value after a chart's last.
enum RepaintStatus repaint_node_push(struct RepaintNode node, float value);

// Sets the size of text, in pixels.
enum RepaintStatus repaint_node_set_font_size(struct RepaintNode node, float pixels);

// Has an image show another picture.
enum RepaintStatus repaint_node_set_picture(struct RepaintNode node, struct RepaintPicture picture);

// Has an image show only this part of its picture.
enum RepaintStatus repaint_node_set_region(struct RepaintNode node, struct RepaintRect region);

// Makes a picture from a copy of `pixels`.
enum RepaintStatus repaint_picture_new(const struct RepaintPixels *pixels,
                                       struct RepaintPicture *picture);

// Reads a PNG, JPEG, GIF, WebP or BMP file.
enum RepaintStatus repaint_picture_load(RepaintString path, struct RepaintPicture *picture);

// Gives a picture's size.
enum RepaintStatus repaint_picture_size(struct RepaintPicture picture, struct RepaintSize *size);

// Copies `pixels` to `x, y` of a picture; what falls outside is dropped. The images of `scene`
// that show it repaint only that part. Those of other scenes keep the old pixels.
enum RepaintStatus repaint_picture_update(struct RepaintPicture picture,
                                          struct RepaintScene scene,
                                          int32_t x,
                                          int32_t y,
                                          const struct RepaintPixels *pixels);

// Frees the handle. Images that show the picture go on showing it. A null handle is no error.
enum RepaintStatus repaint_picture_free(struct RepaintPicture picture);

// Makes a renderer for pixels of this format: "rgb565le", "rgb565be", "bgra8888-premultiplied"
// (the fastest), "rgba8888", "gray8", "mono1", "indexed8" or any other that the command takes.
enum RepaintStatus repaint_renderer_new(RepaintString format, struct RepaintRenderer *renderer);

// Frees a renderer. A null handle is no error.
enum RepaintStatus repaint_renderer_free(struct RepaintRenderer renderer);

// Turns the output clockwise by a multiple of 90 degrees, and then perhaps mirrors it.
enum RepaintStatus repaint_renderer_set_rotation(struct RepaintRenderer renderer,
                                                 int32_t degrees,
                                                 bool mirrored);

// Enlarges the output by a whole factor. With 0 it is the largest that fits each buffer, centred.
enum RepaintStatus repaint_renderer_set_upscale(struct RepaintRenderer renderer, uint32_t factor);

// Sets a chain of `count` transformers by the command's names, such as "night" or
// "palette:my.gpl". `dither` is "none", "ordered", "blue-noise", or null for each one's default.
enum RepaintStatus repaint_renderer_set_transformers(struct RepaintRenderer renderer,
                                                     const RepaintString *names,
                                                     size_t count,
                                                     RepaintString dither);

// Sets a palette of `count` colours as the only transformer. Indexed formats store its `count`
// `codes`, or its indices if that is null. `dither` is as above.
enum RepaintStatus repaint_renderer_set_palette(struct RepaintRenderer renderer,
                                                const struct RepaintColor *colors,
                                                const uint8_t *codes,
                                                size_t count,
                                                RepaintString dither);

// Lets up to 256 threads paint large frames, the calling one included. At first there is 1. The
// others end with the renderer.
enum RepaintStatus repaint_renderer_set_threads(struct RepaintRenderer renderer, uint32_t count);

// Sets whether what changed is tinted in the output, to see what a frame costs.
enum RepaintStatus repaint_renderer_set_overlay(struct RepaintRenderer renderer, bool overlay);

// Has the next frame repaint and report everything, as after a display is reset.
enum RepaintStatus repaint_renderer_invalidate(struct RepaintRenderer renderer);

// Gives the size that a buffer for `scene` must have, once that is rotated and enlarged.
enum RepaintStatus repaint_renderer_output_size(struct RepaintRenderer renderer,
                                                struct RepaintScene scene,
                                                struct RepaintSize *size);

// Gives where a point of the last frame's output, such as a touch, is in the scene.
enum RepaintStatus repaint_renderer_to_scene(struct RepaintRenderer renderer,
                                             float x,
                                             float y,
                                             struct RepaintPoint *point);

// Brings a buffer up to date, painting only what it lacks. Any number of buffers can take turns in
// any order. `frame` may be null. On failure nothing is written, and no change is lost.
enum RepaintStatus repaint_render(struct RepaintRenderer renderer,
                                  struct RepaintScene scene,
                                  struct RepaintBuffer *buffer,
                                  struct RepaintFrame *frame);

// Like `repaint_render`, where a swap chain tells you the buffer's age: 0 if its contents are
// unknown, 1 if it holds the previous frame, 2 for the one before, and so on.
enum RepaintStatus repaint_render_aged(struct RepaintRenderer renderer,
                                       struct RepaintScene scene,
                                       struct RepaintBuffer *buffer,
                                       uint32_t age,
                                       struct RepaintFrame *frame);

// Renders with no framebuffer, for a display that keeps what it is sent: each changed section goes
// to `send` in bands of at most `rows` rows. If `send` stops it, the next call sends the rest,
// that band included.
enum RepaintStatus repaint_render_bands(struct RepaintRenderer renderer,
                                        struct RepaintScene scene,
                                        uint32_t rows,
                                        RepaintSendBand send,
                                        void *user);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* REPAINT_H */
