"""The cards that unroll over a game: tips, which wait for a press, and news, which does not."""

from firmware.graphics import canvas
from firmware.ui import sounds, widgets
from firmware.ui.timeline import END, between
from firmware.ui.widgets import CARD_HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.speaker import Speaker
    from firmware.ui.timeline import Timeline

    Card = tuple[int, int, int]  # words, a sprite, and its top

ANNOUNCING_MS = 2200
UNROLLING_MS = 120  # a card in one go would take two frames
CARD_TOP = 2


class Guide:
    def __init__(self, timeline: "Timeline", speaker: "Speaker", untaught: int) -> None:
        self.untaught = untaught  # a bit for each lesson that it still owes
        self.card: Card | None = None
        self.unrolled = 0  # how much of the card's height shows
        self.is_waiting = False  # for the press that puts a tip away
        self._timeline = timeline
        self._speaker = speaker

    def is_on(self) -> bool:
        return self.untaught != 0

    def owes(self, lesson: int) -> bool:
        return self.untaught & 1 << lesson != 0

    def note_taught(self, lesson: int) -> None:
        self.untaught &= ~(1 << lesson)

    def teach(self, lesson: int, card: "Card") -> None:
        """Queue a tip. It stays until `put_away`."""
        self.note_taught(lesson)
        self._timeline.add(self._unroll, UNROLLING_MS, card, True)
        self._timeline.add(self._wait, 0)
        self._timeline.add(self._roll_up, UNROLLING_MS)

    def announce(self, card: "Card") -> None:
        """Queue a card that goes away by itself."""
        self._timeline.add(self._unroll, UNROLLING_MS, card, False)
        self._timeline.hold(ANNOUNCING_MS)
        self._timeline.add(self._roll_up, UNROLLING_MS)

    def put_away(self) -> None:
        self.is_waiting = self._timeline.is_stopped = False
        widgets.damage_hints()

    def skip(self) -> None:
        """No more tips, not even those that are queued."""
        self.untaught = 0
        self.put_away()

    def covers(self, top: int, bottom: int) -> bool:
        """Whether the card hides all of these rows."""
        card = self.card
        return (
            card is not None and card[CARD_TOP] <= top and bottom <= card[CARD_TOP] + self.unrolled
        )

    def _unroll(self, progress: int, card: "Card", is_tip: bool) -> None:
        if self.is_on() or not is_tip:
            self.card = card
            self._show(card, between(0, CARD_HEIGHT, progress))

    def _wait(self, progress: int, _: int, __: int) -> None:
        if self.card and self.is_on() and not progress:
            self.is_waiting = self._timeline.is_stopped = True
            self._timeline.calm()
            self._speaker.play(sounds.LESSON)
            widgets.damage_hints()

    def _roll_up(self, progress: int, _: int, __: int) -> None:
        if self.card:
            self._show(self.card, min(self.unrolled, between(CARD_HEIGHT, 0, progress)))
            if progress == END:
                self.card = None

    def _show(self, card: "Card", height: int) -> None:
        top = card[CARD_TOP] + min(self.unrolled, height)
        canvas.damage(0, top, canvas.SIZE, abs(height - self.unrolled))
        self.unrolled = height
