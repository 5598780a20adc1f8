"""The ways in which props move. A motion is made between frames; `advance` allocates nothing."""

from firmware.gumgum.plan import X, Y, along
from firmware.names import sprite
from firmware.ui.timeline import END, between, ease

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from firmware.gumgum.plan import Point
    from firmware.ui.scene import Scene

    class Motion(Protocol):
        def advance(self, scene: Scene, progress: int) -> None: ...


BALL_FRAMES = 3
PIXELS_A_FRAME = 5  # of the rolling ball


class Glide:
    """Moves a prop and the `count` - 1 after it, in an arc that rises by `height`."""

    def __init__(
        self, prop: int, start: "Point", end: "Point", height: int = 0, count: int = 1
    ) -> None:
        self.prop, self.count = prop, count
        self.start, self.end, self.height = start, end, height

    def advance(self, scene: "Scene", progress: int) -> None:
        eased = ease(progress)
        rise = self.height * 4 * eased * (END - eased) // (END * END)
        x = between(self.start[X], self.end[X], eased)
        y = between(self.start[Y], self.end[Y], eased) - rise
        for prop in range(self.prop, self.prop + self.count):
            scene.move(prop, x, y)


class Grow:
    """Takes a square picture from one centre and size to another, and then shows it as it is."""

    def __init__(
        self, prop: int, picture: int, start: "Point", end: "Point", sizes: "Point"
    ) -> None:
        self.prop, self.picture = prop, picture
        self.start, self.end, self.sizes = start, end, sizes

    def advance(self, scene: "Scene", progress: int) -> None:
        eased = ease(progress)
        x = between(self.start[X], self.end[X], eased)
        y = between(self.start[Y], self.end[Y], eased)
        size = between(self.sizes[0], self.sizes[1], eased)
        if progress == END and self.sizes[0] < size:
            scene.put(self.prop, self.picture, x, y)
        else:
            scene.stretch(self.prop, self.picture, x, y, size, size)


class Roll:
    """Takes the ball, and the figure after it, from one distance along a route to another."""

    def __init__(self, ball: int, route: "list[Point]", start: int, end: int) -> None:
        self.ball, self.route = ball, route
        self.start, self.end = start, end

    def advance(self, scene: "Scene", progress: int) -> None:
        distance = between(self.start, self.end, progress)
        x, y = along(self.route, distance, X), along(self.route, distance, Y)
        scene.show(self.ball, sprite("gumgum.ball") + distance // PIXELS_A_FRAME % BALL_FRAMES)
        scene.move(self.ball, x, y)
        scene.move(self.ball + 1, x, y)


class Appear:
    """Gives hidden props their pictures, one after the other."""

    def __init__(self, first: int, pictures: list[int]) -> None:
        self.first, self.pictures = first, pictures
        self.done = 0

    def advance(self, scene: "Scene", progress: int) -> None:
        while self.done < len(self.pictures) * progress // END:
            scene.show(self.first + self.done, self.pictures[self.done])
            self.done += 1


class Turn:
    """Runs through `count` frames of a sheet that repeats after `frames`, ever more slowly."""

    def __init__(self, prop: int, sheet: int, frames: int, count: int) -> None:
        self.prop, self.sheet = prop, sheet
        self.frames, self.count = frames, count

    def advance(self, scene: "Scene", progress: int) -> None:
        slowing = END - (END - progress) * (END - progress) // END
        scene.show(self.prop, self.sheet + self.count * slowing // END % self.frames)
