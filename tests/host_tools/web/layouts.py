"""What must hold of the page's layout, at any size and in any browser."""

import itertools

SIZES = [(320, 454), (360, 512), (390, 664), (568, 232), (592, 280), (844, 340), (768, 1024)]
SIZES += [(1024, 768), (1280, 640), (673, 700)]
MEASURE = """(isCased) => {
  document.querySelector(`#case[aria-pressed="${!isCased}"]`)?.click();
  dispatchEvent(new Event("resize"));
  const box = (element) => element.getBoundingClientRect().toJSON();
  return {
    size: [innerWidth, innerHeight],
    isCased,
    ground: getComputedStyle(document.documentElement).backgroundColor,
    picture: box(document.getElementById("picture")),
    buttons: [...document.querySelectorAll("#shell button")].map(box).filter((one) => one.width),
  };
}"""


def _overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return min(across, min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]))


def check(layout):
    (width, height), picture, buttons = layout["size"], layout["picture"], layout["buttons"]
    is_square = layout["isCased"] and max(width, height) < 1.25 * min(width, height)
    assert is_square or picture["width"] >= 0.9 * min(width, height), layout
    assert layout["ground"] == "rgb(20, 18, 31)"
    assert len(buttons) >= (11 if layout["isCased"] else 3)
    assert min(min(box["width"], box["height"]) for box in buttons) > 39.9, layout
    for box in (picture, *buttons):
        edges = box["left"], box["top"], width - box["right"], height - box["bottom"]
        assert min(edges) > -0.5, layout
    for one, other in itertools.combinations((picture, *buttons), 2):
        assert _overlap(one, other) < 0.6, (layout["size"], one, other)
