"""The measure of a machine's balance, and the shipped machines by that measure."""

import dataclasses
import re

import pytest

from host_tools.cli import main
from host_tools.errors import UserError
from host_tools.machine import PRINTED_FILE, balance
from host_tools.selfplay import Tally
from shared_rules.gumgum import layout
from shared_rules.gumgum.machines import NAMES
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC

FAIR = balance.Row("sample", 2, "gear", 0.03, 0.01, 0.35, 0.55, 0.02, 12.0, 0.6)
LIVELY = balance.Pace("sample", 0.08, 6, 0.45, 7)


def measure(players, games, **options):
    return balance.measure(options, players, games, lambda: None)


def pace(games, **options):
    return balance.measure_pace(options, games, lambda: None)


@pytest.mark.parametrize(("machine", "spinner"), [*zip(NAMES, balance.SPINNERS, strict=True)])
def test_a_short_run_does_not_contradict_a_shipped_machines_balance(machine, spinner):
    row = measure(2, 80, spinner=spinner, machine=machine)
    assert abs(row.first_wins - 0.5) <= balance.FIRST_SEAT_LEEWAY + row.margin
    generous = dataclasses.replace(row, first_wins=0.5, memory_wins=row.memory_wins + row.margin)
    assert generous.misses() == []


def test_the_starter_is_a_machine_to_begin_on_and_the_classic_is_not():
    assert pace(80, spinner="sample", machine="starter").misses() == []
    classic = pace(40, spinner="inspection", machine="classic")
    assert classic.checks == pytest.approx(0.52, abs=0.04)
    assert classic.two_gums == pytest.approx(0.25, abs=0.04)
    assert classic.stolen == 3


@pytest.mark.parametrize("machine", NAMES)
def test_four_players_do_not_rob_each_other_into_an_endless_game(machine):
    assert measure(4, 8, spinner="sample", machine=machine).turns <= 25


@pytest.mark.soak
@pytest.mark.parametrize("players", balance.PLAYER_COUNTS)
@pytest.mark.parametrize("spinner", balance.SPINNERS)
@pytest.mark.parametrize(
    ("machine", "inlays"), [*((name, "printed") for name in NAMES), ("classic", "shuffled")]
)
def test_a_shipped_machine_meets_every_aim(machine, inlays, spinner, players):
    assert measure(players, 2000, spinner=spinner, machine=machine, inlays=inlays).misses() == []


@pytest.mark.soak
@pytest.mark.parametrize("spinner", balance.SPINNERS)
def test_the_starter_meets_every_aim_for_a_first_machine(spinner):
    assert pace(2000, spinner=spinner, machine="starter").misses() == []


@pytest.mark.parametrize(
    ("change", "miss"),
    [
        ({"checks": 0.079}, "8% to 20%"),
        ({"checks": 0.201}, "8% to 20%"),
        ({"stolen": 5}, "never stolen"),
        ({"two_gums": 0.449}, "under 45%"),
        ({"turns": 6.9}, "7 to 14"),
        ({"turns": 14.1}, "7 to 14"),
    ],
)
def test_each_missed_aim_for_a_first_machine_is_named(change, miss):
    assert list(balance.report_pace([LIVELY]))[-1].endswith("meets every aim.")
    *_, verdict, only = balance.report_pace([LIVELY, dataclasses.replace(LIVELY, **change)])
    assert verdict.endswith("falls short:")
    assert miss in only


def test_a_game_that_cannot_end_stops_the_measure(monkeypatch):
    monkeypatch.setattr("host_tools.selfplay.MOST_MOVES", 500)
    tables = bytearray(CLASSIC)  # every pipe leads nowhere, past no gum
    tables[layout.M_PIPES : layout.M_CROSS] = bytes([layout.END]) * layout.PIPES * layout.RUN
    with pytest.raises(UserError, match="has not ended"):
        measure(2, 1, spinner="sample", machine=bytes(tables))
    with pytest.raises(UserError, match="has not ended"):
        pace(1, spinner="sample", machine=bytes(tables))


@pytest.mark.parametrize(
    ("change", "miss"),
    [
        ({"reached": 0.029}, "gear is reached in under 3%"),
        ({"emptied": 0}, "never used"),
        ({"chosen": 0.36}, "over 35%"),
        ({"first_wins": 0.43}, "first seat"),
        ({"players": 4, "turns": 5}, "first seat"),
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
    tables = bytearray(CLASSIC)
    tables[layout.M_SYMBOLS : layout.M_NUMBERS] = bytes(3 * layout.SLOTS)
    tables[layout.M_KETTLES : layout.M_STYLES] = bytes([layout.CONVEYOR]) * 16
    tables[layout.M_CROSS : layout.M_STORE_OF] = bytes([layout.CONVEYOR]) * 4
    row = measure(2, 60, spinner="inspection", machine=bytes(tables))
    assert (row.station, row.reached) == ("gear", 0)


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
    assert "Between two normal robots" in printed
    assert table(str(copy)) == printed != table("starter")
    assert table(str(changed)) != printed != table("--shuffled")


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--games", "0"], "1 or more"), (["missing.toml"], "missing.toml")]
)
def test_the_command_refuses_bad_input(arguments, cause, capsys):
    assert main(["machine", "balance", *arguments]) == 2
    assert cause in capsys.readouterr().err
