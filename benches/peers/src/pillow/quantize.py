"""Times Pillow's nearest-colour conversion.

Arguments: width, height, and the palette's RGB bytes in hexadecimal. Standard input: the picture's
RGB bytes, then one command to a line. `run` answers with its nanoseconds as 8 little-endian bytes,
and `picture` with the RGB bytes of the last result.
"""

import sys
import time

try:
    from PIL import Image
except ImportError:
    sys.exit("Pillow is missing: pip install pillow")

width, height = int(sys.argv[1]), int(sys.argv[2])
palette = Image.new("P", (1, 1))
palette.putpalette(bytes.fromhex(sys.argv[3]))
source = Image.frombytes("RGB", (width, height), sys.stdin.buffer.read(width * height * 3))

for command in sys.stdin.buffer:
    if command == b"run\n":
        start = time.perf_counter_ns()
        result = source.quantize(palette=palette, dither=Image.Dither.NONE)
        answer = (time.perf_counter_ns() - start).to_bytes(8, "little")
    else:
        answer = result.convert("RGB").tobytes()
    sys.stdout.buffer.write(answer)
    sys.stdout.buffer.flush()
