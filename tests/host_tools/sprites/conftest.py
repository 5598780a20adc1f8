"""A tiny sprites folder for tests to spoil."""

import numpy as np
import pytest
from PIL import Image

ROOT_MANIFEST = """format = 1
folders = ["toys"]

[palette]
backdrop = "#222244"
black = "#000000"
white = "#ffffff"
red = "#dd2233"
{greys}

[font]
file = "font.png"
cell_width = 4
space_width = 3
rows = [" ä"]
""".format(greys="\n".join(f'grey{n} = "#{f"{n:x}" * 6}"' for n in range(1, 13)))

TOYS_MANIFEST = """format = 1

[sheets]
ball = { file = "ball.png", frame = [2, 2], frames = 3 }
"""


@pytest.fixture
def root(tmp_path):
    """One sheet of 2×2 cells, the last of them unused, and a font of one letter."""
    (tmp_path / "toys").mkdir()
    (tmp_path / "manifest.toml").write_text(ROOT_MANIFEST, encoding="utf-8")
    (tmp_path / "toys" / "manifest.toml").write_text(TOYS_MANIFEST, encoding="utf-8")
    colours = np.array([(0, 0, 0, 0), (0, 0, 0, 255), (255,) * 4, (221, 34, 51, 255)], np.uint8)
    ball = colours[[[1, 2, 3, 3], [0, 3, 0, 1], [2, 2, 0, 0], [1, 0, 0, 0]]]
    Image.fromarray(ball).save(tmp_path / "toys" / "ball.png")
    font = Image.new("RGB", (8, 16), "#111122")
    for place in (5, 0), (5, 15), (7, 1):
        font.putpixel(place, (255, 255, 255))
    font.save(tmp_path / "font.png")
    return tmp_path
