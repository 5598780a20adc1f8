"""Makes photos of a child's drawings, with all that a kitchen table adds to them."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

SIZE = (600, 800)
PENS = {
    "green": (50, 160, 70),
    "red": (215, 40, 45),
    "blue": (40, 100, 205),
    "yellow": (250, 220, 40),
    "orange": (245, 135, 30),
    "purple": (120, 55, 160),
    "pink": (245, 130, 180),
    "brown": (120, 75, 45),
    "black": (30, 30, 35),
    "pencil": (110, 110, 115),
}


def drawing(skin="green", outline="black", crayon=False, tall=False):
    """How much light each part lets through. It has yellow horns, and a signature far below."""
    fill, lines = (Image.new("RGB", SIZE, "white") for _ in range(2))
    paint, pen = ImageDraw.Draw(fill), ImageDraw.Draw(lines)
    colour, ink, width = PENS.get(skin, "white"), PENS[outline], 4 if outline == "pencil" else 7
    head = (190, 170, 410, 380) if tall else (140, 220, 460, 540)
    left, top, right, bottom = head
    for x in (left + 45, right - 45):
        horn = [(x - 22, top + 60), (x, top - 40), (x + 28, top + 50)]
        paint.polygon(horn, PENS["yellow"] if skin in PENS else "white")
        pen.line(horn, ink, width)
    if tall:
        paint.rectangle((215, 370, 385, 560), colour)
        pen.line([(215, 345), (215, 560), (385, 560), (385, 345)], ink, width)
    for x, way in ((250, -1), (350, 1)):
        pen.line([(x, 535 + 25 * tall), (x, 620), (x + 35 * way, 622)], ink, width + 2)
        pen.line([(300 + way * (85 if tall else 158), 410), (300 + way * 215, 350)], ink, width)
    paint.ellipse(head, colour)
    pen.arc(head, 272, 269, ink, width)  # not quite closed
    size = (right - left) / 9
    for x in (300 - 1.4 * size, 300 + 1.4 * size):
        y = top + 3.2 * size
        paint.circle((x, y), size, "white")
        pen.circle((x, y), size, None, ink, width - 2)
        pen.circle((x + 3, y + 4), size / 2.6, ink)
    pen.arc((left + 2 * size, top + 3 * size, right - 2 * size, bottom - size), 20, 160, ink, width)
    pen.text((400, 715), "MIA 5", PENS["blue"], font_size=44)
    taken = 1 - np.array(fill) / 255
    if crayon:
        dice = np.random.default_rng(1)
        streaks = ndimage.gaussian_filter(dice.normal(size=SIZE[::-1]), (14, 1.6))
        grain = 0.62 + 0.3 * streaks / streaks.std() + dice.normal(0, 0.2, streaks.shape)
        taken *= grain.clip(0, 1)[..., None]
    return (1 - taken) * np.array(lines) / 255


def photo(light, ruled="", table=None, tilt=0, shadow=False, lamp=(1, 1, 1)):
    paper = Image.new("RGB", SIZE, (242, 242, 238))
    pen = ImageDraw.Draw(paper)
    for at in range(20, 800 if ruled else 0, 30):
        pen.line([(0, at), (600, at)], (165, 190, 225), 2)
        if ruled == "squares":
            pen.line([(at, 0), (at, 800)], (165, 190, 225), 2)
    if ruled == "lines":
        pen.line([(100, 0), (100, 800)], (230, 130, 140), 2)
    sheet = Image.fromarray(np.uint8(np.array(paper) * light))
    if table:
        ImageDraw.Draw(sheet).line(
            [(598, 0), (598, 798), (0, 798)], (150, 150, 150), 4
        )  # its shadow
        corners = (-90, -70, -50, 850, 660, 860, 700, -90)  # seen a little from the side
        sheet = sheet.transform(SIZE, Image.Transform.QUAD, corners, 2, fillcolor=table)
    sheet = sheet.rotate(tilt, Image.Resampling.BILINEAR, fillcolor=table or (242, 242, 238))
    y, x = np.mgrid[: SIZE[1], : SIZE[0]] / 800
    lit = 0.95 - 0.25 * x - 0.4 * (y - 0.3) ** 2
    if shadow:  # of the telephone, across a part of the drawing
        lit *= 1 - 0.4 * ndimage.gaussian_filter(((x > 0.42) & (y > 0.5 + x / 9)).astype(float), 7)
    noise = np.random.default_rng(2).normal(0, 3, (*lit.shape, 3))
    return Image.fromarray(np.uint8((np.array(sheet) * lit[..., None] * lamp + noise).clip(0, 255)))
