"""What a person can choose between: spots on the machine, and a cursor that moves among them."""

from firmware.graphics.colours import INK, ORANGE, SLATE, WHITE, YELLOW
from firmware.gumgum import pictures, plan
from firmware.gumgum.pictures import LARGE, USUAL
from firmware.gumgum.plan import X, Y
from firmware.gumgum.stage import NO_WORDS
from firmware.gumgum.stations import below_panel
from firmware.names import sprite, words
from firmware.ui.scene import NO_PICTURE
from firmware.ui.screen import NOTHING, Spot, step_of
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import NOWHERE
from shared_rules.gumgum.rules import obstacle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.plan import Point
    from firmware.gumgum.stage import Stage

ON_TO = {
    at.NOTHING: words("gumgum.to_dead_end"),
    at.GEAR: words("gumgum.to_gear"),
    at.PISTON: words("gumgum.to_piston"),
    at.FLAME: words("gumgum.to_flame"),
    at.GREEN_KETTLE: words("gumgum.to_green_kettle"),
    at.BLUE_KETTLE: words("gumgum.to_blue_kettle"),
    at.CONVEYOR: words("gumgum.to_conveyor"),
    at.CROSS_SWITCH: words("gumgum.to_cross_switch"),
    at.SPINNER: words("gumgum.to_spinner"),
}
# A robot is asked nothing: its captions only report.
UNASKED = {
    words("gumgum.pick_one"): words("gumgum.giving"),
    words("gumgum.find_it"): words("gumgum.sought"),
    words("gumgum.find_it_again"): words("gumgum.sought"),
    words("gumgum.remove_lids"): words("gumgum.removing"),
}

CROSS_SIZE = 84
CORNER_REACH = 20  # from the enlarged cross switch's centre
ARM = 34
PAST_THE_LAST = 20  # from a pipe's last slot to the arrow that leads on


class Choice(Spot):
    """On a pipe one may stand for several moves: to roll past two gums and take the third."""

    def __init__(
        self,
        moves: list[int],
        point: "Point",
        verb: int,
        caption: int = NO_WORDS,
        picture: int = NO_PICTURE,
    ) -> None:
        super().__init__(bytes(moves), (point[X] - 10, point[Y] - 10, 20, 20), picture, verb)
        self.moves = moves
        self.point = point
        self.caption = caption


