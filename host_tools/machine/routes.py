"""Refuses a machine on which, with some choice of inlays, the game would not work."""

import itertools
from collections.abc import Iterator, Sequence

from host_tools.errors import UserError
from host_tools.machine.model import Machine
from shared_rules.gumgum import layout
from shared_rules.gumgum.notation import SYMBOL_NAMES

KettleFaces = dict[int, tuple[int, ...]]
# A moment of a turn: the part just reached, both covers, the cross switch's corner, and the
# side on which the switch that the pressure gauge names rests.
Moment = tuple[int, int, int, int, int]

FACE_NAMES = ("printed", "inlay 1", "inlay 2")
STARTERS = (layout.GEAR, layout.PISTON, layout.FLAME)


def check(machine: Machine) -> None:
    for index, slot in enumerate(machine.slots):
        if not any(index in pipe.slots for pipe in machine.pipes):
            raise UserError(f"slot {slot.name} can never be reached. Lead a pipe through it.")
    builds = list(itertools.product(range(3), repeat=layout.STORES))
    for green, blue in itertools.product(range(2), repeat=2):
        faces = {layout.GREEN_KETTLE: green, layout.BLUE_KETTLE: blue}
        kettles = {kettle: machine.kettles[kettle][face] for kettle, face in faces.items()}
        inlays = [f"{SYMBOL_NAMES[kettle]} inlay" for kettle, face in faces.items() if face]
        _check_reach(machine, kettles, builds, inlays)
        if layout.CONVEYOR not in _reached(machine, kettles, [layout.NOTHING] * layout.SLOTS):
            raise UserError(
                f"the game could stall{_with(inlays)}: the conveyor cannot be reached once "
                "every store is empty. Lead a pipe to it."
            )
        _check_loops(machine, kettles, builds, inlays)


def _with(inlays: Sequence[str]) -> str:
    return f" (with {', '.join(inlays)})" if inlays else ""


def _symbols(machine: Machine, build: Sequence[int]) -> list[int]:
    return [slot.faces[build[slot.store]] for slot in machine.slots]


def _reached(machine: Machine, kettles: KettleFaces, symbols: Sequence[int]) -> set[int]:
    """The parts that a turn can come to. The spinner is no help: an inspection leads nowhere."""

    def along(pipe: int) -> list[int]:
        return [machine.pipes[pipe].end, *(symbols[slot] for slot in machine.pipes[pipe].slots)]

    reached: set[int] = set()
    todo = [part for pipe in range(2 * layout.SWITCHES) for part in along(pipe)]
    while todo:
        part = todo.pop()
        if part not in reached:
            reached.add(part)
            if part in STARTERS:
                todo += along(layout.PART_PIPES + part)
            todo += machine.cross if part == layout.CROSS_SWITCH else kettles.get(part, ())
    return reached


def _check_reach(
    machine: Machine, kettles: KettleFaces, builds: Sequence[Sequence[int]], inlays: list[str]
) -> None:
    """Every slot is on a pipe, so once every part is reached, every slot is too."""
    parts = set(machine.parts)
    if parts <= _reached(machine, kettles, [layout.NOTHING] * layout.SLOTS):
        return  # whatever hides in the stores
    stores = list(dict.fromkeys(slot.name.split()[0] for slot in machine.slots))
    for build in builds:
        for part in sorted(parts - _reached(machine, kettles, _symbols(machine, build))):
            used = [f"{s} {FACE_NAMES[f]}" for s, f in zip(stores, build, strict=True) if f]
            raise UserError(
                f"the {SYMBOL_NAMES[part]} can never be reached{_with(used + inlays)}. "
                "Put its symbol where a turn can find it."
            )


def _check_loops(
    machine: Machine, kettles: KettleFaces, builds: Sequence[Sequence[int]], inlays: list[str]
) -> None:
    """Look for moments from which a player can keep a turn going whatever the spinner shows.

    A stack is soon full, so an endless turn skips every gum, and hidden symbols matter only as
    what maintenance may ask for. A random sample that could never get out would not get out by
    always showing one number either, so the pressure gauge stands for it.
    """
    asked = {
        frozenset(_symbols(machine, build)) - {layout.NOTHING, layout.SPINNER} for build in builds
    }
    fewest = [parts for parts in asked if parts and not any(p and p < parts for p in asked)]
    spinners: list[tuple[str, int | None, frozenset[int]]] = [("", None, frozenset())]
    spinners += [("pressure gauge", site, frozenset()) for site in range(layout.SWITCHES)]
    spinners += [("maintenance", None, parts) for parts in sorted(fewest, key=sorted)]

    for face, site, sought in spinners:
        sides = range(1 if site is None else 2)
        moments = itertools.product(machine.parts, range(4), range(4), range(4), sides)
        onward = {now: list(_onward(machine, kettles, site, sought, now)) for now in moments}
        # Drop the moments from which the turn must end, until only endless ones are left.
        while ending := [
            now
            for now, later in onward.items()
            if not later
            or not (all if now[0] == layout.SPINNER else any)(m in onward for m in later)
        ]:
            for now in ending:
                del onward[now]
        if onward:
            setting = [f"the {face} spinner"] if face else []
            if site is not None:
                setting.append(f"switch {site + 1}")
            raise UserError(
                f"a turn could loop for ever{_with(setting + inlays)}: {_loop(onward)}. "
                "Change a symbol or a pipe's end on that way."
            )


def _onward(
    machine: Machine, kettles: KettleFaces, site: int | None, sought: frozenset[int], now: Moment
) -> Iterator[Moment]:
    part, green, blue, corner, side = now
    if part in STARTERS:
        yield machine.pipes[layout.PART_PIPES + part].end, green, blue, corner, side
    elif part == layout.GREEN_KETTLE:
        yield kettles[part][(green + 1) % 4], (green + 1) % 4, blue, corner, side
    elif part == layout.BLUE_KETTLE:
        yield kettles[part][(blue + 1) % 4], green, (blue + 1) % 4, corner, side
    elif part == layout.CROSS_SWITCH:
        for moved in (corner ^ 1, corner ^ 2):
            yield machine.cross[moved], green, blue, moved, side
    elif part == layout.SPINNER:
        if site is not None:
            yield machine.pipes[2 * site + 1 - side].end, green, blue, corner, 1 - side
        for found in sorted(sought):
            yield found, green, blue, corner, side


def _loop(onward: dict[Moment, list[Moment]]) -> str:
    """The parts on one endless way."""
    way = [min(onward)]
    while (step := next(m for m in onward[way[-1]] if m in onward)) not in way:
        way.append(step)
    names = list(dict.fromkeys(SYMBOL_NAMES[moment[0]] for moment in way[way.index(step) :]))
    return " -> ".join([*names, names[0]])
