"""Letters of any language, and plural forms, as the handheld draws them."""

import unicodedata
import zlib

import numpy as np
import pytest

from host_tools import paths, sprites
from host_tools.build import assets, words
from host_tools.simulator import Handheld
from tests.firmware.table import pick

CYRILLIC = "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя"
LATIN = "".join(map(chr, [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x180)])) + "ȘșȚț"
RUSSIAN = """name = "Русский"
keyboard = "яё"
[x]
points = { one = "{n} очко", few = "{n} очка", many = "{n} очков,\\nура" }
"""
ENGLISH = """[places]
line = { width = 200, lines = 2 }
[line]
points = { one = "{n} point", other = "{n} points" }
gums = { one = "{who} has one gum", other = "{who} has {n} gums" }
"""


@pytest.fixture(scope="module")
def font():
    return sprites.load().font


def painted(handheld, draw):
    """The columns that `draw(text)` paints in the top line of the screen."""
    canvas, text = (handheld.runtime.load(f"firmware.graphics.{n}") for n in ("canvas", "text"))
    columns = np.zeros(240, int)
    canvas.damage(0, 0, 240, 16)
    while canvas.next_band():
        left, top, right, bottom, stride = canvas.place[:5]
        canvas.band[:] = bytes(len(canvas.band))
        draw(text)
        pairs = np.array(canvas.band[: stride * (bottom - top)]).reshape(-1, stride)
        lit = np.stack((pairs >> 4, pairs & 15), axis=2).reshape(len(pairs), -1)
        columns[left:right] += (1 << np.arange(top, bottom)) @ lit[:, : right - left]
    return np.trim_zeros(columns, "b").tolist()


def set_in(font, line):
    return [column for letter in line for column in (*font[letter], 0)][:-1]


def test_the_font_has_the_letters_of_europe_and_no_accent_looks_like_another(font):
    assert set(LATIN + CYRILLIC + CYRILLIC.upper()) <= font.keys()
    accented = [one for one in LATIN if len(unicodedata.normalize("NFD", one)) == 2]
    assert len({tuple(font[one]) for one in accented}) == len(accented)


def test_the_letters_of_names_stored_by_a_release_look_the_same(font):
    keys = words.USUAL_KEYS + words.USUAL_KEYS.upper()
    assert zlib.crc32(str([font[key] for key in keys]).encode()) == 0xD8B8AE39


def test_every_character_is_drawn_and_measured_as_the_font_has_it(font):
    handheld, letters = Handheld(), "".join(font).strip()
    text = handheld.runtime.load("firmware.graphics.text")
    for start in range(0, len(letters), 18):
        line = letters[start : start + 18]
        drawn = painted(handheld, lambda text, line=line: text.plain(line.encode(), 0, 0, 1))
        assert drawn == set_in(font, line)
        assert text.width_of(line.encode()) == len(drawn)


@pytest.mark.parametrize(
    ("name", "seen"),
    [("aΩ\0Ѣ速😀b".encode(), "a?????b"), ("aЯ".encode()[:-1], "a"), (b"\x80\xbfa\xd0b\xff", "ab")],
)
def test_an_unknown_character_is_a_question_mark_and_a_part_of_one_is_nothing(font, name, seen):
    assert painted(Handheld(), lambda text: text.plain(name, 0, 0, 1)) == set_in(font, seen)


def test_a_number_picks_its_form_by_the_rule_of_the_language_that_shows(
    font, tmp_path, monkeypatch
):
    handheld = Handheld()
    for name, content in {"x/words.toml": ENGLISH, "languages/ru.toml": RUSSIAN}.items():
        (tmp_path / "firmware" / name).parent.mkdir(parents=True)
        (tmp_path / "firmware" / name).write_text(content, encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(paths, "SOURCE", tmp_path)
        built = assets.compile_assets()
    handheld.flash.files["pocketgames/assets.bin"] = built.pack
    handheld.runtime.load("firmware.graphics.assets").set_language(2)
    for key, n, line in [
        ("points", 1, "1 очко"),
        ("points", 11, "11 очков,"),
        ("points", 22, "22 очка"),
        ("points", 312, "312 очков,"),
        ("points", 1021, "1021 очко"),
        ("gums", 1, "Zoë Яна has one gum"),
        ("gums", 21, "Zoë Яна has 21 gums"),
    ]:
        number, who = built.number("words", f"x.{key}"), "Zoë Яна".encode()
        drawn = painted(handheld, lambda text: text.write(number, 0, 0, 1, who=who, n=n))  # noqa: B023
        assert drawn == set_in(font, line)
    text, points = (
        handheld.runtime.load("firmware.graphics.text"),
        built.number("words", "x.points"),
    )
    assert (text.height(points, 2), text.height(points, 5)) == (16, 32)
    assert text.letters_of(built.number("words", "keyboard.capitals")).decode() == "ЯЁ"


@pytest.mark.parametrize(
    ("keys", "typed", "name"),
    [
        ("яна-", "яна-яна", "Яна-Яна"),
        ("aáäbcčdďeéfghiíjklĺľmnňoóôpqrŕsštťuúvwxyýzž-", "ľuž", "Ľuž"),
    ],
)
def test_a_name_is_typed_on_its_languages_keyboard(font, monkeypatch, keys, typed, name):
    english = words.load(paths.SOURCE / "firmware", font)
    english.languages[0].keys = keys
    monkeypatch.setattr(words, "load", lambda *_: english)
    handheld, named = Handheld(), []
    handheld.flash.files["pocketgames/assets.bin"] = assets.compile_assets().pack
    handheld.power_on()
    handheld.app.open("players.keyboard", handheld.screen.spots[0].picture, "", named.append)
    handheld.app.change_screen()
    assert all(0 <= spot.box[0] <= 240 - spot.box[2] for spot in handheld.screen.spots)
    assert handheld.screen.spots[len(keys) - 1].box[1] < handheld.screen.spots[-1].box[1] - 30
    for key in typed:
        pick(handheld, key)
    pick(handheld, "done")
    assert named == [name]
