"""The kettles with their quality check, and the cross switch, each at work where it stands."""

from firmware.gumgum import pictures
from firmware.gumgum.motions import Glide, Grow
from firmware.gumgum.panels import COLOURS, GROUND
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.plan import MACHINE_TOP, QUARTERS, X, within
from firmware.gumgum.stage import GUM_SIZE, LARGE_SIZE
from firmware.names import sprite, tune, words
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.plan import Point
    from firmware.gumgum.stage import Stage, Story

KETTLE_SIZES = (36, 64)
COVER_DROP = 8  # of the cover's centre below the large kettle's
WINDOW_REACH = 9
LENS_REACH = 16

GROWING_MS = 130
STIRRING_MS = 300
HANDING_MS = 280
SCREWING_MS = 250


def _quarter(kettle: "Point", quarter: int, reach: int) -> "Point":
    across, down = QUARTERS[quarter]
    return kettle[0] + across * reach & ~1, kettle[1] + COVER_DROP + down * reach


def enlarged_kettle(stage: "Stage", kettle: int) -> "tuple[int, Point]":
    """Its picture and its centre."""
    picture = sprite("gumgum.kettle_large.blue") if kettle else sprite("gumgum.kettle_large.green")
    x, y = within(stage.plan.part(at.GREEN_KETTLE + kettle), KETTLE_SIZES[1] + 8)
    return picture, (x, max(y, MACHINE_TOP + KETTLE_SIZES[1] // 2))


def open_kettle(stage: "Stage", centre: "Point", quarter: int, symbol: int) -> None:
    stage.reveal(pictures.symbol(symbol, LARGE), _quarter(centre, quarter, LENS_REACH))


def stirred(stage: "Stage", kettle: int, quarter: int, symbol: int) -> "Story":
    picture, centre = enlarged_kettle(stage, kettle)
    home = stage.plan.part(at.GREEN_KETTLE + kettle)
    stage.run(GROWING_MS, Grow(stage.scene.reserve(), picture, home, centre, KETTLE_SIZES))
    yield
    before = _quarter(centre, quarter - 1, WINDOW_REACH)
    window = stage.add(sprite("gumgum.window"), before)
    stage.speaker.play(tune("C4 50 G4 50 D4 50 A4 50 E4 50 B4 50"))
    stage.run(STIRRING_MS, Glide(window, before, _quarter(centre, quarter, WINDOW_REACH)))
    yield
    first = at.QUARTERS * kettle
    stage.view.kettles[first + stage.view.covers[kettle]] = at.UNSEEN
    stage.view.covers[kettle], stage.view.kettles[first + quarter] = quarter, symbol
    stage.board.show_kettle(kettle)
    open_kettle(stage, centre, quarter, symbol)
    if symbol >= at.CHECK:
        yield from stage.flush()
        stage.say(words("gumgum.checking"), pictures.symbol(symbol))
        yield from stage.dwell()


def below_panel(stage: "Stage", seat: int) -> "Point":
    """Where that player holds out a gum."""
    return within((stage.panels.centre(seat, GROUND)[X] & ~1, MACHINE_TOP + 22), 88)


def handed(stage: "Stage", giver: int, colour: int, is_stacked: int) -> "Story":
    panels, name = stage.panels, stage.cast[giver].name
    if not colour:
        stage.say(words("gumgum.has_neither"), who=name)
        stage.run(2 * HANDING_MS)
        yield
        return
    stage.say(words("gumgum.gives") if is_stacked else words("gumgum.gives_to_bag"), who=name)
    panels.restack(giver, [gum for gum in stage.view.stack(giver) if gum != colour])
    prop, held_out = stage.scene.reserve(), below_panel(stage, giver)
    start = panels.centre(giver, COLOURS + colour)
    stage.run(
        HANDING_MS, Grow(prop, pictures.gum(colour, LARGE), start, held_out, (GUM_SIZE, LARGE_SIZE))
    )
    stage.run(HANDING_MS)
    yield
    yield from stage.collect(colour, held_out, bool(is_stacked), prop)


def crossed(stage: "Stage", screw: int, corner: int, symbol: int) -> "Story":
    board = stage.board
    before = board.screw_at(screw)
    stage.view.corner = corner
    stage.speaker.play(tune("E4 30 - 30 E4 30 - 30 A4 40"))
    stage.run(SCREWING_MS, Glide(board.screws + screw, before, board.screw_at(screw)))
    yield
    board.show_cross()
    yield from stage.jump(stage.plan.beside(symbol))  # no secret: the choice showed the way
