"""Puts up the props of a machine and of the players' panels."""

import micropython

from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, SIZE, TOP
from firmware.graphics.colours import BACKDROP, BROWN, INK, TEAL, WHITE
from firmware.gumgum import pictures, plan
from firmware.gumgum.board import NO_PIPE, STARTERS, Board
from firmware.gumgum.panels import Panels
from firmware.gumgum.plan import MACHINE_BOTTOM, MACHINE_TOP, PANELS_HEIGHT, Plan
from firmware.names import sprite
from firmware.ui.scene import FIELDS, KIND, NO_PICTURE, PAGE, PAGE_BITS, SIGN
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.names import Object
    from firmware.ui.cast import Character
    from firmware.ui.scene import Scene
    from shared_rules.gumgum.board import Board as View

KETTLE_WINDOW = 4  # below a kettle's centre
PLATE = 60
ORNAMENTS = 4
ORNAMENT_REACH = 12  # from its centre
# By the number of slots: a tray that runs across, and one that runs down.
TRAYS = {
    3: (sprite("gumgum.tray_three_across"), sprite("gumgum.tray_three_down")),
    4: (sprite("gumgum.tray_four_across"), sprite("gumgum.tray_four_down")),
}

MIDDLE_Y = PANELS_HEIGHT // 2
ROW_HEIGHT = 13
# By the number of players: where a panel's stack begins, its gums' pitch, and how many make a row.
LAYOUTS = {1: (64, 28, 6), 2: (52, 22, 3), 3: (37, 14, 3), 4: (17, 14, 3)}


def board_of(scene: "Scene", machine: bytes, view: "View") -> Board:
    """From the back to the front."""
    board = Board(scene, Plan(machine), view)
    height = MACHINE_BOTTOM - MACHINE_TOP
    scene.add_block(0, MACHINE_TOP, SIZE, height, TEAL)
    for y in range(MACHINE_TOP + PLATE, MACHINE_BOTTOM, PLATE):
        scene.add_block(0, y - 1, SIZE, 1, BACKDROP)
    for x in range(PLATE, SIZE, PLATE):
        scene.add_block(x - 1, MACHINE_TOP, 1, height, BACKDROP)
        for y in range(MACHINE_TOP + PLATE, MACHINE_BOTTOM, PLATE):
            scene.add(sprite("gumgum.rivets"), x, y, BACKDROP)
    first = scene.count
    _pipes(board)
    _stations(board)
    ornaments = 0
    for y in range(MACHINE_TOP + 16, MACHINE_BOTTOM - 12, 18):
        for x in range(16, SIZE - 12, 16):
            if _is_free(scene.pages, first, scene.count, x, y):
                scene.add(sprite("gumgum.ornament") + ornaments % ORNAMENTS, x, y, BACKDROP)
                ornaments += 1
                break  # one a row keeps them apart

    scene.add_block(0, PANELS_HEIGHT, SIZE, MACHINE_TOP - PANELS_HEIGHT, BACKDROP)
    scene.add(sprite("gumgum.bag"), *plan.BAG)
    for position in range(at.SWITCHES):
        scene.add(sprite("gumgum.slider.hidden"), *plan.position(position))
    board.handle = scene.add(sprite("gumgum.handle"), *plan.position(view.slider))
    return board


@micropython.viper
def _is_free(pages: Object, first: int, count: int, x: int, y: int) -> bool:
    """Whether an ornament there would keep clear of every prop from `first` on."""
    for prop in range(first, count):
        fields = ptr16(pages[prop >> PAGE_BITS])
        at = (prop & PAGE - 1) * FIELDS
        if (
            fields[at + KIND]
            and fields[at + BOTTOM] > y - ORNAMENT_REACH
            and fields[at + RIGHT] > x - ORNAMENT_REACH
            and (fields[at + TOP] ^ SIGN) - SIGN < y + ORNAMENT_REACH
            and (fields[at + LEFT] ^ SIGN) - SIGN < x + ORNAMENT_REACH
        ):
            return False
    return True


