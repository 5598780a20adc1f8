"""The logo, whose stars twinkle and whose monster looks about."""

from firmware.graphics import canvas
from firmware.graphics.colours import SKY, YELLOW
from firmware.names import sprite
from firmware.ui import widgets

X = 8
Y = 6
STRIPS = 6
BEAT_MS = 140
BEATS = 40

EYES_X = X + 174
EYES_Y = Y + 18
EYES_WIDTH = 32
EYES_HEIGHT = 20
# What the eyes do from each beat on.
GLANCES = {
    0: sprite("title.eyes.ahead"),
    10: sprite("title.eyes.shut"),
    11: sprite("title.eyes.ahead"),
    22: sprite("title.eyes.left"),
    28: sprite("title.eyes.down"),
    34: sprite("title.eyes.shut"),
    35: sprite("title.eyes.ahead"),
}

STAR_SIZE = 8
STARS = ((66, 8, YELLOW), (220, 91, YELLOW), (12, 59, SKY), (164, 7, SKY))
# One star after the other goes through these.
TWINKLE = (
    sprite("common.sparkle.large"),
    sprite("common.sparkle.large"),
    sprite("common.sparkle.small"),
    sprite("common.sparkle.dot"),
    sprite("common.sparkle.small"),
)


class Logo:
    def __init__(self) -> None:
        self._ms = 0
        self._beat = BEATS - 1
        self._eyes = GLANCES[0]

    def tick(self, ms: int) -> None:
        self._ms += ms
        if self._ms < BEAT_MS:
            return
        self._ms -= BEAT_MS
        self._beat = (self._beat + 1) % BEATS
        star = STARS[self._twinkler()]
        canvas.damage(star[0], star[1], STAR_SIZE, STAR_SIZE)
        if self._beat in GLANCES:
            self._eyes = GLANCES[self._beat]
            canvas.damage(EYES_X, EYES_Y, EYES_WIDTH, EYES_HEIGHT)

    def _twinkler(self) -> int:
        return self._beat // len(TWINKLE) % len(STARS)

    def draw(self) -> None:
        widgets.picture(sprite("title.logo"), STRIPS, X, Y)
        if canvas.sees(EYES_X, EYES_Y, EYES_WIDTH, EYES_HEIGHT):
            canvas.draw(self._eyes, EYES_X, EYES_Y)
        for number in range(len(STARS)):
            x, y, colour = STARS[number]
            if canvas.sees(x, y, STAR_SIZE, STAR_SIZE):
                phase = self._beat % len(TWINKLE) if number == self._twinkler() else -1
                canvas.tinted(TWINKLE[phase], x, y, colour)
