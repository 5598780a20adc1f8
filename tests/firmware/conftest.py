from pathlib import Path

import pytest
from PIL import Image, ImageChops

PICTURES = Path(__file__).parent / "pictures"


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
