"""The connection to `repaint play --socket PATH`, for both feeders."""

import json
import select
import socket
import sys
import time


def run(make_feeder):
    """Feeds the socket that the command line names, and starts afresh whenever the player does.

    A feeder has start(), tick() and handle(event). Each gives a list of changes.
    """
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} SOCKET")
    while True:
        try:
            with socket.socket(socket.AF_UNIX) as player:
                player.connect(sys.argv[1])
                feed(player, make_feeder())
        except (FileNotFoundError, ConnectionError):
            time.sleep(0.5)
        except KeyboardInterrupt:
            return


def feed(player, feeder):
    def send(changes):
        if changes:
            player.sendall(json.dumps(changes).encode() + b"\n")

    send(feeder.start())
    unread = b""
    while True:
        send(feeder.tick())
        if not select.select([player], [], [], 1 - time.time() % 1)[0]:
            continue
        received = player.recv(65536)
        if not received:
            return
        *lines, unread = (unread + received).split(b"\n")
        for event in map(json.loads, lines):
            if event["event"] == "reload":  # The scene file was saved, and has lost our changes.
                send(feeder.start())
            elif event["event"] == "error":
                print(event["error"], file=sys.stderr)
            else:
                send(feeder.handle(event))