class Choices:
    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.spots: list[Choice] = []
        self._n = 0  # these three complete the captions
        self._who = b""
        self._icon = NO_PICTURE
        self._cursor = 0

    def offer(self, moves: list[int]) -> None:
        """Lay out the spots for the legal moves of the stage's position."""
        self.stage.clear()
        self._n, self._who, self._icon = 0, b"", NO_PICTURE
        self.spots = _OFFERS[self.stage.view.phase](self, moves)
        self._cursor = self.stage.scene.count

    def beside(self, cursor: int, action: int) -> int:
        """The spot to which a direction leads."""
        points = [spot.point for spot in self.spots]
        if cursor != NOTHING:
            return plan.steer(points, cursor, action)
        if self.stage.view.phase != at.SLIDE:
            return 0
        handle = self.stage.view.slider
        return (handle - (step_of(action) < 0)) % len(points)

    def aim(self, chosen: int) -> None:
        stage, spot = self.stage, self.spots[chosen]
        scene, (x, y) = stage.scene, spot.point
        scene.drop_from(self._cursor)
        if stage.view.phase == at.CROSS:
            scene.add(sprite("gumgum.cursor_large"), x, y, ORANGE)
            # The screws stand where this choice would put them: on either side of its corner.
            middle_x, middle_y = self._cross_centre()
            scene.add(
                sprite("gumgum.screw_large"), middle_x + (ARM if x > middle_x else -ARM), middle_y
            )
            scene.add(
                sprite("gumgum.screw_large"), middle_x, middle_y + (ARM if y > middle_y else -ARM)
            )
        elif spot.picture == pictures.gum(at.LID, LARGE):
            stage.magnify(spot.picture, spot.point, sprite("gumgum.offer.lid"))
        elif spot.picture:
            stage.magnify(spot.picture, spot.point, sprite("gumgum.offer.gum"))
        else:
            scene.add(sprite("gumgum.cursor"), x, y, WHITE)
        caption = spot.caption
        if stage.cast[stage.seat].is_robot:
            caption = UNASKED.get(caption, caption)
        stage.say(caption, self._icon, self._n, self._who)

    def blink(self, is_bright: bool) -> None:
        self.stage.scene.tint(self._cursor, WHITE if is_bright else ORANGE)

    def _slider(self, moves: list[int]) -> "list[Choice]":
        return [
            Choice(
                [position],
                plan.position(position),
                words("gumgum.slide"),
            )
            for position in moves
        ]

    def _pipe(self, legal: list[int]) -> "list[Choice]":
        stage, view = self.stage, self.stage.view
        pipe, held = view.pipe, view.stack(stage.seat)
        self._n = stage.game.meter[len(held)]
        spots: list[Choice] = []
        for slot in stage.plan.slots(pipe)[view.step :]:
            gum, point = view.gums[slot], stage.plan.place(slot)
            if not obstacle(gum, held):
                moves = [at.SKIP] * len(spots) + [at.TAKE]
                caption = words("gumgum.take_lid") if gum == at.LID else words("gumgum.take_gum")
                spots.append(
                    Choice(moves, point, words("gumgum.take"), caption, pictures.gum(gum, LARGE))
                )
            elif gum:
                stage.bar(point)
        part = stage.plan.end(pipe)
        *_, last, length = stage.plan.distances(pipe)
        onward = min(length, last + PAST_THE_LAST)
        point = stage.point_at(onward)
        stage.add(_arrow(stage.point_at(onward - 2), point), plan.within(point, 20))
        picture = pictures.symbol(part, LARGE) or sprite("gumgum.dead_end")
        point, verb = (
            stage.plan.part(part) if part else stage.point_at(length),
            words("gumgum.roll_on"),
        )
        return spots + [Choice([at.SKIP] * len(spots), point, verb, ON_TO[part], picture)]

    def _cross_centre(self) -> "Point":
        x, y = plan.within(self.stage.plan.part(at.CROSS_SWITCH), CROSS_SIZE)
        return x, max(y, plan.MACHINE_TOP + CROSS_SIZE // 2)

    def _cross(self, moves: list[int]) -> "list[Choice]":
        """The cross switch grows where it stands. The corners within reach are light."""
        stage, scene, spots = self.stage, self.stage.scene, []
        x, y = self._cross_centre()
        half = CROSS_SIZE // 2
        scene.add_block(x - half, y - half, CROSS_SIZE, CROSS_SIZE, INK)
        scene.add_block(x - half + 2, y - half + 2, CROSS_SIZE - 4, CROSS_SIZE - 4, YELLOW)
        screws = {stage.view.corner ^ 1 << screw: screw for screw in moves}
        for corner in range(at.CORNERS):
            part = stage.plan.machine[at.M_CROSS + corner]
            across = x + (CORNER_REACH if corner & 1 else -CORNER_REACH)
            down = y + (CORNER_REACH if corner & 2 else -CORNER_REACH)
            scene.add_block(across - 17, down - 17, 34, 34, WHITE if corner in screws else SLATE)
            scene.add(pictures.symbol(part, LARGE if corner in screws else USUAL), across, down)
            if corner in screws:
                spots.append(
                    Choice([screws[corner]], (across, down), words("gumgum.go"), ON_TO[part])
                )
        return spots

    def _check(self, moves: list[int]) -> "list[Choice]":
        stage, spots = self.stage, []
        giver = stage.cast[stage.view.giver]
        self._who = giver.name
        x, y = below_panel(stage, stage.view.giver)
        for colour, across in zip(moves, (x - 22, x + 22)):
            stage.scene.add(sprite("gumgum.offer.gum"), across, y, giver.colour)
            stage.scene.add(pictures.gum(colour), across, y)
            caption, picture = words("gumgum.pick_one"), pictures.gum(colour, LARGE)
            spots.append(Choice([colour], (across, y), words("gumgum.take"), caption, picture))
        return spots

    def _lift(self, moves: list[int]) -> "list[Choice]":
        view = self.stage.view
        self._icon = pictures.symbol(view.sought_part)
        is_first = view.first_try == NOWHERE
        caption = words("gumgum.find_it") if is_first else words("gumgum.find_it_again")
        return self._places(moves, words("gumgum.lift"), caption)

    def _vent(self, moves: list[int]) -> "list[Choice]":
        self._n = self.stage.view.lids_to_leave
        return self._places(moves, words("gumgum.remove"), words("gumgum.remove_lids"))

    def _places(self, places: list[int], verb: int, caption: int) -> "list[Choice]":
        """In reading order. The figure stands on the spinner meanwhile, where it hides no slot."""
        stage = self.stage
        stage.set_down(stage.seat, stage.plan.part(at.SPINNER))
        spots = [
            Choice(
                [place],
                stage.plan.place(place),
                verb,
                caption,
                pictures.gum(stage.view.gums[place], LARGE),
            )
            for place in places
        ]
        return sorted(spots, key=lambda spot: (spot.point[Y], spot.point[X]))


_OFFERS = {
    at.SLIDE: Choices._slider,
    at.TAKE_OR_SKIP: Choices._pipe,
    at.CROSS: Choices._cross,
    at.PICK_COLOUR: Choices._check,
    at.LIFT: Choices._lift,
    at.VENT: Choices._vent,
}


def _arrow(start: "Point", end: "Point") -> int:
    if start[Y] == end[Y]:
        return sprite("gumgum.onward.right") if end > start else sprite("gumgum.onward.left")
    return sprite("gumgum.onward.down") if end > start else sprite("gumgum.onward.up")
