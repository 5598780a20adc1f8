"""Whoever has won gets the crown, the fans and the title. Whoever has lost is cheered up."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import PURPLE, SKY, TEAL, WHITE, YELLOW
from firmware.names import sprite, tune, words
from firmware.ui import icons, sounds, widgets
from firmware.ui.cast import CALM, CHEER, GASP, GLOAT, SULK, WAVE, cast_of
from firmware.ui.stage import BOTTOM, FLOOR, stand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.results.winner import Winner
    from firmware.saves.session import Session
    from firmware.ui.entry import Entry

WINNING = bytes((GASP, GASP, CHEER, CHEER, CHEER, WAVE, CHEER, GLOAT, GLOAT, GLOAT, CHEER, WAVE))
CHEERED_UP = bytes((SULK, SULK, SULK, GASP, GASP, CALM, CHEER, CALM, WAVE, CALM))
COMFORTING = bytes((WAVE, CALM))
HOP = (0, 6, 8, 6)  # the height, on each beat of a cheer
PITCH = 54
CROWN_LANDS = 6  # on this beat
HEARTS_ACROSS = 7
FAN_X = 38  # from either side
FAN_PITCH = 38
BEATS_A_FAN = 12  # in an ending, where they take turns
FINALE = tune(
    "C5 120 C5 60 C5 60 G5 240 E5 120 G5 120 C6 360 - 60 A5 120 B5 120 C6 120 A5 120 G5 240 E5 240 "
    "F5 120 A5 120 G5 120 E5 120 D5 120 G5 120 B5 120 D6 120 C6 120 G5 120 E6 600"
)


class Party:
    def __init__(self, stage: "Winner", session: "Session") -> None:
        self._stage = stage
        self.cast = cast = cast_of(session.seats)
        game = session.match.game
        self._winners = winners = [cast[seat] for seat in game.winners()]
        people = [one for one in cast if not one.is_robot] or cast
        self.is_won = game.score() > 0 if len(cast) == 1 else any(one in winners for one in people)
        comforted = [] if self.is_won else people
        self._on_stage = [one for one in cast if one in winners + comforted or not winners]
        self._name = winners[0].name if winners else b""
        self.has_crown = False

    def begin(self, entry: "Entry") -> None:
        """The outcome is known, and the lights come on."""
        stage, outcome = self._stage, self._stage.outcome
        self._entry = entry
        self.ending = outcome.is_solo and entry.ending(stage.game)
        is_best = outcome.solo_score == outcome.solo_best > 0
        self.has_crown = self.is_won and (is_best or not outcome.is_solo)
        if self.ending:
            self.heading, self.words = words("menus.hooray"), self.ending
        elif outcome.is_solo:
            praise = words("menus.new_best") if is_best else words("menus.well_done")
            self.heading, self.words = praise if self.is_won else words("menus.good_try"), 0
        elif not self._winners:
            self.heading, self.words = words("menus.good_try"), words("menus.team_lost")
        elif outcome.is_together:
            self.heading, self.words = words("menus.hooray"), words("menus.team_won")
        else:
            is_shared = len(self._winners) > 1
            self.heading = words("menus.shared_win") if is_shared else words("menus.wins_it")
            praise = entry.praise or words("menus.good_game")
            self.words = praise if self.is_won else words("menus.rematch")
        stage.tint = PURPLE if self.is_won else TEAL
        fanfare = FINALE if self.ending else sounds.FANFARE
        stage.app.speaker.play(fanfare if self.is_won else sounds.WELL_TRIED)

    def draw_show(self) -> None:
        stage = self._stage
        if stage.is_stored and not self.is_won:
            stage.shower(sprite("common.shower.hearts"), BOTTOM - 5 * stage.beat, 2)
        elif stage.is_stored and self._entry.fans and len(self._on_stage) <= 2:
            self._draw_fans(stage.beat)
        scale = 4 if len(self._on_stage) == 1 else 3
        x = MIDDLE - (len(self._on_stage) - 1) * PITCH // 2
        for character in self._on_stage:
            poses = WINNING if self.is_won else COMFORTING if character.is_robot else CHEERED_UP
            pose = stage.pose(poses) if stage.is_stored else CHEER if self.is_won else poses[0]
            self.draw_figure(character.figure, pose, x, FLOOR, scale, self.has_crown)
            x += PITCH
        if stage.is_stored and self.is_won:
            stage.confetti(stage.beat)

    def draw_figure(self, figure: int, pose: int, x: int, y: int, scale: int, crown: bool) -> None:
        beat = self._stage.beat
        y -= HOP[beat % len(HOP)] * scale // 4 if pose == CHEER else 0
        stand(figure + pose, x, y, 16 * scale, 20 * scale)
        if crown:
            y -= 17 * scale + 10 * max(0, CROWN_LANDS - beat)
            stand(sprite("common.crown"), x, y, 10 * scale, 7 * scale)

    def _draw_fans(self, beat: int) -> None:
        """One on either side. For an ending they all come, in two towers."""
        fans = self._entry.fans
        first = beat // BEATS_A_FAN * 6 if self.ending else self._stage.match.seed
        for number in range(6 if self.ending else 2):
            fan = fans[(first + number) % len(fans)]
            y = FLOOR - number // 2 * FAN_PITCH - (beat // 2 + number) % 2 * 5
            x = SIZE - FAN_X if number % 2 else FAN_X
            widgets.centred(fan, x, y - canvas.height_of(fan) // 2)

    def draw_heading(self) -> None:
        text.write(self.heading, MIDDLE, 1, YELLOW, text.CENTRED, 1, self._name)

    def draw_caption(self) -> None:
        if not self.words:
            outcome, unit = self._stage.outcome, self._entry.solo_unit or words("menus.turns")
            _draw_score(unit, outcome.solo_score, BOTTOM)
            _draw_score(words("menus.best"), outcome.solo_best, BOTTOM + 34)
            return
        if self.is_won:
            stand(sprite("common.cup"), 46, BOTTOM + 67, 64, 64)
        elif self._stage.outcome.is_together:
            _draw_way(self._stage.game.score(), self._entry.together_goal)
        else:
            stand(icons.HEART, 44, BOTTOM + 65, 60, 60)
        y = BOTTOM + 35 - text.height(self.words) // 2
        text.write(self.words, 158, y, YELLOW, text.CENTRED, 0, self._name)


def _draw_way(score: int, goal: int) -> None:
    """How far a team came: a heart for each point on the way to the cup."""
    for at in range(goal + 1):
        heart = sprite("attic.heart.full") + (at >= score)
        x, y = 2 + at % HEARTS_ACROSS * 12, BOTTOM + 6 + at // HEARTS_ACROSS * 13
        canvas.draw(heart if at < goal else icons.TROPHY, x, y)


def _draw_score(label: int, score: int, y: int) -> None:
    text.write(label, 16, y + 11, SKY)
    text.number(score, SIZE - 16, y + 2, WHITE, text.FROM_RIGHT, 1)
