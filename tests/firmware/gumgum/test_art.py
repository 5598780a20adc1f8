"""GumGum's sprites: in the rules' order, and told apart without full colour."""

import functools
import itertools

import numpy as np
import pytest

from host_tools import sprites
from host_tools.simulator import Handheld
from host_tools.sprites.vision import simulate
from shared_rules.gumgum import layout
from tests.firmware.gumgum.positions import number_of


@functools.cache
def art():
    return sprites.load()


@pytest.mark.parametrize(
    ("sheet", "first"),
    [
        *(
            (sheet, layout.RED)
            for sheet in ("gum", "gum_large", "gum_small", "gum_gap", "slot_with_gum")
        ),
        *((sheet, layout.NOTHING) for sheet in ("symbol", "symbol_large", "mark", "slot")),
    ],
)
def test_frames_follow_the_rules_numbers(sheet, first):
    names = art().sheets[f"gumgum.{sheet}"].names[: layout.SPINNER + 1]
    assert len(names) >= layout.COLOURS
    assert [getattr(layout, name.upper()) for name in names] == [*range(first, first + len(names))]


def test_each_pair_of_colours_gets_its_own_picture():
    of_symbol = Handheld().runtime.load("firmware.gumgum.pictures").of_symbol
    names = art().sheets["gumgum.gum"].names[: layout.COLOURS]
    for (one, lower), (other, higher) in itertools.combinations(enumerate(names, layout.RED), 2):
        picture = number_of("sprite", f"gumgum.symbol.{lower}_{higher}")
        assert of_symbol(layout.CHECK + 8 * one + other) == picture
        assert of_symbol(layout.CHECK + 8 * other + one) == picture


def test_every_picture_can_be_centred_on_an_even_column():
    sheets = {name: one for name, one in art().sheets.items() if name.startswith("gumgum.")}
    assert [name for name, sheet in sheets.items() if sheet.width % 4] == []


@pytest.mark.parametrize("sheet", ["gum_large", "gum", "gum_small"])
def test_gums_differ_in_shape_at_every_size(sheet):
    pixels = [art().pixels(f"gumgum.{sheet}", gum) for gum in range(layout.COLOURS)]
    shapes = [(p[..., 3] > 0) & (p[..., :3].max(axis=2) > 0x22) for p in pixels]
    for one, other in itertools.combinations(shapes, 2):
        assert (one ^ other).sum() >= 0.15 * (one | other).sum()


@pytest.mark.parametrize("vision", ["protanopia", "deuteranopia", "tritanopia"])
def test_every_gum_stands_out_from_its_slot_and_from_the_others_without_full_colour(vision):
    seen = []
    for gum in range(layout.LID):
        pixels = art().pixels("gumgum.gum", gum)
        on_ink = np.where(pixels[..., 3:] > 0, pixels[..., :3], np.uint8([0x11, 0x11, 0x22]))
        seen.append(simulate(on_ink.astype(np.uint8), vision).astype(int))
    empty = np.broadcast_to(seen[0][-1, 0], seen[0].shape)
    for one, other in itertools.combinations([*seen, empty], 2):
        assert (np.abs(one - other).max(axis=2) > 48).mean() > 0.15
