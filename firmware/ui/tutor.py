"""The cards that unroll over a game: tips, which wait for a press, and news, which does not."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons, sounds, widgets
from firmware.ui.timeline import END, between, stand_still
from firmware.ui.widgets import CARD_HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.speaker import Speaker
    from firmware.saves.session import Session
    from firmware.ui.timeline import Step, Timeline

    # A picture sentence is sprites to read from left to right. Of a pair, the second lies on the
    # first. Words with a single sprite are a [card], and with a picture sentence a [tip].
    Pictures = tuple["int | tuple[int, int]", ...]
    Card = tuple[int, "int | Pictures"]

THEN = icons.POINT_RIGHT  # in a picture sentence
SENTENCE_HEIGHT = 38
SPACE = 4
LOWER = 6  # than the middle of the first of a pair: that is where a monster has its mouth

NEWS_MS = 2200
TIP_MS = 500  # before a tip can be put away, so that a press meant to hurry does not
BREATH_MS = 32  # a card shares no frame with what comes before or after it
UNROLLING_MS = 120  # a card in one go would take two frames


class Tutor:
    def __init__(self, session: "Session", timeline: "Timeline", speaker: "Speaker") -> None:
        self.card: Card | None = None
        self.top = 0
        self.unrolled = 0  # how much of the card's height shows
        self.is_waiting = False  # for the press that puts a tip away
        self._session = session
        self._timeline = timeline
        self._speaker = speaker

    def owes(self, lesson: int) -> bool:
        return self._session.untaught & 1 << lesson != 0

    def teach(self, lesson: int, card: "Card", top: int) -> None:
        """Queue a tip. It stays until `put_away`."""
        self._session.untaught &= ~(1 << lesson)
        self._queue(self._unroll_tip, card, top, TIP_MS, self._wait)

    def announce(self, card: "Card", top: int) -> None:
        """Queue a card that goes away by itself."""
        self._queue(self._unroll, card, top, NEWS_MS, stand_still)

    def _queue(self, unroll: "Step", card: "Card", top: int, ms: int, meanwhile: "Step") -> None:
        timeline = self._timeline
        timeline.add(stand_still, BREATH_MS)
        timeline.add(unroll, UNROLLING_MS, card, top)
        timeline.hold(ms, meanwhile)
        timeline.add(self._roll_up, UNROLLING_MS)
        timeline.add(stand_still, BREATH_MS)

    def put_away(self) -> None:
        self.is_waiting = self._timeline.is_stopped = False
        widgets.damage_hints()

    def draw(self) -> None:
        if self.card and canvas.narrow(0, self.top, SIZE, self.unrolled):
            draw_card(self.card, self.top)
            canvas.widen()

    def _unroll_tip(self, progress: int, card: "Card", top: int) -> None:
        if self._session.untaught:  # the tips may have been switched off since it was queued
            self._unroll(progress, card, top)

    def _unroll(self, progress: int, card: "Card", top: int) -> None:
        if not self.card:
            widgets.damage_hints()
        self.card, self.top = card, top
        self._show(between(0, CARD_HEIGHT, progress))

    def _wait(self, progress: int, _: int, __: int) -> None:
        if self.card and not progress:
            self._speaker.play(sounds.LESSON)
            widgets.damage_hints()
        elif self.card and progress == END and self._session.untaught:
            self.is_waiting = self._timeline.is_stopped = True
            self._timeline.calm()
            widgets.damage_hints()

    def _roll_up(self, progress: int, _: int, __: int) -> None:
        self._show(min(self.unrolled, between(CARD_HEIGHT, 0, progress)))
        if progress == END:
            self.card = None
            widgets.damage_hints()

    def _show(self, height: int) -> None:
        canvas.damage(0, self.top + min(self.unrolled, height), SIZE, abs(height - self.unrolled))
        self.unrolled = height


def draw_card(card: "Card", y: int) -> None:
    sentence, pictures = card
    if isinstance(pictures, int):
        widgets.card(sentence, pictures, y)
        return
    canvas.fill(0, y, SIZE, CARD_HEIGHT, INK)
    widgets.panel(0, y, SIZE, CARD_HEIGHT, YELLOW)
    widgets.panel(2, y + 1, SIZE - 4, CARD_HEIGHT - 2, BACKDROP)
    if canvas.sees(0, y, SIZE, SENTENCE_HEIGHT + 2):
        _draw_pictures(pictures, y + 2 + SENTENCE_HEIGHT // 2)
    text.write(sentence, MIDDLE, y + 54 - text.height(sentence) // 2, WHITE, text.CENTRED)


def _draw_pictures(pictures: "Pictures", y: int) -> None:
    x = MIDDLE + SPACE // 2
    for item in pictures:
        x -= (_width(_picture(item)) + SPACE) // 2
    for item in pictures:
        picture = _picture(item)
        width, height = _width(picture), _height(picture)
        if picture == THEN:
            canvas.tinted(picture, x + width // 4, y - height // 4, YELLOW)
        elif height == canvas.height_of(picture):
            canvas.draw(picture, x, y - height // 2)
        else:
            canvas.stretched(picture, x, y - height // 2, width, height)
        if not isinstance(item, int):
            widgets.centred(item[1], x + width // 2, y + LOWER)
        x += width + SPACE


def _picture(item: "int | tuple[int, int]") -> int:
    if item == sprite("common.stick") and widgets.pointer:
        return sprite("common.hand")
    return item if isinstance(item, int) else item[0]


def _height(picture: int) -> int:
    """A small picture is doubled, as far as there is room."""
    own = canvas.height_of(picture)
    return own if own > widgets.SMALL else min(2 * own, SENTENCE_HEIGHT)


def _width(picture: int) -> int:
    return canvas.width_of(picture) * _height(picture) // canvas.height_of(picture) + 1 & ~1
