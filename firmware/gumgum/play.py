"""GumGum's play screen: offers each decision, and hands the events to the story one by one."""

from firmware.drivers.buttons import CONFIRM, DOWN, NEXT, RIGHT, UP
from firmware.graphics.canvas import MIDDLE, SIZE, damage
from firmware.graphics.colours import WHITE, YELLOW
from firmware.gumgum import chart, names, scenes, story
from firmware.gumgum.names import (
    BADGE,
    BAG,
    BUTTONS_TOP,
    BUTTONS_Y,
    GUM,
    MAP,
    ROW_PITCH,
    ROW_Y,
    SLIDER_PITCH,
    SLIDER_X,
    SLIDER_Y,
    SYMBOL,
    WORDS,
)
from firmware.gumgum.stage import HEIGHT, WIDTH, Stage, X, Y, touch
from firmware.names import palette, sprite, words
from firmware.ui import icons, sounds, widgets
from firmware.ui.play import SKIPPING
from shared_rules.game import PERSON
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.game import Event
    from shared_rules.match import Match

LOOK = 255  # in place of a move: open the map
LOOK_X = 224
BUTTON_PITCH = 80

# A choice's fields.
CHOICE_Y = 0
CHOICE_X = 1
MOVE = 2
VERB = 3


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
        words("gumgum.empty_slot"), sprite("gumgum.slot_map") + 1,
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
        words("gumgum.overpressure"), BADGE + 6,
        words("gumgum.sample"), icons.DICE,
    )  # fmt: skip
    extras = (
        (icons.MAP, words("gumgum.the_map"), "gumgum.tracer"),
        (icons.PLAYERS, words("gumgum.the_stacks"), "gumgum.table"),
    )

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.choices: list[tuple[int, int, int, int]] = []
        self.chosen = 0  # the choice under the cursor
        self._lesson = names.GOAL  # the one that explains this decision
        self._untold: list[Event] = []
        self._offered = 0  # how many props the scene had before the choices were added

    def begin_choice(self) -> None:
        self.shown = shown = self.game.view()
        self.choices = []
        phase = shown[at.PHASE]
        moves = self.game.legal_moves()
        if phase == at.SLIDE:
            scenes.slider(self)
            self._lesson = names.SLIDER
            for move in moves:
                x = SLIDER_X + SLIDER_PITCH * move
                self.choices.append((SLIDER_Y + 1, x, move, words("gumgum.slide")))
        elif phase in (at.LIFT, at.VENT):
            lifting = phase == at.LIFT
            (scenes.search if lifting else scenes.venting)(self)
            self._lesson = names.MAINTENANCE if lifting else names.OVERPRESSURE
            for move in moves:
                x, y = scenes.place(self, move)
                self.choices.append((y, x, move, words("gumgum.remove") + lifting))
            self.choices.sort()
        else:
            self._offer_buttons(phase, moves)
        if self.backdrop == MAP:
            self._offered = len(self.props)
            self.choices.append((SLIDER_Y + 1, LOOK_X, LOOK, words("gumgum.trace")))
            self.put(icons.MAP, LOOK_X, SLIDER_Y + 1)
        self.put(
            sprite("gumgum.cursor_map") if self.backdrop == MAP else sprite("gumgum.cursor"),
            0,
            -SIZE,
            YELLOW,
        )
        if self.match.seats[self.seat] == PERSON:
            self._aim(0)
            self.teach(names.GOAL)
            self.teach(self._lesson, widgets.CARD_LOW)
            if phase == at.SLIDE and shown[at.TURN] >= 2 * self.game.players:
                self.teach(names.PLANNING)

    def _offer_buttons(self, phase: int, moves: list[int]) -> None:
        shown = self.shown
        if phase == at.TAKE_OR_SKIP:
            gum = shown[at.GUMS + chart.run(self.machine, shown[at.PIPE])[shown[at.STEP]]]
            shown[at.STEP] += 1
            scenes.pipe(self)
            self.say(words("gumgum.take_it") + (gum == at.LID), GUM + gum)
            self._lesson = names.LID if gum == at.LID else names.TAKING
            buttons = [
                (at.TAKE, GUM + gum, words("gumgum.take")),
                (at.SKIP, sprite("gumgum.skip"), words("gumgum.skip")),
            ]
        elif phase == at.CROSS:
            scenes.cross(self)
            self._lesson = names.CROSS
            buttons = []
            for move in moves:
                symbol = self.machine[at.M_CROSS + (shown[at.CORNER] ^ 1 << move)]
                buttons.append((move, SYMBOL + symbol, words("gumgum.go")))
        else:
            scenes.check(self)
            self._lesson = names.CHECK
            buttons = [(move, GUM + move, words("gumgum.take")) for move in moves]
        self._offered = len(self.props)
        if phase == at.PICK_COLOUR:
            self.put(icons.POINT_RIGHT, 6, ROW_Y + ROW_PITCH * shown[at.OTHER], YELLOW)
        x = MIDDLE - BUTTON_PITCH
        for move, picture, verb in buttons + [(LOOK, icons.MAP, words("gumgum.map"))]:
            self.put(sprite("gumgum.button"), x, BUTTONS_Y)
            self.put(picture, x, BUTTONS_Y - 7)
            self.put(WORDS + verb, x, BUTTONS_Y + 15, WHITE)
            self.choices.append((BUTTONS_Y, x, move, verb))
            x += BUTTON_PITCH
        damage(0, BUTTONS_TOP, SIZE, widgets.HINTS_TOP - BUTTONS_TOP)

    def _aim(self, chosen: int) -> None:
        cursor = self.props[-1]
        self.chosen = chosen
        touch(cursor)
        cursor[X] = self.choices[chosen][CHOICE_X] - cursor[WIDTH] // 2
        cursor[Y] = self.choices[chosen][CHOICE_Y] - cursor[HEIGHT] // 2
        touch(cursor)
        widgets.damage_hints()

    def choose(self, action: int) -> None:
        y, x, move, _ = self.choices[self.chosen]
        self.app.speaker.play(sounds.CONFIRM if action == CONFIRM else sounds.MOVE)
        if action == CONFIRM and move != LOOK:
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
        self._aim([choice[MOVE] for choice in self.choices].index(move))

    def commit(self, move: int) -> None:
        super().commit(move)
        self.hop = 0
        for prop in self.props[self._offered :]:
            self.change(prop, 0)

    def script(self, events: "list[Event]") -> None:
        del self.props[self._offered :]
        self._untold = story.pace(events, self.game.view()[at.PHASE] == at.TAKE_OR_SKIP)

    def act(self) -> None:
        """Tell one event at a time, so that the heap never holds more than one scene."""
        while self._untold:
            self._steps = []
            self._step = 0
            kind, a, b, c = self._untold.pop(0)
            story.TELLERS[kind](self, a, b, c)
            if self._haste < SKIPPING:
                return
            self._animate(0)
            if self._teaching:
                return
        super().act()

    def explain(self) -> tuple[int, int]:
        lesson = self._lesson
        if self.is_choosing() and self.choices[self.chosen][MOVE] == LOOK:
            lesson = names.PLANNING
        return self.lessons[2 * lesson], self.lessons[2 * lesson + 1]

    def teach(self, lesson: int, y: int = widgets.CARD_LOW) -> None:
        self._lesson = lesson if lesson != names.GOAL else self._lesson
        super().teach(lesson, y)

    def hint(self) -> None:
        widgets.hints(words("ui.choose"), self.choices[self.chosen][VERB], words("ui.pause"))


SCREEN = GumGumPlay
