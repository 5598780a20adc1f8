"""GumGum's play screen: offers each decision, and tells each event.

Every station has a module with `TELLERS`, which bring `shown` up to date and queue the animation
of an event, and with `offer` if a player decides there. Only one of them is loaded at a time,
and an event is told only when the one before has played out, so the heap holds one scene.
"""

from firmware.app import load, unload
from firmware.drivers.buttons import CONFIRM, DOWN, NEXT, RIGHT, UP
from firmware.graphics.canvas import MIDDLE, SIZE, damage
from firmware.graphics.colours import WHITE, YELLOW
from firmware.gumgum import names
from firmware.gumgum.names import (
    AWARDED,
    BADGE,
    BAG,
    BUTTONS_TOP,
    BUTTONS_Y,
    GUM,
    LANDED,
    LOOK_MS,
    MAP,
    MAP_SYMBOL,
    PIPE,
    SLIDER_Y,
    STACKS,
    SYMBOL,
    WALKED,
    WORDS,
)
from firmware.gumgum.stage import HEIGHT, WIDTH, Stage, X, Y, touch
from firmware.names import palette, sprite, tune, words
from firmware.ui import icons, sounds, widgets
from firmware.ui.play import CHOOSING, CHOSEN, SKIPPING
from firmware.ui.widgets import CARD_HIGH, CARD_LOW, HINTS_TOP
from shared_rules.game import PERSON
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from shared_rules.game import Event
    from shared_rules.match import Match

    Choice = tuple[int, int, int, int]

# A choice's fields.
CHOICE_Y = 0
CHOICE_X = 1
MOVE = 2
VERB = 3

LOOK = 255  # in place of a move: open the map
LOOK_X = 224
BUTTON_PITCH = 80
GUARD_MS = 250  # a late press that was meant to hurry must not make the next choice

# The module that offers each phase's decision, and the one that tells each kind of event.
OFFERED_BY = ("slider", "pipe", "cross", "kettle", "upkeep", "upkeep")
TOLD_BY = (
    "slider", "slider", "pipe", "pipe", "pipe", "pipe", "", "kettle", "kettle", "conveyor",
    "conveyor", "cross", "spinner", "spinner", "upkeep", "spinner", "upkeep", "spinner", "meter",
    "upkeep", "meter", "meter", "", "pipe", "", "",
)  # fmt: skip


