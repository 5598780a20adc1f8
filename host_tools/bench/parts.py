"""The budgets, and the parts of the benchmark that measure them."""

import dataclasses
import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from host_tools import boards, uf2
from host_tools.bench import baselines, core, pace, scenarios, tours
from host_tools.bench.heap import HeapMeter
from host_tools.bench.profile import Profile
from host_tools.bench.report import Animation, Report, Row
from host_tools.bench.session import ACT, HURRIED, IDLE, THINKING, Session, Turn
from host_tools.boards.controllers import CONTROLLERS
from host_tools.build import build
from host_tools.emulator import Chip
from host_tools.uf2 import filesystem, image, official
from shared_rules import registry
from shared_rules.game import PERSON, ROBOT8
from shared_rules.match import Match

FULL_FRAME_MS = 14.0
ANIMATION_FRAME_MS = 16.7
PRESS_MS = 20
USUAL_MOVE_MS = 17
WORST_MOVE_MS = 70
ERASES = 30
SCENE_MS = 100
LOADING_MS = 1200
POWER_ON_MS = 800
HEAP_BYTES = 160_000
CORE_BYTES = 30_000
REQUEST_BYTES = 1024
FREE_FLASH_BYTES = 120_000
STATE_BYTES = 256
EXPERT_MS = 300
ASLEEP_PERCENT = 90
ROBOTS_TURN_S = 6
OWN_WAIT_S = 5

OPEN_FILE = 1148  # bytes that MicroPython itself takes, in one piece, for any open file

_SCREEN_PIXELS = 240 * 240
_IDLE_MS = 4000
_PERSON_MOVES = 16
_OTHER_MOVES = 8
_WATCHED_MOVES = 60  # a skipped animation's code is never loaded

# In place of main.py: the shipped canvas and driver send every band, with no drawing between.
# The heap is locked, as it is in every frame of the main loop.
_SEND_A_FRAME = b"""
import micropython, sys
sys.path.insert(0, "/pocketgames")
from firmware.boot import start
from firmware.graphics import canvas
display = start.drivers()[0]
display.set_palette(bytes(48))
canvas.damage()
micropython.heap_lock()
while canvas.next_band():
    canvas.send_band(display)
micropython.heap_unlock()
"""


