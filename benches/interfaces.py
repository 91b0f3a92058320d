#!/usr/bin/env python3
"""Times scene files through `repaint render`, `repaint play` and C, at one size and at ten times it.

    benches/interfaces.py target/release/repaint target/release/librepaint.so [NAME]

It prints a Markdown table: the time to load and first draw, and the time for each line of updates.
"""

import ctypes
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WIDTH, HEIGHT = 1280, 720
PICTURE = str(Path(__file__).resolve().parent.parent / "docs/images/platformer.png")
WORKLOADS = {}


def workload(size, lines=2000):
    """Registers a function from a size to a scene's children and a maker of its updates."""
    return lambda make: WORKLOADS.setdefault(make.__name__.replace("_", "-"), (make, size, lines))


def anywhere():
    return [random.randrange(WIDTH), random.randrange(HEIGHT)]


def spread(count, **keys):
    """Nodes 64 pixels apart, of which the first 220 are on screen."""
    return [{"id": f"n{i}", "position": [i % 20 * 64, i // 20 * 64], **keys} for i in range(count)]


def shown():
    return f"n{random.randrange(220)}"


def row(i):
    cells = [{"id": f"n{i}", "type": "text", "text": f"Train {i}", "grow": 1}, {"type": "text", "text": "On time"}]
    return {"id": f"r{i}", "type": "card", "color": "#234", "layout": {"direction": "row", "padding": 6}, "children": cells}


def table(count):
    return [{"id": "list", "type": "list", "size": [WIDTH, HEIGHT], "layout": "column", "children": [row(i) for i in range(count)]}]


@workload(1000)
def label(n):
    return spread(n, type="text", text="0"), lambda i: {"set": shown(), "text": f"{random.random() * 999:.1f}"}


@workload(1000)
def image(n):
    nodes = spread(n, type="image", source="picture.png", region=[0, 0, 48, 48])
    return nodes, lambda i: {"set": shown(), "position": anywhere()}


@workload(1000)
def gauge(n):
    return spread(n, type="arc", size=[60, 60], track="#333"), lambda i: {"set": shown(), "value": random.random()}


@workload(1000)
def add_and_remove(n):
    node = lambda i: {"id": f"x{i}", "type": "color", "color": "red", "size": [30, 30], "position": anywhere()}
    nodes = spread(n, type="color", color="teal", size=[50, 50]) + [node(0)]
    return nodes, lambda i: [{"remove": f"x{i}"}, {"add": node(i + 1), "before": shown()}]


@workload(1000)
def table_cell(n):
    return table(n), lambda i: {"set": f"n{i % 20}", "text": f"Platform {i}"}


@workload(1000, lines=400)
def table_scroll(n):
    return table(n), lambda i: {"set": "list", "scroll": [0, i * 5]}


@workload(1000, lines=200)
def table_append(n):
    return table(n), lambda i: {"add": row(n + i), "to": "list"}


@workload(1000, lines=200)
def table_as_log(n):
    return table(n), lambda i: [{"remove": f"r{i}"}, {"add": row(n + i), "to": "list"}]


@workload(1000, lines=200)
def table_hide_row(n):
    return table(n), lambda i: {"set": "r3", "visible": i % 2 == 1}


@workload(100, lines=20)
def table_replace(n):
    return table(n), lambda i: {"set": "list", "children": [row(i + k) for k in range(n)]}


@workload(400, lines=200)
def grid_cell(n):
    cells = [{"id": f"n{i}", "type": "button", "text": str(i)} for i in range(n)]
    grid = {"type": "list", "size": [WIDTH, HEIGHT], "layout": {"columns": ["1fr"] * 10, "gap": 4}, "children": cells}
    return [grid], lambda i: {"set": f"n{i % 50}", "text": str(i * 7)}


@workload(20, lines=200)
def pages(n):
    page = lambda i: {"id": f"p{i}", "type": "compound", "layout": "column", "children": [row(i * 20 + k) for k in range(20)]}
    nodes = [{"id": "book", "type": "pages", "size": [WIDTH, HEIGHT], "fade": 0, "children": [page(i) for i in range(n)]}]
    return nodes, lambda i: {"set": "book", "page": f"p{i % n}"}


@workload(1000, lines=200)
def chart(n):
    values = [random.random() for _ in range(n)]
    nodes = [{"id": "c", "type": "chart", "size": [600, 200], "capacity": n, "values": values, "range": [0, 1]}]
    return nodes, lambda i: {"set": "c", "push": random.random()}


@workload(100_000)
def tile_map(n):
    tiles = [[random.randrange(40) for _ in range(100)] for _ in range(n // 100)]
    nodes = [{"id": "m", "type": "tile_map", "source": "picture.png", "tile_size": [16, 16], "tiles": tiles}]
    return nodes, lambda i: {"set": "m", "cells": [[random.randrange(80), random.randrange(40), i % 40]]}


@workload(200, lines=200)
def long_text(n):
    text = "".join(f"Line {i} of a log, which has a few words in it.\n" for i in range(n))
    nodes = [{"id": "t", "type": "text", "size": [600, 0], "text": text}]
    return nodes, lambda i: {"set": "t", "text": f"{i}\n{text}"}


@workload(1000, lines=200)
def tweens_off_screen(n):
    blink = {"to": {"opacity": 0.2}, "repeat": "forever", "back_and_forth": True}
    nodes = [{"type": "color", "color": "red", "size": [9, 9], "position": [i, 2000], "tween": blink} for i in range(n)]
    return nodes + spread(1, type="text"), lambda i: {"set": "n0", "text": str(i)}


@workload(100, lines=100)
def many_changes(n):
    nodes = spread(n, type="color", color="teal", size=[8, 8])
    return nodes, lambda i: [{"set": f"n{k}", "position": anywhere()} for k in range(n)]


def through_render(command, scene, *updates):
    """Seconds for the whole run, and for the frames after the first as `--stats` has them."""
    start = time.perf_counter()
    run = [command, "render", scene, "--threads", "1", "--stats", *updates]
    frames = subprocess.run(run, check=True, capture_output=True).stdout.splitlines()
    return time.perf_counter() - start, sum(json.loads(frame)["micros"] for frame in frames[1:]) / 1e6


def through_play(command, scene, lines):
    """Seconds to take in all the lines. The answer to a bad one shows that those before it are done."""
    run = [command, "play", scene, "--threads", "1", "--display", "none", "--exit-on-eof"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(run, **pipes) as player:
        def send(lines):
            start = time.perf_counter()
            player.stdin.write(b"\n".join(lines + [b"?\n"]))
            player.stdin.flush()
            next(line for line in player.stdout if json.loads(line)["event"] == "error")
            return time.perf_counter() - start

        send([])
        time.sleep(0.2)
        return send(lines)


class Buffer(ctypes.Structure):
    _fields_ = [
        ("pixels", ctypes.c_void_p),
        ("length", ctypes.c_size_t),
        ("width", ctypes.c_uint32),
        ("height", ctypes.c_uint32),
        ("stride", ctypes.c_size_t),
        ("write_only", ctypes.c_bool),
        ("history", ctypes.c_uint64 * 3),
    ]


def through_c(library, path, lines):
    """Seconds for all the lines, each with a tick and a frame."""
    def call(name, *arguments):
        if getattr(library, f"repaint_{name}")(*arguments):
            sys.exit(ctypes.string_at(library.repaint_last_error()).decode())

    scene, renderer = ctypes.c_uint64(), ctypes.c_uint64()
    call("scene_load", bytes(path), ctypes.byref(scene))
    call("renderer_new", b"bgra8888-premultiplied", ctypes.byref(renderer))
    pixels = (ctypes.c_uint32 * (WIDTH * HEIGHT))()
    buffer = ctypes.byref(Buffer(ctypes.addressof(pixels), ctypes.sizeof(pixels), WIDTH, HEIGHT))
    frame = (ctypes.c_uint64 * 16)()
    for index, line in enumerate([b"[]"] + lines):
        call("scene_update", scene, line)
        call("scene_tick", scene, ctypes.c_uint64(index * 16_667), None)
        call("render", renderer, scene, buffer, frame)
        if index == 0:
            start = time.perf_counter()
    elapsed = time.perf_counter() - start
    call("scene_free", scene)
    call("renderer_free", renderer)
    return elapsed


def measure(command, library, folder, make, size, count):
    """Milliseconds to load, and microseconds a line through each interface."""
    random.seed(1)
    children, update = make(size)
    scene, updates = folder / "scene.json", folder / "updates.jsonl"
    scene.write_text(json.dumps({"size": [WIDTH, HEIGHT], "children": children}))
    lines = [json.dumps(update(i)).encode() for i in range(count)]
    updates.write_bytes(b"\n".join(lines))

    def once():
        totals = [
            through_render(command, scene, "--updates", updates)[1],
            through_play(command, scene, lines),
            through_c(library, scene, lines),
        ]
        return [through_render(command, scene)[0] * 1e3] + [total / count * 1e6 for total in totals]

    return map(statistics.median, zip(*(once() for _ in range(3))))


def main(command, library, only=""):
    library = ctypes.CDLL(str(Path(library).resolve()))
    library.repaint_last_error.restype = ctypes.c_void_p
    print("| Workload | Size | Load, ms | `render`, µs | `play`, µs | C, µs |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        folder = Path(folder)
        (folder / "picture.png").write_bytes(Path(PICTURE).read_bytes())
        for name, (make, size, count) in WORKLOADS.items():
            if only in name:
                pairs = zip(*(measure(command, library, folder, make, n, count) for n in [size, size * 10]))
                cells = " | ".join(f"{small:,.0f} → {large:,.0f}" for small, large in pairs)
                print(f"| {name} | {size:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
