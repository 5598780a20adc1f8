"""A deploy is cut off in the middle of every flash write, and after it."""

import re

import pytest

from host_tools.deploy import connect
from host_tools.deploy.install import KEYSTONE, install
from host_tools.deploy.inventory import with_inventory
from host_tools.errors import UserError
from host_tools.uf2.filesystem import unpack
from tests.host_tools.deploy.stand_in import SAVES, banner, game
from tests.sweeps import first_then_soak

pytestmark = pytest.mark.micropython

THEIRS = b"print('their program')\n"
NEW = with_inventory(game(2))

# What is on the board, what it prints, and what the deploy adds besides the build.
STARTS = {
    "old game": (with_inventory(game(1)), banner(1), {}),
    "their program": ({"main.py": THEIRS}, "their program", {"main.py.bak": THEIRS}),
    "old game, same main": (with_inventory(game(1) | {"main.py": NEW["main.py"]}), banner(1), {}),
    "blank": ({}, "", {}),
}

# Every cut is powered on. Deploying again takes longer, so only the soak does it after each one.
repairing_every = pytest.mark.parametrize("nth", first_then_soak(1, [4, 1]))


def put(board, files=NEW, make_room=False):
    with connect(board.port) as link:
        install(link, files, make_room)
    board.unplug()
    return board


def distinct(flashes):
    """One flash for each different set of files, in order."""
    return list({tuple(sorted(unpack(flash).items())): flash for flash in flashes}.values())


@repairing_every
@pytest.mark.parametrize("start", first_then_soak(1, STARTS))
def test_every_cut_leaves_the_old_program_or_the_new_and_the_next_deploy_repairs(
    stand_in, start, nth
):
    before, old_output, added = STARTS[start]
    instants = list(put(stand_in(before | SAVES)).instants())

    outputs = []
    for flash in instants:
        assert unpack(flash).items() >= SAVES.items()
        outputs.append(stand_in(flash, plugged=False).power_on())
    commit = outputs.index(banner(2))
    assert commit > 0
    assert outputs == [old_output] * commit + [banner(2)] * (len(outputs) - commit)

    for flash in distinct(instants)[::nth]:
        # As when only the host was cut off: the board has not restarted by itself.
        assert put(stand_in(flash, at_repl=True)).files() == NEW | SAVES | added


@repairing_every
def test_making_room_never_leaves_half_a_game_that_could_start_and_is_repaired(stand_in, nth):
    """Without the keystone, the real game asks for a deploy: see tests/chip/test_deploy.py."""
    old, new = (
        with_inventory(game(n) | {KEYSTONE: b"same", "pocketgames/art.bin": bytes([n]) * 110_000})
        for n in (1, 2)
    )
    states = ""
    for flash in distinct(put(stand_in(old | SAVES), new, make_room=True).instants()):
        board = stand_in(flash, plugged=False)
        board.power_on()
        files = board.files()
        whole = (
            "O" if files.items() >= old.items() else "N" if files.items() >= new.items() else "?"
        )
        states += whole if KEYSTONE in files else "-"
        if len(states) % nth == 0 or states[-1:] != states[-2:-1]:  # and the first of each state
            assert put(stand_in(flash, at_repl=True), new, make_room=True).files() == new | SAVES
    assert re.fullmatch("O*-+N+", states)  # the old game, none, the new one


def test_a_second_cut_while_power_on_finishes_the_deploy_does_no_harm(stand_in):
    instants = put(stand_in(with_inventory(game(1)))).instants()
    committed = next(f for f in instants if ".pocketgames-deploy/journal-1" in unpack(f))
    board = stand_in(committed, plugged=False)
    assert board.power_on() == banner(2)
    assert board.flash() != committed
    for flash in board.instants():
        again = stand_in(flash, plugged=False)
        assert again.power_on() == banner(2)
        assert again.files() == NEW


def test_a_main_edited_after_the_cut_is_not_overwritten_by_the_old_journal(stand_in):
    instants = map(unpack, put(stand_in({"main.py": THEIRS})).instants())
    waiting = {".pocketgames-deploy/journal-1", ".pocketgames-deploy/new-main.py"}
    files = next(files for files in instants if waiting <= files.keys())
    after = put(stand_in(files | {"main.py": b"# edited"})).files()
    assert after == NEW | {"main.py.bak": b"# edited"}


@pytest.mark.parametrize("writes", [0, 12, 30])
def test_a_pulled_cable_is_explained(stand_in, writes):
    with pytest.raises(UserError, match=r"connection to .* was lost.*run the same command again"):
        put(stand_in(cut_after=writes))
