"""The shipped machines: their tables, their inlays, and the book's examples on them."""

import hashlib
import itertools
import subprocess
import sys

import pytest

from host_tools import paths
from host_tools.machine import SHIPPED, compile_file
from host_tools.machine.report import examine
from shared_rules.gumgum import layout, machines, notation
from shared_rules.gumgum.rules import GumGum
from tests.host_tools.machine.test_router import assert_readable

FIRST_RELEASE = "c828f37314ed6a1baa5f4e7bc95fcf5e9c312765fde0154600d278847463a577"
NEW = [name for name in machines.NAMES if name != "classic"]
ORANGE = 6


@pytest.mark.parametrize("name", machines.NAMES)
def test_the_rules_hold_each_file_compiled(name):
    assert compile_file(SHIPPED[name]) == machines.load(name), "run: python -m host_tools.machine"


def test_the_classic_is_the_first_releases_machine_byte_for_byte():
    assert hashlib.sha256(machines.load("classic")).hexdigest() == FIRST_RELEASE


def test_a_game_loads_only_the_machine_in_play():
    program = (
        "import sys; from shared_rules.match import Match;"
        "Match('gumgum', [2, 2], 1, {'machine': 'express'});"
        "print(*(name for name in sys.modules if '.machines.' in name))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=paths.SOURCE, text=True)
    assert loaded.split() == ["shared_rules.gumgum.machines.express"]


def test_an_unknown_name_loads_nothing():
    with pytest.raises(ValueError, match="unknown machine"):
        machines.load("__init__")


@pytest.mark.parametrize("name", NEW)
def test_a_new_machine_is_easy_to_read_with_few_crossings(name):
    report = examine(SHIPPED[name])
    assert_readable(report.machine, report.routes)
    assert sum(len(pipe.slots) for pipe in report.machine.pipes) - layout.SLOTS <= 10


@pytest.mark.parametrize("name", machines.NAMES)
def test_every_inlay_changes_something(name):
    machine = examine(SHIPPED[name]).machine
    for store in range(layout.STORES):
        faces = zip(*(slot.faces for slot in machine.slots if slot.store == store), strict=True)
        assert len(set(faces)) == 3
    assert len(set(machine.numbers)) == 3
    assert all(printed != inlay for printed, inlay in machine.kettles.values())


@pytest.mark.parametrize("name", NEW)
def test_every_colour_can_be_stolen_whichever_kettle_faces_are_in(name):
    for green, blue in itertools.product(*examine(SHIPPED[name]).machine.kettles.values()):
        checks = [symbol - layout.CHECK for symbol in green + blue if symbol >= layout.CHECK]
        assert {colour for check in checks for colour in divmod(check, 8)} == {1, 2, 3, 4, 5, 6}


def position(name, pipe, gums, **start):
    """A game in which only these gums lie along that pipe, and the pipe's slots."""
    machine = examine(SHIPPED[name]).machine
    slots = list(map(machine.slots.index, machine.pipes[pipe].slots))
    game = GumGum(2, 1, {"machine": name})
    filled = dict(zip(slots, gums, strict=True))
    start |= {"slots": [filled.get(slot) for slot in range(layout.SLOTS)]}
    notation.set_position(game, start | {"conveyor": ["red", "lid", "blue", "lid"]})
    return game, slots


@pytest.mark.parametrize("name", ["starter", "classic"])
def test_the_books_first_example(name):
    def lolas_turn():
        game, slots = position(name, 2, ["green", "yellow", "purple"], stacks=[["green"], []])
        slid, flipped, entered, passed = game.apply(0)
        assert (slid[:3], flipped[:2]) == ((layout.SLID, 0, 2), (layout.FLIPPED, 2))
        assert game.machine[layout.M_STYLES + entered[1]] % 16 == ORANGE
        assert passed == (layout.PASSED, slots[0], layout.GREEN, layout.ALREADY_HELD)
        return game, slots

    game, slots = lolas_turn()
    took, arrived, *_ = game.apply(layout.TAKE)
    assert took == (layout.TOOK, slots[1], layout.YELLOW, layout.GEAR)
    assert arrived[:2] == (layout.ARRIVED, layout.GEAR)

    game, _ = lolas_turn()
    game.apply(layout.SKIP)
    took, _, arrived, *_ = game.apply(layout.TAKE)
    assert took == (layout.TOOK, slots[2], layout.PURPLE, layout.NOTHING)
    assert arrived[:2] == (layout.ARRIVED, layout.SPINNER)
    machine = examine(SHIPPED[name]).machine
    assert [machine.slots[slot].name for slot in slots] == [
        slot.name for slot in machine.slots if slot.store == machine.slots[slots[0]].store
    ]
    assert sum(machine.slots[slots[2]] in pipe.slots for pipe in machine.pipes) == 2


@pytest.mark.parametrize("name", ["starter", "classic"])
def test_the_books_second_example(name):
    game, slots = position(name, 3, [None, None, "purple"], switches=["left"] * 5, covers=[0, 0])
    assert game.apply(0)[1][:2] == (layout.FLIPPED, 2)
    took, _, stirred, followed, *_ = game.apply(layout.TAKE)
    assert took == (layout.TOOK, slots[2], layout.PURPLE, layout.BLUE_KETTLE)
    assert stirred[:3] == (layout.STIRRED, 1, 1)
    is_check = stirred[3] >= layout.CHECK
    assert followed[:2] == ((layout.HANDED, 1) if is_check else (layout.ARRIVED, stirred[3]))
