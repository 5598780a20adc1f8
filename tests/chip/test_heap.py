"""The shipped files on a Pico W with 20 KB withheld, and with eight people on file."""

import pytest

from host_tools.build.files import compile_module, names_on_a_board
from host_tools.build.names import renamed, table_of
from host_tools.build.program import program
from shared_rules.game import PERSON, ROBOT8
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.family import NO_ONE
from tests.firmware.table import SHORTEST, settings_of
from tests.sweeps import first_then_soak

pytest.importorskip("rp2040py", reason="TIER 3 SKIPPED: needs rp2040py")
from host_tools.bench import scenarios, tours
from host_tools.bench.heap import HeapMeter
from host_tools.bench.parts import OPEN_FILE, REQUEST_BYTES
from host_tools.emulator import ChipError
from tests.chip.pico_w import NEWEST, OLDEST, on_a_tight_pico_w

pytestmark = pytest.mark.chip

NAME_POOLS = [20, 40, 80, 160, 320, 640, 1280]  # the next would take 18 KB in one piece
SEATS = [PERSON, ROBOT8, ROBOT8, ROBOT8]


def too_large(session):
    requests = session.requests.items()
    return {size: by for size, by in requests if size > REQUEST_BYTES and size != OPEN_FILE}


@pytest.mark.parametrize(
    ("game_id", "release"), first_then_soak(1, [("gumgum", NEWEST), ("attic", OLDEST)])
)
def test_a_game_is_continued_paused_and_ended_and_asks_for_no_large_block(game_id, release):
    """Straight from power-on, when the fewest names are known."""
    session = on_a_tight_pico_w(scenarios.ending(game_id), release)
    session.is_fast_forward = True
    inspector, pools = session.inspector, []

    def imports():
        if inspector.text(inspector.word(inspector.argument(1))) == f"firmware.{game_id}.play":
            pools.append([room for _, room in inspector.name_pools()])

    session.chip.watch(inspector.runtime.import_module, imports)
    tours.resume(session)
    assert pools[0] == NAME_POOLS, "raise _POOL_FILLING in host_tools/build/names.py"
    tours.play_to_the_last_page(session)
    assert "album.earned" in {turn.screen for turn in session.turns}
    assert not too_large(session)
    assert f"saves/{game_id}.json" in session.chip.files()


def test_all_the_names_of_the_build_fit_into_the_pools_that_a_game_has_room_for():
    modules = names_on_a_board()
    names = {one.rpartition(".")[2] for one in modules}
    for one, changes in modules.items():
        code = renamed(compile_module(program().modules[one], one), changes)
        names |= {name for name, _, _ in table_of(code)}
    # Each module's path is a name too. main.py's own are fewer than those that MicroPython knows.
    assert NAME_POOLS[-1] < len(names) + len(modules) <= sum(NAME_POOLS)


@pytest.mark.parametrize(
    "withheld",
    [46_000, *(pytest.param(n * 1000, marks=pytest.mark.soak) for n in range(53, 100, 13))],
)
def test_a_heap_that_is_really_full_still_gives_the_log_the_screen_and_a_way_on(withheld):
    session = on_a_tight_pico_w(scenarios.ending("gumgum"), withheld=withheld)
    chip = session.chip
    with pytest.raises(ChipError, match="MemoryError"):  # which it reads in the log
        tours.resume(session)
        tours.play_to_the_last_page(session)
    colours = chip.panel.image().getcolors()
    assert [colour for _, colour in sorted(colours)] == [(255, 255, 255), (0x22, 0x22, 0x44)]
    assert chip.backlight and not chip.resets
    chip.press("confirm")
    chip.run_until(lambda: chip.resets, step_ms=20)
    assert "saves/gumgum.sav" in chip.files()


@pytest.mark.soak
@pytest.mark.parametrize(
    ("release", "board_name"), [(OLDEST, "pico_display_2"), (NEWEST, "picosystem")]
)
def test_each_game_is_played_through_and_begun_again_after_every_menu(release, board_name):
    """The margins of a wide panel take heap, and so do a battery gauge and vsync."""
    saves = {}
    for game_id in GAMES:
        options = scenarios.varied(game_id, scenarios.BUSIEST) | SHORTEST[game_id]
        match = Match(game_id, SEATS, 1, options | {"marks": [1, 0, 0, 0]})
        saves |= scenarios.saved(match, guided=True)
    session = on_a_tight_pico_w(saves, release, board_name)
    session.is_fast_forward = True
    tours.visit_every_menu(session)
    for game_id in GAMES:
        tours.resume(session, game_id)
        tours.play(session, 8)
        tours.play_to_the_last_page(session)
        tours.resume(session)  # "Play again" is the first row
        tours.open_everything_in_pause(session)
        tours.go_home(session)
    assert not too_large(session)


@pytest.mark.soak
@pytest.mark.parametrize(("game_id", "release"), [("attic", NEWEST), ("gumgum", OLDEST)])
def test_the_tutorial_the_solo_game_and_together_are_played_through(game_id, release):
    for saves in scenarios.other_ways_to_play(game_id):
        session = on_a_tight_pico_w(saves, release, "pico_display_2")
        session.is_fast_forward = True
        tours.resume(session)
        tours.play_to_the_last_page(session)
        assert not too_large(session)


def begin(session, game_id):
    """From the title into a new game, as it was set up last, in place of any saved one."""
    for key in ("menus.shelf", game_id, "setup.table", "start"):
        session.settle()
        session.choose(key)
    if session.turns[-1].screen == "menus.question":
        session.choose(-1)
    while not session.is_playing:
        session.next_frame()


@pytest.mark.soak
def test_fifty_games_in_a_row_neither_leak_nor_fragment_the_heap(rounds=25):
    """Each is begun through the menus. The first two and the last two are played to their end."""
    players = [
        [level, NO_ONE if level else 0] for level in (PERSON, ROBOT8 - 2, ROBOT8 - 1, ROBOT8)
    ]
    tables = {f"{one}.table": {"players": players, "wishes": SHORTEST[one]} for one in GAMES}
    session = on_a_tight_pico_w(scenarios.large_family() | settings_of(**tables))
    session.is_fast_forward = True
    meter, used, gaps = HeapMeter(session.inspector), [], []
    for number in range(rounds):
        for game_id in GAMES:
            begin(session, game_id)
            tours.play(session, 2)
            if number in (0, rounds - 1):
                tours.play_to_the_last_page(session)
            tours.go_home(session)
        session.run(100)
        session.chip.run_until(lambda: session.chip.mcu.core.waiting)
        used.append(meter.live())
        gaps.append(meter.largest_gap())
        del session.turns[:-1]
    print(f"at the title: live {used} B, largest gap {gaps} B")
    assert not too_large(session)
    assert min(gaps) > 4096
    half = rounds // 2  # the first round leaves its names behind, which MicroPython never frees
    assert min(used[half:]) <= min(used[1:half]) + 256
    assert max(gaps[half:]) >= max(gaps[1:half]) - 256
