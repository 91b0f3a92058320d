"""Writes the pictures beside it with Pillow, so that they come from other encoders than ours."""

from pathlib import Path

from PIL import Image

here = Path(__file__).parent
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)

# Red, green, blue and white quarters.
still = Image.new("RGB", (32, 16))
for color, (x, y) in zip([RED, GREEN, BLUE, WHITE], [(0, 0), (16, 0), (0, 8), (16, 8)]):
    still.paste(color, (x, y, x + 16, y + 8))
for ending in ["png", "gif", "bmp"]:
    still.quantize(4).save(here / f"still.{ending}")
still.save(here / "still.jpg", quality=95, subsampling=0)
still.save(here / "still.webp", lossless=True)

# A square that crosses a clear ground, and changes colour.
frames = [Image.new("RGBA", (12, 4)) for _ in range(3)]
for index, color in enumerate([RED, GREEN, BLUE]):
    frames[index].paste(color + (255,), (index * 4, 0, index * 4 + 4, 4))
timing = dict(save_all=True, append_images=frames[1:], duration=[50, 10, 200])
frames[0].save(here / "thrice.gif", loop=2, disposal=2, **timing)
frames[0].save(here / "once.gif", disposal=2, **timing)
frames[0].save(here / "endless.gif", loop=0, disposal=2, **timing)
frames[0].save(here / "thrice.png", loop=3, **timing)
frames[0].save(here / "thrice.webp", loop=3, lossless=True, **timing)
