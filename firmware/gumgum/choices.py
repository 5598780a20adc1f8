"""What a person can choose between: spots on the machine, and a cursor that moves among them."""

from firmware.graphics.colours import SILVER, WHITE, YELLOW
from firmware.gumgum import pictures, plan
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.plan import X, Y
from firmware.gumgum.scene import NO_PICTURE
from firmware.gumgum.stage import NO_WORDS
from firmware.gumgum.stations import below_panel
from firmware.names import sprite, words
from firmware.ui.timeline import END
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


class Spot:
    """On a pipe one spot may stand for several moves: to roll past two gums and take the third."""

    def __init__(
        self, moves: list[int], point: "Point", verb: int, caption: int = NO_WORDS
    ) -> None:
        self.moves = moves
        self.point = point
        self.verb = verb
        self.caption = caption
        self.picture = NO_PICTURE  # what grows under the cursor
        self.leads_to = at.NOTHING  # the part to which the way is drawn


class Choices:
    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.spots: list[Spot] = []
        self.chosen = 0
        self._n = 0  # these three complete the captions
        self._who = b""
        self._icon = NO_PICTURE
        self._cursor = 0

    def offer(self, moves: list[int]) -> None:
        """Lay out the spots for the legal moves of the stage's position."""
        self._n, self._who, self._icon = 0, b"", NO_PICTURE
        self.chosen = 0
        self.spots = _OFFERS[self.stage.view.phase](self, moves)
        self._cursor = self.stage.scene.count

    def aim(self, chosen: int) -> None:
        stage, spot = self.stage, self.spots[chosen]
        self.chosen = chosen
        stage.scene.drop_from(self._cursor)
        caption = spot.caption
        if stage.cast[stage.seat].is_robot:
            caption = UNASKED.get(caption, caption)
        stage.say(caption, self._icon, self._n, self._who)
        if spot.picture:
            stage.magnify(spot.picture, spot.point, sprite("gumgum.offer"))
        else:
            stage.scene.add(sprite("gumgum.cursor"), spot.point[X], spot.point[Y], WHITE)
        if spot.leads_to:
            goal = stage.plan.part(spot.leads_to)
            stage.lay_way(spot.point, goal).advance(stage.scene, END)
            stage.ring(goal)

    def blink(self, is_bright: bool) -> None:
        self.stage.scene.tint(self._cursor, WHITE if is_bright else YELLOW)

    def _slider(self, moves: list[int]) -> "list[Spot]":
        return [Spot([move], plan.position(move), words("gumgum.slide")) for move in moves]

    def _pipe(self, _: list[int]) -> "list[Spot]":
        stage, view = self.stage, self.stage.view
        pipe, held = view.pipe, view.stack(stage.seat)
        self._n = stage.game.meter[len(held)]
        spots: list[Spot] = []
        for slot in stage.plan.slots(pipe)[view.step :]:
            gum, point = view.gums[slot], stage.plan.place(slot)
            if not obstacle(gum, held):
                caption = words("gumgum.take_lid") if gum == at.LID else words("gumgum.take_gum")
                spot = Spot(
                    [at.SKIP] * len(spots) + [at.TAKE], point, words("gumgum.take"), caption
                )
                spot.picture = pictures.gum(gum, LARGE)
                spots.append(spot)
            elif gum:
                stage.bar(point)
        part = stage.plan.end(pipe)
        point = stage.plan.part(part) if part else stage.plan.route(pipe)[-1]
        end = Spot([at.SKIP] * len(spots), point, words("gumgum.roll_on"), ON_TO[part])
        end.picture = pictures.symbol(part, LARGE) or sprite("gumgum.dead_end")
        return spots + [end]

    def _cross(self, moves: list[int]) -> "list[Spot]":
        stage, spots = self.stage, []
        for screw in moves:
            corner = stage.view.corner ^ 1 << screw
            part = stage.plan.machine[at.M_CROSS + corner]
            spot = Spot([screw], stage.plan.corner(corner), words("gumgum.go"), ON_TO[part])
            spot.picture, spot.leads_to = pictures.symbol(part, LARGE), part
            stage.scene.add(sprite("gumgum.cursor"), spot.point[X], spot.point[Y], SILVER)
            spots.append(spot)
        return _in_reading_order(spots)

    def _check(self, moves: list[int]) -> "list[Spot]":
        stage, spots = self.stage, []
        giver = stage.view.giver
        self._who = stage.cast[giver].name
        caption = words("gumgum.pick_one")
        x, y = below_panel(stage, giver)
        for colour, across in zip(moves, (-22, 22)):
            spot = Spot([colour], (x + across, y), words("gumgum.take"), caption)
            spot.picture = pictures.gum(colour, LARGE)
            stage.scene.add(sprite("gumgum.offer"), x + across, y, stage.cast[giver].colour)
            stage.add(pictures.gum(colour), spot.point)
            spots.append(spot)
        return spots

    def _lift(self, moves: list[int]) -> "list[Spot]":
        view = self.stage.view
        self._icon = pictures.symbol(view.sought_part)
        caption = (
            words("gumgum.find_it_again") if view.first_try != NOWHERE else words("gumgum.find_it")
        )
        return self._places(moves, words("gumgum.lift"), caption)

    def _vent(self, moves: list[int]) -> "list[Spot]":
        self._n = self.stage.view.lids_to_leave
        spots = self._places(moves, words("gumgum.remove"), words("gumgum.remove_lids"))
        for spot in spots:
            spot.picture = pictures.gum(at.LID, LARGE)
        return spots

    def _places(self, places: list[int], verb: int, caption: int) -> "list[Spot]":
        spots = [Spot([place], self.stage.plan.place(place), verb, caption) for place in places]
        return _in_reading_order(spots)


_OFFERS = {
    at.SLIDE: Choices._slider,
    at.TAKE_OR_SKIP: Choices._pipe,
    at.CROSS: Choices._cross,
    at.PICK_COLOUR: Choices._check,
    at.LIFT: Choices._lift,
    at.VENT: Choices._vent,
}


def _in_reading_order(spots: "list[Spot]") -> "list[Spot]":
    return sorted(spots, key=lambda spot: (spot.point[Y], spot.point[X]))
