"""GumGum's rows in the set-up, and the machines to choose from: a maker's own, and ours."""

from firmware.graphics.colours import INK, TAN, TEAL, WHITE
from firmware.names import screen, sprite, words
from firmware.ui import icons
from firmware.ui.entry import PREVIEW_SIZE, Choice, Option, SubmenuRow
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import machines, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Options

OWN = "own"
OWN_PATH = "/pocketgames/machine.bin"
SHUFFLED = "shuffled"  # as set-ups remember it. For the symbols, the rules are given "mixed".
REBUILT = "rebuilt"  # among the set-up's options: the machine whose frames the workshop filled
SHRINK = 5  # from the map to its miniature


def own_machine() -> "bytes | None":
    """The one that was deployed. A damaged one counts as none."""
    try:
        with open(OWN_PATH, "rb") as file:
            machine = file.read()
    except OSError:
        return None
    from shared_rules.gumgum.validation import is_machine  # slow to load, and seldom needed

    return machine if is_machine(machine) else None


def machine_named(name: str) -> bytes:
    return (own_machine() or machines.load("classic")) if name == OWN else machines.load(name)


def drop_misfits(options: "Options") -> None:
    """Empty each frame that was filled for another machine, or whose inlay cannot lie there."""
    from shared_rules.gumgum import inlays

    name = options.get("machine", "classic")
    is_same, machine = options.pop(REBUILT, name) == name, machine_named(name)
    for frame in inlays.STORES + inlays.KETTLES + (inlays.SLIDER,):
        wanted = inlays.chosen(options, frame) if is_same else 0
        options.pop(frame, None)
        for inlay in [inlays.PRINTED] + inlays.available(machine, options, frame) if wanted else ():
            if inlay == wanted:
                options[frame], options[REBUILT] = inlay, name


def miniature(machine: bytes) -> list[tuple[int, int, int, int, int]]:
    """Blocks of colour, each as x, y, width, height and colour."""
    blocks = [(0, 2, PREVIEW_SIZE, at.MAP_HEIGHT // SHRINK + 4, TEAL)]
    for pipe in range(at.PIPES):
        route = [value // SHRINK for value in tables.route(machine, pipe)]
        for i in range(0, len(route) - 2, 2):
            x, y, to_x, to_y = route[i : i + 4]
            width, height = abs(to_x - x) + 1, abs(to_y - y) + 1
            colour = machine[at.M_STYLES + pipe] % 16
            blocks.append((min(x, to_x), min(y, to_y) + 2, width, height, colour))
    for first, count, size, colour in (
        (at.M_SLOT_POINTS, at.SLOTS, 5, TAN),
        (at.M_SLOT_POINTS, at.SLOTS, 3, INK),
        (at.M_SITE_POINTS, at.SWITCHES, 3, WHITE),
    ):
        for i in range(first, first + 2 * count, 2):
            x, y = machine[i] // SHRINK - size // 2, machine[i + 1] // SHRINK - size // 2
            blocks.append((x, y + 2, size, size, colour))
    return blocks


def _machines() -> Option:
    choices = [
        Choice("starter", words("gumgum.starter"), 0, words("gumgum.about_starter")),
        Choice("express", words("gumgum.express"), 0, words("gumgum.about_express")),
        Choice("carousel", words("gumgum.carousel"), 0, words("gumgum.about_carousel")),
        Choice("classic", words("gumgum.classic"), 0, words("gumgum.about_classic")),
    ]
    if own_machine():
        choices.insert(0, Choice(OWN, words("gumgum.own"), 0, words("gumgum.about_own")))
    icon = sprite("gumgum.icon_pipes")
    return Option("machine", icon, words("gumgum.machine"), words("gumgum.about_machine"), choices)


def _row(name: str, icon: int, label: int, *choices: "tuple[Any, int, int, int]") -> Option:
    """Each choice is a value, its words, its picture and its sentence."""
    return Option(name, icon, label, choices[0][3], [Choice(*choice) for choice in choices])


def rows() -> "tuple[Option | SubmenuRow, ...]":
    shuffled = SHUFFLED, words("gumgum.shuffled"), icons.DICE
    lid = sprite("gumgum.gum.lid")
    return (
        _machines(),
        _row(
            "target",
            icons.FLAG,
            words("gumgum.length"),
            (30, words("gumgum.long"), 0, words("gumgum.about_long")),
            (20, words("gumgum.short"), 0, words("gumgum.about_short")),
        ),
        _row(
            "spinner",
            sprite("gumgum.symbol.spinner"),
            words("gumgum.spinner_face"),
            (
                "inspection",
                words("gumgum.inspection"),
                sprite("gumgum.symbol.red_yellow"),
                words("gumgum.rule_inspection"),
            ),
            (
                "maintenance",
                words("gumgum.maintenance"),
                icons.TEST,
                words("gumgum.rule_maintenance"),
            ),
            ("gauge", words("gumgum.gauge"), lid, words("gumgum.rule_gauge")),
            ("sample", words("gumgum.sample"), icons.DICE, words("gumgum.rule_sample")),
        ),
        _row(
            "conveyor",
            sprite("gumgum.symbol.conveyor"),
            words("gumgum.belt"),
            ("covered", words("gumgum.covered"), 0, words("gumgum.about_covered")),
            ("open", words("gumgum.open"), icons.EYE, words("gumgum.about_open")),
        ),
        _row(
            "inlays",
            sprite("gumgum.symbol.flame"),
            words("gumgum.symbols"),
            ("printed", words("gumgum.as_built"), 0, words("gumgum.about_symbols")),
            shuffled + (words("gumgum.about_shuffled_symbols"),),
        ),
        _row(
            "switches",
            sprite("gumgum.number.one"),
            words("gumgum.switches"),
            ("printed", words("gumgum.as_built"), 0, words("gumgum.about_switches")),
            shuffled + (words("gumgum.about_shuffled_switches"),),
        ),
        SubmenuRow(
            screen("gumgum.workshop"),
            icons.TEST,
            words("gumgum.rebuild"),
            words("gumgum.about_rebuild"),
        ),
        _row(
            "meter",
            lid,
            words("gumgum.meter"),
            ("fast", words("gumgum.fast"), 0, words("gumgum.about_fast")),
            ("slow", words("gumgum.slow"), 0, words("gumgum.about_slow")),
        ),
    )
