/* A gauge on a 240x320 RGB565 panel that is mounted sideways, drawn into two buffers in turn.
 *
 * The panel and the clock are simulated, so it runs anywhere. docs/c-api.md says how to build it.
 * Give it a file name to have the panel's last picture saved as a PPM. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "repaint.h"

enum { WIDTH = 240, HEIGHT = 320 };

static uint16_t memory[2][HEIGHT][WIDTH];
static uint16_t panel[HEIGHT][WIDTH];

static void check(RepaintStatus status) {
    if (status != REPAINT_OK) {
        fprintf(stderr, "repaint: %s\n", repaint_last_error());
        exit(1);
    }
}

/* A real driver would set the panel's window and start a transfer. */
static long present(const RepaintBuffer *buffer, RepaintRect section) {
    const uint16_t *pixels = buffer->pixels;
    for (int y = section.y; y < section.y + section.height; y++) {
        memcpy(&panel[y][section.x], &pixels[y * WIDTH + section.x], section.width * 2u);
    }
    return (long)section.width * section.height;
}

static int save(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return 1;
    }
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        unsigned pixel = panel[at / WIDTH][at % WIDTH];
        fputc((pixel >> 11) * 255 / 31, file);
        fputc((pixel >> 5 & 63) * 255 / 63, file);
        fputc((pixel & 31) * 255 / 31, file);
    }
    return fclose(file) != 0;
}

int main(int argc, char **argv) {
    RepaintScene scene;
    RepaintNode reading, bar, button;
    check(repaint_scene_new(320, 240, repaint_rgb(0x101820), &scene));
    RepaintNode root = repaint_scene_root(scene);
    check(repaint_add_text(root, (RepaintRect){20, 24, 0, 0}, "0 %", 48, repaint_rgb(0xffffff),
                           &reading));
    check(repaint_add_color(root, (RepaintRect){20, 100, 280, 24}, repaint_rgb(0x283848), NULL));
    check(repaint_add_color(root, (RepaintRect){20, 100, 0, 24}, repaint_rgb(0x40c070), &bar));

    /* Updates reach all that a scene file can say. */
    check(repaint_scene_update(scene,
        "{\"add\": {\"id\": \"stop\", \"type\": \"color\", \"color\": \"firebrick\","
        " \"position\": [200, 170], \"size\": [100, 50]}}"));
    check(repaint_scene_find(scene, "stop", &button));

    RepaintRenderer renderer;
    check(repaint_renderer_new("rgb565le", &renderer));
    check(repaint_renderer_set_rotation(renderer, 90, false));

    RepaintBuffer buffers[2] = {
        {.pixels = memory[0], .length = sizeof memory[0], .width = WIDTH, .height = HEIGHT},
        {.pixels = memory[1], .length = sizeof memory[1], .width = WIDTH, .height = HEIGHT},
    };
    int back = 0, percent = 0, frames = 0;
    long sent = 0;
    check(repaint_scene_set_rate(scene, 25, 5));

    for (uint64_t now = 0; now <= 3000000;) {
        RepaintTick tick;
        check(repaint_scene_tick(scene, now, &tick));
        percent += (int)tick.updates;

        char text[16];
        snprintf(text, sizeof text, "%d %%", percent);
        check(repaint_node_set_text(reading, text));
        check(repaint_node_set_size(bar, percent * 280u / 100, 24));

        RepaintFrame frame;
        check(repaint_render(renderer, scene, &buffers[back], &frame));
        for (size_t index = 0; index < frame.count; index++) {
            sent += present(&buffers[back], frame.sections[index]);
        }
        if (frame.count > 0) {
            back = !back;
            frames++;
        }
        now = tick.next_micros; /* A real loop would sleep until then. */
    }
    printf("reached %d %% in %d frames\n", percent, frames);
    printf("sent %ld %% of what whole frames would take\n", sent * 100 / frames / (WIDTH * HEIGHT));
    bool same = memcmp(panel, memory[!back], sizeof panel) == 0;
    printf("the panel %s the last buffer\n", same ? "equals" : "differs from");

    /* A touch comes in the panel's coordinates. */
    RepaintPoint point;
    RepaintNode touched;
    check(repaint_renderer_to_scene(renderer, 45, 250, &point));
    check(repaint_scene_hit_test(scene, point.x, point.y, &touched));
    printf("the touch %s the button\n", repaint_node_equal(touched, button) ? "hit" : "missed");

    check(repaint_renderer_free(renderer));
    check(repaint_scene_free(scene));
    return argc > 1 ? save(argv[1]) : 0;
}
