"""The benchmark's instruments, against programs whose answers are known."""

import json
import re

import pytest

from host_tools import boards, cli
from host_tools.bench.report import Report, Row
from host_tools.build import build
from shared_rules.registry import GAMES

pytest.importorskip("rp2040py", reason="TIER 3 SKIPPED: needs rp2040py")
from host_tools.bench import core, pace, parts
from host_tools.bench.heap import TOLERANCE, HeapMeter
from host_tools.bench.profile import Profile
from host_tools.bench.session import Session

pytestmark = pytest.mark.chip

# A main loop like the firmware's. Its third turn holds 20,000 bytes for a moment.
LOOP = b"""
import gc, time
from micropython import heap_lock, heap_unlock
class Curtain:
    def __init__(self):
        self.edge = 240
class Screen:
    def dawdle(self):
        end = time.ticks_us() + 3000
        while time.ticks_us() < end:
            pass
class App:
    def step(self):
        heap_lock()
        self.screen.dawdle()
        heap_unlock()
        time.sleep_ms(10)
def hoard():
    held = bytearray(20000)
    more = bytearray(1000)
    gc.collect()
    with open("live", "w") as file:
        file.write(str(gc.mem_alloc()))
app = App()
app.screen, app.activity, app.session, app.curtain = Screen(), 1, None, Curtain()
for turn in range(40):
    app.step()
    if turn == 2:
        hoard()
    elif turn > 10:
        bytearray(500)
"""


@pytest.fixture(scope="module")
def measured():
    profile = Profile()
    session = Session(boards.load(), {"main.py": LOOP}, profile)
    meter = HeapMeter(session.inspector)
    meter.follow(track_owners=True)
    session.run(700)
    return session, meter, profile


def test_frames_are_timed_and_their_allocations_counted(measured):
    turns = measured[0].turns
    assert len(turns) == 40
    assert {(turn.name, turn.activity) for turn in turns} == {("__main__", 1)}
    assert all(3 < turn.frame_ms < 3.5 for turn in turns[3:10])
    assert [turn.allocated for turn in turns[3:10]] == [0] * 7
    assert turns[2].allocated > 21_000
    assert 500 <= turns[20].allocated < 600


def test_the_peak_is_what_the_chip_itself_finds_and_garbage_is_not_counted(measured):
    session, meter, _ = measured
    assert meter.peak == pytest.approx(int(session.chip.files()["live"]), abs=2 * TOLERANCE)
    assert meter.peak_stack == ["main.py hoard", "main.py <module>"]
    assert meter.peak_owners["main.py"] > 21_000
    assert meter.peak_owners.total() == meter.peak


def test_the_profile_names_the_slow_function(measured):
    lines = measured[2].lines()
    assert lines[0].startswith("__main__: ")
    assert lines[1].endswith("main.py dawdle")


def test_a_row_holds_up_to_its_budget():
    rows = [
        Row("a", 17, "ms", 17, 34),
        Row("b", 17.01, "ms", 17),
        Row("c", 89, "%", 90, at_least=True),
    ]
    report = Report(rows)
    assert report.missed == rows[1:]
    assert report.as_json()["rows"][0]["ratio"] == 0.5
    assert report.as_text().count("MISSED") == 2


def test_the_command_prints_json_and_fails_on_a_missed_budget(capsys, monkeypatch):
    status = cli.main(["bench", "--only", "start", "--json"])
    rows = {row["what"]: row for row in json.loads(capsys.readouterr().out)["rows"]}
    assert status == (not all(row["holds"] for row in rows.values()))
    frame = rows["full frame, 12-bit colour"]
    assert frame["baseline"] == pytest.approx(240 * 240 * 16 / 62_500, abs=0.01)
    assert 0.75 < frame["ratio"] < 1
    cached = rows["power-on to the menu"]["value"]
    monkeypatch.setattr(parts, "FULL_FRAME_MS", 11)
    assert cli.main(["bench", "--only", "start", "--no-flash-cache"]) == 1
    table = capsys.readouterr().out
    assert re.search("12-bit colour.*MISSED", table)
    assert float(re.search(r"power-on to the menu +([\d.]+)", table)[1]) < 0.95 * cached


@pytest.mark.parametrize("name", ["pico_display_2", "picosystem"])
def test_neither_margins_nor_a_battery_gauge_make_an_idle_frame_allocate(name):
    board = boards.load(name)
    session = Session(board, build(board))
    session.settle()
    count = len(session.turns)
    session.run(6000)  # the battery is measured every five seconds
    assert {turn.allocated for turn in session.turns[count:]} == {0}


def test_a_larger_panels_margins_are_no_part_of_a_full_frame():
    square, wide = (parts._full_frame_ms(boards.load(f"waveshare_{n}"), True) for n in (13, 2))
    assert wide == pytest.approx(square, abs=0.2)


@pytest.mark.parametrize("game", GAMES)
def test_the_pace_holds_in_the_handhelds_own_time(game):
    found = pace.measure(game, games=1)
    assert 2 < found.robots_turn <= parts.ROBOTS_TURN_S
    assert 2 < found.own_wait <= parts.OWN_WAIT_S
    assert found.shortest_secret > 0.85 and found.shortest_hurried_secret > 0.65


def test_the_attics_rule_core_is_measured_on_the_chip():
    assert 10_000 < core.heap_bytes(boards.load(), build(boards.load()), "attic") < parts.CORE_BYTES


# The budgets that docs/performance.md says are missed, each with a ceiling just above its figure.
CEILINGS = {
    "menus: change of scene": 110,
    "attic: change of scene": 145,
    "attic: any other stop": 115,
    "attic: stop for a move, median": 20.5,
    "attic: loading a new game, after all else": 1300,
    "attic: peak live heap": 172_500,
    "gumgum: change of scene": 145,
    "gumgum: behind the loading screen": 1480,
    "gumgum: any other stop": 115,
    "gumgum: stop for a move, worst": 78,
    "gumgum: loading a new game, after all else": 1660,
    "gumgum: peak live heap": 174_500,
}


@pytest.mark.soak
def test_every_budget_holds_or_is_missed_by_no_more_than_is_known(capsys):
    cli.main(["bench", "--json"])
    report = json.loads(capsys.readouterr().out)
    rows = {row["what"]: row["value"] for row in report["rows"]}
    missed = {row["what"]: row["value"] for row in report["rows"] if not row["holds"]}
    print(*(f"{what}: {value:,.1f}" for what, value in rows.items()), sep="\n")
    assert not {what: value for what, value in missed.items() if value > CEILINGS.get(what, -1)}
    for game in GAMES:
        assert rows[f"{game}: animations not measured"] == 0
        assert rows[f"{game}: an expert's move"] > 0 < rows[f"{game}: flash erases"]
        assert f"{game}: results.winner" in {
            animation["name"] for animation in report["animations"]
        }
