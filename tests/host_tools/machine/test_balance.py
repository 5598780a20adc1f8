"""The measure of a machine's balance, and the shipped machines by that measure."""

import copy
import random
import re
from collections import Counter

import pytest

from host_tools.cli import main
from host_tools.errors import UserError
from host_tools.machine import PRINTED_FILE, balance
from host_tools.machine.balance import FORGETS, REMEMBERS, Figure
from shared_rules.game import NORMAL
from shared_rules.gumgum import layout
from shared_rules.gumgum.machines import NAMES
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC
from tests.sweeps import first_then_soak


def exactly(value):
    return Figure(value, 0)


def changed(row, change):
    row = copy.copy(row)
    for name, value in change.items():
        getattr(row, name)  # no misspelt name
        is_figure = isinstance(value, int | float) and name != "players"
        setattr(row, name, exactly(value) if is_figure else value)
    return row


FAIR = changed(
    balance.Fairness("sample", 2, [], []),
    {"station": "gear", "reached": 0.03, "emptied": 0.01, "chosen": 0.35}
    | {"first_wins": 0.55, "turns": 12, "memory_wins": 0.6},
)
LIVELY = changed(
    balance.Pace("sample", []),
    {"checks": 0.08, "stolen": [exactly(0.1)] * 6, "two_gums": 0.45, "turns": 7},
)


def measure(players, games, **options):
    equals = [balance.play([REMEMBERS] * players, seed, options) for seed in range(games)]
    duels = [
        balance.play([REMEMBERS, FORGETS], seed, {**options, "first": seed % 2})
        for seed in range(games if players == 2 else 0)
    ]
    return balance.Fairness(options["spinner"], players, equals, duels)


def pace(games, **options):
    played = [balance.play([NORMAL] * 2, seed, options) for seed in range(games)]
    return balance.Pace(options["spinner"], played)


def strict_misses(row):
    """With no allowance for chance."""
    figures = {k: v.value for k, v in vars(row).items() if isinstance(v, Figure)}
    return list(changed(row, figures).misses())


@pytest.mark.parametrize(
    ("machine", "spinner"), first_then_soak(1, zip(NAMES, balance.SPINNERS, strict=True))
)
def test_a_short_run_does_not_contradict_a_shipped_machines_balance(machine, spinner):
    row = measure(2, 80, spinner=spinner, machine=machine)
    assert list(row.misses()) == []
    assert strict_misses(changed(row, {"first_wins": 0.5, "memory_wins": None})) == []


def test_the_starter_is_a_machine_to_begin_on_and_the_classic_is_not():
    assert strict_misses(pace(80, spinner="sample", machine="starter")) == []
    classic = pace(40, spinner="inspection", machine="classic")
    assert classic.checks.value == pytest.approx(0.52, abs=0.04)
    assert classic.two_gums.value == pytest.approx(0.25, abs=0.04)
    assert classic.cells()["colours stolen"] == "3"
    assert "some colours are never stolen, or hardly ever" in classic.misses()


def test_a_lead_within_its_own_margin_is_no_miss():
    def misses(games):
        played = [Counter(game=1, win=number % 5 < 3) for number in range(games)]
        return list(changed(FAIR, {"first_wins": balance.figure(played, "win", "game")}).misses())

    assert misses(1) == misses(30) == []
    assert "first seat" in misses(3000)[0]


def test_the_margin_holds_the_truth_about_19_times_in_20():
    chooser, held = random.Random(0), 0
    for _ in range(300):
        games = [Counter(game=1, win=chooser.random() < 0.3) for _ in range(60)]
        held += balance.figure(games, "win", "game").may_be_within(0.3, 0.3)
    assert 280 <= held < 300


@pytest.mark.parametrize("machine", NAMES)
def test_four_players_do_not_rob_each_other_into_an_endless_game(machine):
    assert measure(4, 8, spinner="sample", machine=machine).turns.value <= 25


@pytest.mark.soak
@pytest.mark.parametrize("players", balance.PLAYER_COUNTS)
@pytest.mark.parametrize("spinner", balance.SPINNERS)
@pytest.mark.parametrize(
    ("machine", "inlays"), [*((name, "printed") for name in NAMES), ("classic", "shuffled")]
)
def test_a_shipped_machine_meets_every_aim(machine, inlays, spinner, players):
    assert not strict_misses(
        measure(players, 2000, spinner=spinner, machine=machine, inlays=inlays)
    )


@pytest.mark.soak
@pytest.mark.parametrize("spinner", balance.SPINNERS)
def test_the_starter_meets_every_aim_for_a_first_machine(spinner):
    assert not strict_misses(pace(2000, spinner=spinner, machine="starter"))


@pytest.mark.parametrize(
    ("change", "miss"),
    [
        ({"checks": 0.079}, "8% to 20%"),
        ({"checks": 0.201}, "8% to 20%"),
        ({"stolen": [exactly(0.2)] * 5 + [exactly(0)]}, "never stolen"),
        ({"two_gums": 0.449}, "under 45%"),
        ({"turns": 6.9}, "7 to 14"),
        ({"turns": 14.1}, "7 to 14"),
    ],
)
def test_each_missed_aim_for_a_first_machine_is_named(change, miss):
    assert list(balance.report_pace([LIVELY]))[-1].endswith("meets every aim.")
    *_, verdict, only = balance.report_pace([LIVELY, changed(LIVELY, change)])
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
    row = changed(FAIR, change)
    (only,) = row.misses()
    assert miss in only
    assert only in list(balance.report([FAIR, row]))[-1]


def test_a_machine_that_hides_nothing_is_found_wanting():
    tables = bytearray(CLASSIC)
    tables[layout.M_SYMBOLS : layout.M_NUMBERS] = bytes(3 * layout.SLOTS)
    tables[layout.M_KETTLES : layout.M_STYLES] = bytes([layout.CONVEYOR]) * 16
    tables[layout.M_CROSS : layout.M_STORE_OF] = bytes([layout.CONVEYOR]) * 4
    row = measure(2, 60, spinner="inspection", machine=bytes(tables))
    assert row.reached.value == 0
    assert f"{row.station} is reached in under 3% of turns" in row.misses()


def test_every_turn_is_counted_once():
    counts = balance.play([REMEMBERS] * 3, 1, {"spinner": "inspection"})
    switches = sum(counts[name] for name in balance.STATIONS[: layout.SWITCHES])
    positions = sum(counts["position", position] for position in range(layout.SWITCHES))
    assert counts["turn"] == positions == switches > 0


def test_the_command_measures_the_file_that_it_is_given(tmp_path, capsys):
    def table(*arguments):
        assert main(["machine", "balance", "--games", "1", *arguments]) == 0
        return capsys.readouterr().out

    same, changed = tmp_path / "copy.toml", tmp_path / "changed.toml"
    same.write_text(PRINTED_FILE.read_text())
    changed.write_text(re.sub(r"printed = \[\d.*", "printed = [5, 4, 3, 2, 1]", same.read_text()))
    printed = table()
    assert len(re.findall(r"^\| \w+ +\| [234] ", printed, re.MULTILINE)) == 15
    assert "Between two normal robots" in printed
    assert table(str(same)) == printed != table("starter")
    assert table(str(changed)) != printed != table("--shuffled") != table("--mixed")


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--games", "0"], "1 or more"), (["missing.toml"], "missing.toml")]
)
def test_the_command_refuses_bad_input(arguments, cause, capsys):
    assert main(["machine", "balance", *arguments]) == 2
    assert cause in capsys.readouterr().err
