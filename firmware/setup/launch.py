"""Starts a game, new or from its save, and shows the cover meanwhile.

It stays open under the game's screens, and so the rules that it loads stay until the game is left.
"""

import os

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, WHITE
from firmware.names import words
from firmware.saves import slots
from firmware.saves.seats import seats_for
from firmware.saves.session import ALL_LESSONS, NO_MOVE, Session
from firmware.ui import loader, widgets
from firmware.ui.entry import BY_LOT, COVER_STRIPS, entry_of
from firmware.ui.screen import ACT, Screen
from shared_rules import registry
from shared_rules.game import NOBODY
from shared_rules.generator import Generator
from shared_rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.saves.people import Family
    from firmware.saves.seats import Player
    from shared_rules.game import Options

SEED_SIZE = 3
NUMBERS = 1 << 32


class Launch(Screen):
    def __init__(
        self,
        app: "App",
        slot: str,
        players: "list[Player] | None" = None,
        options: "Options | None" = None,
        mode: int = slots.AT_THE_TABLE,
    ) -> None:
        """Without `players`, the game in that slot goes on."""
        super().__init__(app)
        self.slot = slot
        self._game_id = slots.game_of(slot)
        self._cover, self._achievements = loader.briefly(self._read_entry)
        self._new = players and (players, options or {}, mode)

    def _read_entry(self) -> "tuple[int, Any]":
        entry = entry_of(self._game_id)
        return entry.cover, entry.achievements

    def press(self, action: int) -> None:
        pass

    def tick(self, ms: int) -> int:
        return ACT

    def act(self) -> None:
        registry.game_class(self._game_id)
        registry.player_class(self._game_id)
        self._achievements = self._achievements and loader.load(self._achievements)
        session = self.app.session = loader.briefly(self._open_session)
        if session:
            self.app.open(self._game_id + ".play", session.match, session.untaught)
        else:
            self.app.back()

    def _open_session(self) -> "Session | None":
        from firmware.saves import people
        from firmware.saves.resuming import resume

        session = self._watched(resume(self.slot, self.app.warn))  # sets an unreadable one aside
        if session and self._new:
            self._credit(session)
        family = people.read(self.app.warn)
        if self._new:
            # Its number differs from those of the slot's saved game and its counted one.
            taken = (session and session.number, family.counted.get(self.slot, (0,))[0])
            session = None  # the heap need not hold both
            number = (taken[1] + 1 + (taken[0] == taken[1] + 1)) % NUMBERS
            session = self._watched(self._begin(family, number, *self._new))
        for seat in session.seats if session else ():
            if not family.find(seat.id):
                seat.id = None  # someone who has been deleted plays on as a guest
        self._new = None
        return session

    def _watched(self, session: "Session | None") -> "Session | None":
        if session and self._achievements:
            session.note_achievements = self._achievements.note
        return session

    def _credit(self, old: Session) -> None:
        """A game that is thrown away keeps what it has earned: its result, or a solo best."""
        from firmware.saves import outcome, people

        if old.last_move != NO_MOVE:
            old.play(old.last_move)
        if old.match.game.to_move() == NOBODY:
            outcome.Outcome(old, entry_of(self._game_id), self._achievements, self.app.warn).close()
        elif len(old.seats) == 1 and old.match.game.score():
            family = people.read(self.app.warn)
            outcome.keep_best(old, family)
            family.store()

    def _begin(
        self, family: "Family", number: int, players: "list[Player]", options: "Options", mode: int
    ) -> Session:
        has_tips = mode in (slots.TUTORIAL, slots.FIRST_TRY)
        seed = int.from_bytes(os.urandom(SEED_SIZE), "little")
        seed = entry_of(self._game_id).tutorial.seed if mode == slots.TUTORIAL else seed
        options = _settled(self._game_id, options, len(players), seed)
        match = Match(self._game_id, [level for level, _ in players], seed, options)
        session = Session(match, seats_for(players, family), ALL_LESSONS if has_tips else 0)
        session.number, session.mode = number, mode
        if not session.store():
            self.app.warn(words("ui.flash_full"))
        return session

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        widgets.picture(self._cover, COVER_STRIPS, 8, 64)
        text.write(words("menus.loading"), MIDDLE, 156, WHITE, text.CENTRED)


def _settled(game_id: str, wanted: "Options", players: int, seed: int) -> "Options":
    """The options that the rules offer, with lots drawn and a maker's tables if none are named."""
    lots = Generator(seed + 1)  # the game's own numbers must not follow from these
    options: Options = {}
    for name, default, choices in registry.options(game_id):
        value = wanted.get(name)
        if choices is None:
            options[name] = value or _deployed_tables(name)
        elif value == BY_LOT:
            options[name] = choices[lots.below(players if name == "first" else len(choices))]
        elif value is not None and (default == () or value in choices):
            options[name] = value
    return options


def _deployed_tables(name: str) -> "bytes | None":
    try:
        with open("/pocketgames/" + name + ".bin", "rb") as file:
            return file.read()
    except OSError:
        return None  # the game has its own


SCREEN = Launch
