"""`machine show`: a picture of any file, with each fault marked where it lies."""

import random

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

from host_tools.cli import main
from host_tools.machine import picture
from tests.host_tools.machine.edits import DOCUMENT, edited, saved
from tests.host_tools.test_fuzz import mangle_values


def show(path):
    output = path.with_name("map.png")
    assert main(["machine", "show", str(path), "-o", str(output)]) == 0
    with Image.open(output) as image:
        return image.copy()


def is_marked(image, x, y):
    """Whether a red ring lies round that place of the map."""
    rim = [(x - 8.5, y), (x + 8.5, y + 1), (x, y + 8.5)]
    return all(image.getpixel(picture.pixel(at)) == ImageColor.getrgb(picture.FAULT) for at in rim)


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, with its place in the picture."""
    texts, draw = [], ImageDraw.ImageDraw.text

    def spy(pen, at, text, *arguments, **options):
        texts.append((text, at))
        draw(pen, at, text, *arguments, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", spy)
    return texts


def test_a_sound_machine_shows_its_grid_names_and_hidden_symbols(tmp_path, written):
    image = show(saved(tmp_path, DOCUMENT))
    assert not (np.asarray(image) == ImageColor.getrgb(picture.FAULT)).all(axis=2).any()

    def near(x, y):
        at = np.array(picture.pixel((x, y)))
        return [text for text, place in written if abs(place - at).max() < 10 * picture.SCALE]

    assert near(44, 114) == ["middle_left 3", "-", "flame", "blue kettle"]
    assert near(120, 82) == ["switch 4"]
    assert near(64, 11) == ["2", "inlays 4, 3"]
    assert {"240", "200", "red + yellow", "A sound machine."} <= {text for text, _ in written}


def test_every_fault_is_ringed_numbered_and_explained(tmp_path, written, capsys):
    changes = {
        "stores.bottom_left.printed": ["conveyor", "cog", "nothing"],
        "switches.3.left.to": "spiner",
        "flame.at": [22, 66],
    }
    image = show(saved(tmp_path, edited(DOCUMENT, changes)))
    assert all(is_marked(image, *place) for place in [(66, 146), (174, 34), (22, 74)])
    assert not is_marked(image, 120, 114)
    assert len(capsys.readouterr().err.splitlines()) == 3
    texts = [text for text, _ in written]
    assert {"1", "2", "3"} <= set(texts)
    assert all(words in " ".join(texts) for words in ("'cog'", "'spiner'", "overlap"))


@pytest.mark.parametrize(
    "data", [b"", b"format = 1", b"format = 9", b"[slider", "# grün".encode("cp1252")]
)
def test_a_file_that_is_hardly_a_machine_is_drawn_with_the_reason(tmp_path, written, data):
    (tmp_path / "m.toml").write_bytes(data)
    show(tmp_path / "m.toml")
    assert any(text.startswith("1. ") for text, _ in written)


@pytest.mark.parametrize("count", [3, pytest.param(500, marks=pytest.mark.soak)])
def test_a_badly_mangled_file_is_drawn(tmp_path, capsys, count):
    for seed in range(count):
        dice, document = random.Random(seed), DOCUMENT
        for _ in range(8):
            document = mangle_values(document, dice)
        assert show(saved(tmp_path, document)).width > 240 * picture.SCALE
        assert "Wrote" in capsys.readouterr().out


def test_a_file_that_is_not_there_is_an_error(tmp_path, capsys):
    assert main(["machine", "show", str(tmp_path / "no.toml"), "-o", str(tmp_path / "a.png")]) == 2
    assert "no.toml: cannot be read" in capsys.readouterr().err
    assert not (tmp_path / "a.png").exists()