class GumGumPlay(Stage):
    palette = palette("gumgum")
    lessons = (
        words("gumgum.goal"), sprite("gumgum.tower"),
        words("gumgum.slider"), sprite("gumgum.lesson_slider"),
        words("gumgum.switch"), sprite("gumgum.lesson_switch"),
        words("gumgum.taking"), GUM + at.YELLOW,
        words("gumgum.hidden"), SYMBOL + at.GEAR,
        words("gumgum.held"), sprite("gumgum.barred"),
        words("gumgum.lid"), GUM + at.LID,
        words("gumgum.lid_too_soon"), GUM + at.LID,
        words("gumgum.empty_slot"), sprite("gumgum.lesson_empty"),
        words("gumgum.pipe_end"), SYMBOL,
        words("gumgum.meter"), icons.FLAG,
        words("gumgum.refill"), BAG,
        words("gumgum.planning"), icons.MAP,
        words("gumgum.kettle"), SYMBOL + at.GREEN_KETTLE,
        words("gumgum.check"), SYMBOL + at.SPINNER + 1,
        words("gumgum.conveyor"), SYMBOL + at.CONVEYOR,
        words("gumgum.cross"), SYMBOL + at.CROSS_SWITCH,
        words("gumgum.inspection"), SYMBOL + at.SPINNER,
        words("gumgum.maintenance"), icons.TEST,
        words("gumgum.gauge"), GUM + at.LID,
        words("gumgum.sample"), icons.DICE,
        words("gumgum.overpressure"), BADGE + 6,
    )  # fmt: skip
    extras = (
        (icons.MAP, words("gumgum.the_map"), "gumgum.tracer"),
        (icons.PLAYERS, words("gumgum.the_stacks"), "gumgum.table"),
    )

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.choices: list[Choice] = []
        self.chosen = 0  # the choice under the cursor
        self._lesson = names.GOAL  # the one that explains what is going on
        self._untold: list[Event] = []
        self._offered = 0  # how many props the scene had before the choices were added
        self._loaded = ""
        for name in ("assembly", "printed", "soundness"):  # the game is set up: their work is done
            unload("shared_rules.gumgum." + name)

    def _station(self, name: str) -> "Any":
        """A station's module, in place of the one before; or none, for no name."""
        if name != self._loaded:
            unload("firmware.gumgum." + self._loaded)
            self._loaded = name
        return name and load("gumgum." + name)

    def pause(self) -> None:
        self._station("")
        if UP in list(self.app.buttons.actions):
            super().pause()
        else:  # with no stick, this is the one press to everyone's stacks; the menu is behind them
            self.app.open("gumgum.table", self)

    def applies(self, lesson: int) -> bool:
        face = self.game.OPTIONS[0][2].index(self.game.options["spinner"])
        lesson = names.GAUGE if lesson == names.OVERPRESSURE else lesson
        return lesson < names.INSPECTION or lesson == names.INSPECTION + face

    def begin_choice(self) -> None:
        self.shown = self.game.view()
        self._station(OFFERED_BY[self.shown[at.PHASE]]).offer(self, self.game.legal_moves())

    def offer_spots(self, spots: "list[Choice]", lesson: int) -> None:
        """Let the player pick one of some places on the map."""
        self._offered = len(self.props)
        self.choices = spots + [(SLIDER_Y, LOOK_X, LOOK, words("gumgum.map"))]
        self.put(icons.MAP, LOOK_X, SLIDER_Y)
        self._ask(sprite("gumgum.cursor_map"), lesson)

    def offer_buttons(self, buttons: list[tuple[int, int, int]], lesson: int) -> None:
        """Let the player pick one of two buttons, each a move, a picture and a word."""
        self._offered = len(self.props)
        self.choices = []
        self.asking = True
        damage(0, BUTTONS_TOP, SIZE, HINTS_TOP - BUTTONS_TOP)
        if self.match.seats[self.seat] == PERSON:
            buttons.append((LOOK, icons.MAP, words("gumgum.map")))
        x = MIDDLE - BUTTON_PITCH * (len(buttons) - 1) // 2
        for move, picture, verb in buttons:
            self.put(sprite("gumgum.button"), x, BUTTONS_Y)
            self.put(picture, x, BUTTONS_Y - 7)
            self.put(WORDS + verb, x, BUTTONS_Y + 15, WHITE)
            self.choices.append((BUTTONS_Y, x, move, verb))
            x += BUTTON_PITCH
        self._ask(sprite("gumgum.cursor"), lesson)

    def _ask(self, cursor: int, lesson: int) -> None:
        is_person = self.match.seats[self.seat] == PERSON
        self.put(cursor, 0, -SIZE, YELLOW if is_person else WHITE)  # out of sight, until it aims
        if is_person:
            self._aim(0)
            self.teach(names.GOAL)
            self.teach(lesson)
            if lesson == names.SLIDER and self.shown[at.TURN] >= 2 * self.game.players:
                self.teach(names.PLANNING)
        self._lesson = lesson

    def _aim(self, chosen: int) -> None:
        cursor = self.props[-1]
        self.chosen = chosen
        touch(cursor)
        cursor[X] = self.choices[chosen][CHOICE_X] - cursor[WIDTH] // 2
        cursor[Y] = self.choices[chosen][CHOICE_Y] - cursor[HEIGHT] // 2
        touch(cursor)
        if self.is_choosing():
            widgets.damage_hints()

    def choose(self, action: int) -> None:
        y, x, move, _ = self.choices[self.chosen]
        self.app.speaker.play(sounds.CONFIRM if action == CONFIRM else sounds.MOVE)
        if action == CONFIRM and move != LOOK:
            self._haste = 1
            self.commit(move)
        elif action == CONFIRM:
            self.app.open("gumgum.tracer", self)
        elif action not in (UP, DOWN):
            self._aim((self.chosen + (1 if action in (NEXT, RIGHT) else -1)) % len(self.choices))
        else:
            # The nearest choice that way. With none, up shows the stacks and down the map.
            beyond = [
                (abs(choice[CHOICE_X] - x) + 2 * abs(choice[CHOICE_Y] - y), i)
                for i, choice in enumerate(self.choices)
                if (choice[CHOICE_Y] < y if action == UP else choice[CHOICE_Y] > y)
            ]
            if beyond:
                self._aim(min(beyond)[1])
            else:
                self.app.open(self.extras[action == UP][2], self)

    def point_at(self, move: int) -> None:
        self.hop = 0
        damage(0, 0, 20, names.STRIP)
        self._aim([choice[MOVE] for choice in self.choices].index(move))

    def script(self, events: "list[Event]") -> None:
        for prop in self.props[self._offered :]:
            touch(prop)
        del self.props[self._offered :]
        if self.asking:
            self.asking = False
            damage(0, BUTTONS_TOP, SIZE, HINTS_TOP - BUTTONS_TOP)
        untold = self._untold
        for event in events:
            kind, a, b, c = event
            if kind == at.LEFT_PIPE or (kind == at.PASSED and c):
                untold.append((WALKED, 0, 0, 0))
            untold.append(event)
            if kind == at.TOOK or (kind == at.HANDED and c):
                untold.append((LANDED, b, 0, 0))
            elif kind == at.DELIVERED and b:
                untold.append((LANDED, a, 0, 0))
            elif kind in (at.INSPECTED, at.SCORED):
                untold.append((AWARDED, c, kind == at.SCORED, 0))
        if self.game.view()[at.PHASE] == at.TAKE_OR_SKIP:
            untold.append((WALKED, 0, 0, 0))

    def retell(self, event: "Event") -> None:
        """Have an event told again, once the steps that set its scene have run."""
        self._untold.insert(0, event)

    def act(self) -> None:
        if self._untold and self._haste == SKIPPING and not self.untaught:
            # The next decision builds its own scene. Only the last round must not be missed.
            self._untold = [event for event in self._untold if event[0] == at.LAST_ROUND]
            self.shown = self.game.view()
            self.open(MAP)
        if self._untold:
            self._steps = []
            self._step = 0
            kind, a, b, c = self._untold.pop(0)
            if kind == at.LAST_ROUND:
                self._haste = 1
            if TOLD_BY[kind]:
                self._station(TOLD_BY[kind]).TELLERS[kind](self, a, b, c)
            else:
                self._tell(kind, a, b, c)
            return
        if self.phase == CHOSEN:
            self._station("")  # saving needs the room
        hurried = self._haste > 1
        super().act()
        if hurried and self.phase == CHOOSING:
            self.wait(GUARD_MS)

    def _tell(self, kind: int, a: int, b: int, c: int) -> None:
        """The events that can happen in any scene."""
        shown = self.shown
        held = stack(shown, self.seat)
        if kind == at.ARRIVED:
            symbols = MAP_SYMBOL if self.backdrop == MAP else SYMBOL
            self.say(words("gumgum.to_gear") - at.GEAR + a, symbols + a)
            self.wait(LOOK_MS, tune("G5 60 - 20 G5 60 D6 100"))
            if self.backdrop == PIPE and shown[at.STEP] < len(self.cast):  # not at its end
                self.teach(names.HIDDEN, CARD_HIGH, SYMBOL + a)
        elif kind == LANDED:
            self.restack(self.seat, held if a == at.LID else held + [a])
            self.wait(300)
        elif kind == AWARDED:
            shown[at.SCORES + self.seat] += a
            self.restack(self.seat, [] if b else held)
            self.wait(400)
        elif not c:
            news = words("gumgum.next_and_last") if shown[at.CLOSER] else words("gumgum.next")
            self.say(news + b, icons.FIGURE + b)
            self.wait(800)

    def teach(self, lesson: int, y: int = CARD_LOW, picture: int = 0) -> None:
        self._lesson = lesson
        super().teach(lesson, y if self.backdrop <= STACKS else CARD_HIGH, picture)

    def explain(self) -> tuple[int, int]:
        looking = self.is_choosing() and self.choices[self.chosen][MOVE] == LOOK
        return self.card(names.PLANNING if looking else self._lesson)

    def hint(self) -> None:
        widgets.hints(words("ui.choose"), self.choices[self.chosen][VERB], words("ui.pause"))


SCREEN = GumGumPlay