class Bench:
    """Each public method is a part, and adds its rows to `report`."""

    def __init__(
        self, board: boards.Board, profiling: bool = False, flash_cache: bool = True
    ) -> None:
        self.report = Report()
        self._board = board
        self._profile = Profile() if profiling else None
        self._flash_cache = flash_cache
        self._files = build(board)

    def finish(self) -> Report:
        if self._profile:
            self.report.profile[:0] = self._profile.lines()
        return self.report

    def start(self) -> None:
        """Power-on, a full frame, and the title left alone."""
        wire_ms = self._plain[1]
        for bits in CONTROLLERS[self._board.controller].colour_bits:
            board = dataclasses.replace(self._board, colour_bits=bits)
            ms = _full_frame_ms(board, self._flash_cache)
            budget = FULL_FRAME_MS if bits == 12 else None  # the wire alone takes longer in 16
            what = f"full frame, {bits}-bit colour"
            self._add(what, ms, "ms", budget, wire_ms, "baseline: the wire, in RGB565")
        session = self._session({})
        # With a save of each game the title has most to load.
        files: scenarios.Files = {}
        for game_id in registry.GAMES:
            files |= scenarios.saved(scenarios.expert_match(game_id))
        saves = self._session(files)
        ready_ms = max(session.next_frame().start_ms, saves.next_frame().start_ms)
        bare_ms = baselines.bare_start_ms(self._board)
        note = "baseline: bare MicroPython"
        self._add("power-on to the menu", ready_ms, "ms", POWER_ON_MS, bare_ms, note)
        self._idle("title", saves)
        free = _free_flash(self._files)
        self._add("flash left free on a Pico W", free, "B", FREE_FLASH_BYTES, at_least=True)

    def menus(self) -> None:
        """Presses and changes of scene, in every menu."""
        session = self._session(scenarios.large_family())
        tours.visit_every_menu(session)
        self._responses("menus", [session])
        self._stops("menus", [session])

    def play(self, game_id: str) -> None:
        """A person's guided game, then one move of each kind, and an ending: every animation."""
        match = Match(game_id, [PERSON, ROBOT8, PERSON, ROBOT8], 1, scenarios.varied(game_id))
        person = self._session(scenarios.saved(match, guided=True))
        drawings = baselines.DrawingLog(person.inspector)
        tours.resume(person)
        tours.play(person, _PERSON_MOVES)
        self._idle(game_id, person)
        tours.open_everything_in_pause(person)
        person.settle()
        sessions = [person]
        for save in scenarios.other_ways_to_play(game_id):
            sessions.append(self._session(save))
            tours.resume(sessions[-1])
            tours.play(sessions[-1], _OTHER_MOVES)
        for save in [*scenarios.survey(game_id).excerpts, scenarios.ending(game_id)]:
            sessions.append(self._session(save))
            tours.resume(sessions[-1])
            tours.watch_one_move(sessions[-1])
        tours.leaf_through_the_end(sessions[-1])
        tours.go_home(sessions[-1])

        turns = [turn for session in sessions for turn in session.turns[:-1]]
        self._animations(game_id, turns, self._plain_ms(drawings, person))
        self._responses(game_id, sessions)
        self._stops(game_id, sessions)

    def pace(self, game_id: str) -> None:
        """How long a family waits."""
        found = pace.measure(game_id)
        self._add(f"{game_id}: a robot's turn", found.robots_turn, "s", ROBOTS_TURN_S)
        self._add(f"{game_id}: waiting in one's own turn", found.own_wait, "s", OWN_WAIT_S)
        self._add(f"{game_id}: longest wait, four seats", found.longest_wait, "s")
        self._add(f"{game_id}: shortest look at a secret", found.shortest_secret, "s")
        self._add(f"{game_id}: the same, hurried", found.shortest_hurried_secret, "s")

    def experts(self, game_id: str) -> None:
        """A whole game of four experts, after each other game's end: time and memory."""
        saves = scenarios.saved(scenarios.expert_match(game_id, scenarios.BUSIEST))
        others = [other for other in registry.GAMES if other != game_id]
        for other in others:
            saves |= scenarios.ending(other)
        session = self._session(saves)
        meter = HeapMeter(session.inspector)
        meter.follow(track_owners=self._profile is not None)
        tours.visit_every_menu(session)  # whatever has run leaves its names in the heap for good
        for other in others:
            tours.resume(session, other)
            tours.play_to_the_last_page(session)
            tours.go_home(session)
        meter.restart()
        session.requests.clear()
        first, written = len(session.turns), len(session.chip.flash_writes)
        tours.resume(session, game_id)
        tours.play(session, _WATCHED_MOVES, HURRIED)
        tours.play_to_the_last_page(session)
        erases = Counter(w.offset for w in session.chip.flash_writes[written:] if w.kind == "erase")
        tours.resume(session)  # "Play again" is the first row
        session.run(500)

        self._thinking(game_id, session.turns[first:])
        self._moves(game_id, session.turns[first:])
        loads = [(ms, name) for ms, name, is_loading in session.scene_changes() if is_loading]
        self._add(f"{game_id}: loading a new game, after all else", loads[-1][0], "ms", LOADING_MS)
        where = " < ".join(meter.peak_stack[:2])
        note = f"in {where}; baseline: an RGB565 frame buffer"
        self._add(f"{game_id}: peak live heap", meter.peak, "B", HEAP_BYTES, self._plain[2], note)
        size = max(session.requests.keys() - {OPEN_FILE}, default=0)
        note = f"in {session.requests.get(size)}; an open file takes {OPEN_FILE:,} B"
        self._add(f"{game_id}: largest allocation", size, "B", REQUEST_BYTES, note=note)
        core_bytes = core.heap_bytes(self._board, self._files, game_id)
        self._add(f"{game_id}: heap of the rules and robots", core_bytes, "B", CORE_BYTES)
        self._add(
            f"{game_id}: packed state", scenarios.survey(game_id).largest_state, "B", STATE_BYTES
        )
        note = f"in a whole game; at most {max(erases.values())} of one sector"
        self._add(f"{game_id}: flash erases", erases.total(), "", ERASES, note=note)
        if meter.peak_owners:
            self.report.profile.append(f"{game_id}: the live heap at its peak, by who allocated it")
            owners = meter.peak_owners.most_common()
            self.report.profile += [f"  {size:6,}  {owner}" for owner, size in owners]

    @functools.cached_property
    def _plain(self) -> tuple[float, float, int]:
        return baselines.plain_redraw(self._board, [])

    def _plain_ms(self, drawings: baselines.DrawingLog, session: Session) -> float:
        """The play screen, as it last came down with the curtain, drawn the plain way."""
        turns = session.turns
        first = max(at for at, turn in enumerate(turns) if turn.new_scene and turn.moves)
        pixels = itertools.accumulate(turn.pixels for turn in turns[first:])
        last = first + next(at for at, sent in enumerate(pixels) if sent >= _SCREEN_PIXELS)
        drawing = drawings.between(turns[first].start_ms, turns[last].drawn_ms)
        return baselines.plain_redraw(self._board, drawing, self._flash_cache)[0]

    def _moves(self, game_id: str, turns: list[Turn]) -> None:
        stops = [
            turn.stop_ms
            for turn, after in itertools.pairwise(turns)
            if after.moves == turn.moves + 1 and not after.new_scene
        ]
        note = f"of {len(stops)}, in which it is applied and saved"
        median = float(np.median(stops))
        self._add(f"{game_id}: stop for a move, median", median, "ms", USUAL_MOVE_MS, note=note)
        self._add(f"{game_id}: stop for a move, worst", max(stops), "ms", WORST_MOVE_MS)

    def _stops(self, subject: str, sessions: Sequence[Session]) -> None:
        """The other work between two frames, for which the picture stands still."""
        stops = [
            (turn.stop_ms, turn.name)
            for session in sessions
            for turn, after in itertools.pairwise(session.turns)
            if turn.activity == ACT and after.moves == turn.moves and not after.new_scene
        ]
        self._worst(f"{subject}: any other stop", stops, SCENE_MS)

    def _session(self, saves: dict[str, bytes]) -> Session:
        return Session(self._board, self._files | saves, self._profile, self._flash_cache)

    def _add(self, what: str, value: float, unit: str, *more: Any, **named: Any) -> None:
        self.report.rows.append(Row(what, value, unit, *more, **named))

    def _idle(self, subject: str, session: Session) -> None:
        chip = session.chip
        session.settle()
        pixels, slept, count = chip.panel.pixels_written, chip.asleep_ms, len(session.turns)
        session.run(_IDLE_MS)
        share = 100 * (chip.asleep_ms - slept) / _IDLE_MS
        allocated = sum(turn.allocated for turn in session.turns[count:])
        self._add(f"{subject}: sent while idle", chip.panel.pixels_written - pixels, "px")
        self._add(f"{subject}: allocated while idle", allocated, "B", 0)
        self._add(f"{subject}: asleep while idle", share, "%", ASLEEP_PERCENT, at_least=True)

    def _animations(self, game_id: str, turns: list[Turn], plain_ms: float) -> None:
        # Frames that send nothing would only flatter the percentile.
        frames = [t for t in turns if t.pixels and t.activity != IDLE and not t.new_scene]
        by_name = defaultdict(list)
        for frame in frames:
            by_name[f"{game_id}: {frame.name}"].append(frame)
        for name, its in sorted(by_name.items()):
            ms = [_percentile(its, share) for share in (50, 99, 100)]
            self.report.animations.append(
                Animation(name, len(its), ms[0], ms[1], ms[2], max(f.pixels for f in its))
            )
        worst = max(frames, key=lambda frame: frame.frame_ms)
        note = (
            f"of {len(frames):,}; worst {worst.frame_ms:.1f} ms in {worst.name}; baseline: framebuf"
        )
        what = f"{game_id}: frame, 99.9th percentile"
        self._add(what, _percentile(frames, 99.9), "ms", ANIMATION_FRAME_MS, plain_ms, note)
        greedy = max((turn for turn in turns if turn.is_plain), key=lambda turn: turn.allocated)
        note = f"on {greedy.name}, from {greedy.allocator}" if greedy.allocated else ""
        self._add(f"{game_id}: allocated by a frame", greedy.allocated, "B", 0, note=note)
        shown = {step for turn in turns for step in turn.steps}
        unseen = sorted(set(scenarios.animation_names(game_id)) - shown)
        self._add(f"{game_id}: animations not measured", len(unseen), "", 0, note=", ".join(unseen))

    def _responses(self, subject: str, sessions: Sequence[Session]) -> None:
        latencies = [latency for session in sessions for latency in session.latencies]
        self._worst(f"{subject}: press to changed pixel", latencies, PRESS_MS)
        changes = [change for session in sessions for change in session.scene_changes()]
        plain = [(ms, name) for ms, name, loading in changes if not loading]
        self._worst(f"{subject}: change of scene", plain, SCENE_MS)
        if loads := [(ms, name) for ms, name, loading in changes if loading]:
            self._worst(f"{subject}: behind the loading screen", loads, LOADING_MS)

    def _worst(self, what: str, cases: list[tuple[float, str]], budget: float) -> None:
        ms, name = max(cases)
        over = sorted({name for ms, name in cases if ms > budget} - {name})
        note = f"worst of {len(cases)}: {name}" + (f"; also {', '.join(over[:5])}" if over else "")
        self._add(what, ms, "ms", budget, note=note)

    def _thinking(self, game_id: str, turns: list[Turn]) -> None:
        moves: list[tuple[float, float]] = []  # in all, and before the thinking could begin
        gaps: list[float] = []
        for turn, after in itertools.pairwise(turns):
            if turn.asked_ms:
                setting_up = after.start_ms - turn.asked_ms
                moves.append((setting_up, setting_up))
            elif turn.doing == THINKING and moves:
                end_ms = after.start_ms if after.doing == THINKING else turn.drawn_ms
                ms, scene = moves.pop()
                scene += turn.frame_ms if turn.new_scene else 0
                moves.append((ms + end_ms - turn.start_ms, scene))
                gaps += [] if turn.new_scene else [turn.frame_ms]
        ms, scene = max(moves)
        note = f"worst of {len(moves)}, with {scene:.0f} ms to set the scene; "
        note += f"longest frame {max(gaps):.1f} ms"
        self._add(f"{game_id}: an expert's move", ms, "ms", EXPERT_MS, note=note)


def _full_frame_ms(board: boards.Board, flash_cache: bool) -> float:
    chip = Chip(board, uf2.make(build(board) | {"main.py": _SEND_A_FRAME}), flash_cache=flash_cache)
    chip.settle()
    # From the end, since a larger panel's margins are cleared first.
    sent = itertools.accumulate(burst.pixels for burst in reversed(chip.bursts))
    count = next(count for count, pixels in enumerate(sent, 1) if pixels >= _SCREEN_PIXELS)
    return chip.bursts[-1].last_ms - chip.bursts[-count].first_ms


def _free_flash(files: dict[str, bytes]) -> int:
    size = image.read(official.official_image("pico_w")).filesystem_size
    return size - sum(map(len, filesystem.pack(files, size).values()))


def _percentile(frames: list[Turn], share: float) -> float:
    return float(np.percentile([frame.frame_ms for frame in frames], share, method="higher"))