def _pipes(board: Board) -> None:
    """With the stores' trays under them, and the slots and the switches over them."""
    scene, places = board.scene, board.plan
    for store in range(at.STORES):
        slots = places.store(store)
        (x, y), (to_x, to_y) = places.place(slots[0]), places.place(slots[-1])
        scene.add(TRAYS[len(slots)][x == to_x], (x + to_x) // 2, (y + to_y) // 2)
    longest = 0
    for pipe in range(at.PIPES):
        route = places.route(pipe)
        longest = max(longest, len(route) - 1)
        first = scene.reserve(2 * (len(route) - 1))
        for i in range(len(route) - 1):
            board.lay(pipe, route, i, first)
    # The lit pipe is laid once more, over the others and on a glow.
    board.glow = scene.reserve(longest)
    board.halos = scene.reserve(at.RUN - 1)
    board.lit_pipe = scene.reserve(2 * longest)

    board.slots = scene.count
    for slot in range(at.SLOTS):
        x, y = places.place(slot)
        scene.add(NO_PICTURE, x, y, BROWN)
        scene.add(NO_PICTURE, x, y)
        board.show_slot(slot)
    board.switches = scene.count
    for site in range(at.SWITCHES):
        scene.add(sprite("gumgum.switch"), *places.site(site))
        scene.reserve()
    board.show_switches(NO_PIPE)


def _stations(board: Board) -> None:
    scene, part = board.scene, board.plan.part
    board.starters = scene.count
    for symbol, picture in zip((at.GEAR, at.PISTON, at.FLAME), STARTERS):
        scene.add(picture, *part(symbol))
    scene.add(sprite("gumgum.spinner"), *part(at.SPINNER))
    scene.add(sprite("gumgum.kettle.green"), *part(at.GREEN_KETTLE))
    scene.add(sprite("gumgum.kettle.blue"), *part(at.BLUE_KETTLE))
    board.windows = scene.count
    for kettle in range(at.KETTLE_COUNT):
        x, y = part(at.GREEN_KETTLE + kettle)
        scene.add(NO_PICTURE, x, y + KETTLE_WINDOW)
        board.show_kettle(kettle)

    scene.add(sprite("gumgum.cross"), *part(at.CROSS_SWITCH))
    board.corner = scene.reserve()
    for corner in range(at.CORNERS):
        symbol = board.plan.machine[at.M_CROSS + corner]
        scene.add(pictures.symbol(symbol), *board.plan.corner(corner))
    board.screws = scene.reserve(2)
    board.show_cross()

    x, y = part(at.CONVEYOR)
    if not board.is_covered:
        scene.add(sprite("gumgum.tunnel"), x, y - 4)
    board.belt = scene.add(sprite("gumgum.belt"), x, y + 9)
    scene.reserve(at.BELT)
    board.show_belt()
    if board.is_covered:
        scene.add(sprite("gumgum.cover"), x, y - 5)


def panels_of(scene: "Scene", cast: "list[Character]", view: "View") -> Panels:
    panels = Panels(scene, cast, view)
    width = SIZE // len(cast)
    indent, pitch, columns = LAYOUTS[len(cast)]
    top = MIDDLE_Y - (at.COLOURS // columns - 1) * ROW_HEIGHT // 2
    for seat, character in enumerate(cast):
        x = seat * width
        scene.add_block(x, 0, width, PANELS_HEIGHT, BACKDROP)
        scene.add_block(x + 1, 1, indent - 1, PANELS_HEIGHT - 2, BACKDROP)
        scene.add_block(x + indent, 1, width - indent - 1, PANELS_HEIGHT - 2, INK)
        if indent < 32:  # the figure stands on its score
            scene.add(character.small_figure, x + 9, 7)
            scene.add_number(0, x + 9, 20, WHITE)
        else:
            scene.add(character.figure, x + (indent // 4 + 1 & ~1), MIDDLE_Y)
            scene.add_number(0, x + indent * 3 // 4 + 1, MIDDLE_Y, WHITE)
        for i in range(at.COLOURS):
            across = indent + pitch * (i % columns) + pitch // 2
            scene.add(NO_PICTURE, x + (across & ~1), top + ROW_HEIGHT * (i // columns))
        panels.show(seat)
    return panels
