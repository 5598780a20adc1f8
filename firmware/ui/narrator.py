"""Puts into words what is new on the screen, to be read aloud. Only the page loads this.

It has a screen draw itself once more, unseen, and notes what is written. So it needs to know none.
"""

from firmware.graphics import canvas, text
from firmware.graphics.text import NUMBER, WHO
from firmware.names import words
from firmware.ui import widgets
from firmware.ui.screen import NOTHING
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.ui.screen import Screen, Spot

MEANS_NOTHING = "0123456789/?% "  # with no word beside it


def spoken(what: "Any", who: bytes = b"", n: int = 0) -> str:
    """Words in the present language, or a name."""
    if not what or not isinstance(what, int):
        return what.decode() if isinstance(what, bytes) else ""
    at, lines = text.find(what, n), []
    for _ in range(text.cache[at]):
        length = text.cache[at + 2]
        lines.append(bytes(text.cache[at + 3 : at + 3 + length]))
        at += 2 + length
    return b" ".join(lines).decode().replace(chr(WHO), who.decode()).replace(chr(NUMBER), str(n))


def _written(screen: "Screen", with_numbers: bool) -> list[tuple[int, int, str]]:
    """Each text with its y and x, but for the hints. The canvas must owe the display nothing."""
    found = set()

    def write(what: int, x: int, y: int, *look: int, **blanks: "Any") -> int:
        if what not in tuple(widgets.hinted):
            blanks.update(zip(("who", "n"), look[3:]))
            found.add((y, x, spoken(what, blanks.get("who", b""), blanks.get("n", 0))))
        return 0

    def plain(what: "bytes | int", x: int, y: int, *look: int, **more: int) -> int:
        if with_numbers:
            found.add((y, x, what.decode() if isinstance(what, bytes) else str(what)))
        return 0

    usual = text.write, text.plain, text.number
    text.write, text.plain, text.number = write, plain, plain  # type: ignore[assignment]
    try:
        canvas.damage(0, 0, canvas.SIZE, HINTS_TOP)
        while canvas.next_band():
            screen.draw()
    finally:
        text.write, text.plain, text.number = usual
    return sorted(found)


def _holds(spot: "Spot", x: int, y: int) -> bool:
    left, top, width, height = spot.box
    return left <= x < left + width and top <= y < top + height


class Narrator:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._state: tuple[Any, ...] = ()
        self._turn: tuple[Any, ...] = ()
        self._said: list[str] = []
        self._repeats = False

    def stir(self, repeats: bool) -> None:
        """Somebody has done something. A finger that comes down `repeats` the spot under it."""
        self._state = self._state[:1]
        self._repeats |= repeats

    def news(self) -> str:
        """Call it between the app's steps."""
        screen: Any = self._app.screen
        tutor = getattr(screen, "tutor", None)
        state = screen, screen.cursor, bytes(widgets.hinted), tutor and (tutor.card, screen.seat)
        if state == self._state:
            return ""
        if not self._state or screen is not self._state[0]:
            self._said = []
        self._state = state
        around, here = self._game(screen) if tutor else self._menu(screen)
        new = [line for line in around if line not in self._said]
        new += [line for line in here if line not in (new if self._repeats else new + self._said)]
        self._said, self._repeats = around + here, False
        return " ".join([line if line[-1] in ".!?:" else line + "." for line in new if line])

    def _menu(self, screen: "Screen") -> tuple[list[str], list[str]]:
        """What is written round the spots, and on the one under the cursor, or else on all."""
        written = _written(screen, True)
        around: dict[int, str] = {}
        for y, x, line in written:
            if not any(_holds(spot, x, y) for spot in screen.spots):
                around[y] = (around.get(y, "") + " " + line).strip()
        spots = screen.spots if screen.cursor == NOTHING else screen.spots[screen.cursor :][:1]
        here = []
        for spot in spots:
            lines = [line for y, x, line in written if _holds(spot, x, y)]
            label = "" if screen.cursor == NOTHING else spoken(spot.label)
            here.append(", ".join(lines).replace(", /, ", "/") or label)
        return [around[y] for y in sorted(around) if around[y].strip(MEANS_NOTHING)], here

    def _game(self, play: "Any") -> tuple[list[str], list[str]]:
        if play.tutor.card:
            return [spoken(play.tutor.card[0])], []
        character, around = play.cast[play.seat], []
        if self._turn != (play, play.seat) and (character.is_robot or play.is_choosing()):
            self._turn = play, play.seat
            call = words("ui.your_turn")
            around.append(spoken(character.name if character.is_robot else call, character.name))
        if not play.is_choosing():
            return around, []
        around += [line for _, _, line in _written(play, False) if line not in around]
        return around, [spoken(play.spots[play.cursor].label)] if play.cursor != NOTHING else []
