/* Times calls of the C interface, and each transformer on a 512x512 picture with no flat areas.
 * Link it against a release build: see docs/c-api.md. */

#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "repaint.h"

enum { SIDE = 512 };

static uint32_t source[SIDE * SIDE], output[SIDE * SIDE];

static void check(RepaintStatus status) {
    if (status != REPAINT_OK) {
        fprintf(stderr, "repaint: %s\n", repaint_last_error());
        exit(1);
    }
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

/* Sets `best` to the time of one run of the statements, in the quickest of 15 batches. */
#define TIME(best, runs, ...)                              \
    for (int batch = 0; batch < 15; batch++) {             \
        double start = nanoseconds();                      \
        for (int run = 0; run < (runs); run++) {           \
            __VA_ARGS__;                                   \
        }                                                  \
        double each = (nanoseconds() - start) / (runs);    \
        if (batch == 0 || each < (best)) (best) = each;    \
    }

int main(void) {
    RepaintScene scene;
    RepaintRenderer renderer;
    RepaintNode dot;
    RepaintBuffer buffer = {.pixels = output, .length = sizeof output, .width = SIDE, .height = SIDE};
    check(repaint_scene_new(SIDE, SIDE, repaint_rgb(0), &scene));
    check(repaint_renderer_new("bgra8888-premultiplied", &renderer));
    RepaintNode root = repaint_scene_root(scene);
    check(repaint_add_color(root, (RepaintRect){0, 0, 32, 32}, repaint_rgb(0xff0000), &dot));

    double time = 0;
    TIME(time, 100000, check(repaint_node_set_position(dot, run & 1, 0)));
    printf("%-34s %7.1f ns\n", "a setter", time);
    TIME(time, 100000, check(repaint_render(renderer, scene, &buffer, NULL)));
    printf("%-34s %7.1f ns\n", "a frame with no change", time);
    TIME(time, 10000, check(repaint_node_set_position(dot, run & 1, 0)),
         check(repaint_render(renderer, scene, &buffer, NULL)));
    printf("%-34s %7.1f ns\n", "moving a 32x32 box, and its frame", time);

    RepaintPicture picture;
    for (uint32_t at = 0; at < SIDE * SIDE; at++) {
        uint32_t x = at % SIDE, y = at / SIDE;
        source[at] = 0xff000000 | x / 2 << 16 | y / 2 << 8 | (96 + (x ^ y) % 64);
    }
    RepaintPixels pixels = {source, sizeof source, SIDE, SIDE, 0, "bgra8888-premultiplied"};
    check(repaint_picture_new(&pixels, &picture));
    check(repaint_add_image(root, (RepaintRect){0}, picture, NULL));
    TIME(time, 2, check(repaint_picture_update(picture, scene, 0, 0, &pixels)));
    printf("%-34s %7.2f ns a pixel\n", "updating a picture", time / (SIDE * SIDE));

    const char *cases[][2] = {
        {"identity", "none"},       {"grayscale", "none"},    {"invert", "none"},
        {"night", "none"},          {"deuteranopia", "none"}, {"mono", "none"},
        {"gray4", "ordered"},       {"rgb565", "blue-noise"}, {"minecraft", "none"},
        {"minecraft", "ordered"},   {"epaper-spectra6", "blue-noise"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        double start = nanoseconds();
        check(repaint_renderer_set_transformers(renderer, cases[index], 1, cases[index][1]));
        check(repaint_render(renderer, scene, &buffer, NULL));
        double first = nanoseconds() - start;
        TIME(time, 4, check(repaint_renderer_invalidate(renderer)),
             check(repaint_render(renderer, scene, &buffer, NULL)));
        printf("%-16s dither %-10s %7.2f ns a pixel; first frame %.1f ms\n", cases[index][0],
               cases[index][1], time / (SIDE * SIDE), first / 1e6);
    }
    check(repaint_picture_free(picture));
    check(repaint_renderer_free(renderer));
    check(repaint_scene_free(scene));
    return 0;
}
