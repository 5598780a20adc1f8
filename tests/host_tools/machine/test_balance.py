"""The measure of a machine's balance, and the printed machine by that measure."""

import dataclasses
import re

import pytest

from host_tools.cli import main
from host_tools.machine import PRINTED_FILE, balance
from host_tools.selfplay import Tally
from shared_rules.gumgum import layout
from shared_rules.gumgum.printed import PRINTED

FAIR = balance.Row("sample", 2, "gear", 0.03, 0.01, 0.35, 0.55, 0.02, 12.0, 0.6)


def measure(players, games, **options):
    return balance.measure(options, players, games, lambda: None)


@pytest.mark.parametrize("spinner", balance.SPINNERS)
def test_a_short_run_does_not_contradict_the_printed_machines_balance(spinner):
    row = measure(2, 120, spinner=spinner)
    assert abs(row.first_wins - 0.5) <= balance.FIRST_SEAT_LEEWAY + row.margin
    generous = dataclasses.replace(row, first_wins=0.5, memory_wins=row.memory_wins + row.margin)
    assert generous.misses() == []


def test_four_players_do_not_rob_each_other_into_an_endless_game():
    assert measure(4, 20, spinner="sample").turns <= balance.MOST_TURNS


@pytest.mark.soak
@pytest.mark.parametrize("inlays", ["printed", "shuffled"])
@pytest.mark.parametrize("players", balance.PLAYER_COUNTS)
@pytest.mark.parametrize("spinner", balance.SPINNERS)
def test_the_printed_machine_meets_every_aim(spinner, players, inlays):
    assert measure(players, 2000, spinner=spinner, inlays=inlays).misses() == []


@pytest.mark.parametrize(
    ("change", "miss"),
    [
        ({"reached": 0.029}, "gear is reached in under 3%"),
        ({"emptied": 0}, "never used"),
        ({"chosen": 0.36}, "over 35%"),
        ({"first_wins": 0.43}, "first seat"),
        ({"players": 4, "turns": 5}, "first seat"),
        ({"turns": 11.9}, "12 to 25"),
        ({"turns": 25.1}, "12 to 25"),
        ({"memory_wins": 0.59}, "remembering"),
    ],
)
def test_each_missed_aim_is_named(change, miss):
    assert list(balance.report([FAIR]))[-1] == "Every aim is met."
    row = dataclasses.replace(FAIR, **change)
    (only,) = row.misses()
    assert miss in only
    assert only in list(balance.report([FAIR, row]))[-1]


def test_a_machine_that_hides_nothing_is_found_wanting():
    tables = bytearray(PRINTED)
    tables[layout.M_SYMBOLS : layout.M_NUMBERS] = bytes(3 * layout.SLOTS)
    tables[layout.M_KETTLES : layout.M_STYLES] = bytes([layout.CONVEYOR]) * 16
    tables[layout.M_CROSS : layout.M_STORE_OF] = bytes([layout.CONVEYOR]) * 4
    row = measure(2, 60, spinner="inspection", machine=bytes(tables))
    assert (row.station, row.reached) == ("gear", 0)
    assert row.turns < balance.FEWEST_TURNS


def test_every_turn_is_counted_once():
    sample = balance.Sample(Tally(3))
    sample.play([balance.Sensible] * 3, 1, {"spinner": "inspection"})
    switches = sum(sample.reached[name] for name in balance.STATIONS[: layout.SWITCHES])
    assert sample.turns == sample.chosen.total() == switches > 0


def test_the_command_measures_the_file_that_it_is_given(tmp_path, capsys):
    def table(*arguments):
        assert main(["machine", "balance", "--games", "1", *arguments]) == 0
        return capsys.readouterr().out

    copy, changed = tmp_path / "copy.toml", tmp_path / "changed.toml"
    copy.write_text(PRINTED_FILE.read_text())
    changed.write_text(re.sub(r"printed = \[\d.*", "printed = [5, 4, 3, 2, 1]", copy.read_text()))
    printed = table()
    assert len(re.findall(r"^\| \w+ +\| [234] ", printed, re.MULTILINE)) == 12
    assert table(str(copy)) == printed
    assert table(str(changed)) != printed != table("--shuffled")


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--games", "0"], "1 or more"), (["missing.toml"], "missing.toml")]
)
def test_the_command_refuses_bad_input(arguments, cause, capsys):
    assert main(["machine", "balance", *arguments]) == 2
    assert cause in capsys.readouterr().err
