import itertools
from functools import partialmethod
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from host_tools.simulator import Handheld
from tests.firmware.finger import Touched

PICTURES = Path(__file__).parent / "pictures"
DRAWN_ONE_IN = 12


@pytest.fixture(autouse=True)
def few_frames(request, monkeypatch):
    """While a screen moves, draw only some of its frames, and each one that the test looks at.

    Drawing is nearly all of a test's time. But skipped frames could hide a part that the firmware
    forgets to redraw, so a test of that is marked `every_frame`. The soak draws every frame too.
    """
    if request.node.get_closest_marker("every_frame") or request.config.getoption("--soak"):
        return
    image = Handheld.image

    def power_on_and_skip(handheld, power_on):
        app, frames = power_on(handheld).app, itertools.cycle(range(DRAWN_ONE_IN))
        present = app.present
        app.present = lambda: (app.activity and next(frames)) or present()
        return handheld

    def drawn_image(handheld):
        if handheld.app:
            type(handheld.app).present(handheld.app)
        return image(handheld)

    for kind in (Handheld, Touched):
        monkeypatch.setattr(kind, "power_on", partialmethod(power_on_and_skip, kind.power_on))
    monkeypatch.setattr(Handheld, "image", drawn_image)


@pytest.fixture
def picture(request, tmp_path):
    """`picture(name, image)` compares with a reference. `make pictures` draws them anew."""

    def check(name, image):
        path = PICTURES / f"{name}.png"
        if request.config.getoption("--update-pictures"):
            image.quantize(32, dither=Image.Dither.NONE).save(path, optimize=True)
        with Image.open(path) as reference:
            difference = ImageChops.difference(reference.convert("RGB"), image).getbbox()
        if difference:
            image.save(tmp_path / path.name)
        assert not difference, f"{tmp_path / path.name} differs from {path} within {difference}"

    return check
