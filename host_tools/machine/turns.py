"""Finds the choices of inlays with which a part is out of reach, or a turn need never stop.

Whatever could not be read is given the benefit of the doubt, so one slip is one fault.
"""

import itertools
from collections.abc import Iterator, Sequence

from host_tools.machine.model import FACE_NAMES, STARTERS, UNKNOWN, Fault, Machine, Pipe, places_of
from shared_rules.gumgum import layout
from shared_rules.gumgum.notation import SYMBOL_NAMES

KettleFaces = dict[int, tuple[int, ...]]
Build = Sequence[int]  # for each store, its face
# A moment of a turn: the part just reached, both covers, the cross switch's corner, and the
# side on which the switch that the pressure gauge names rests.
Moment = tuple[int, int, int, int, int]
# What is wrong, by which it is told from other faults, and the fault as it is reported.
Finding = tuple[object, Fault]


def faults(machine: Machine) -> list[Fault]:
    """Each fault once, with the first choice of inlays that brings it about."""
    if len(machine.stores) != layout.STORES:
        return []
    found = dict(_stray_slots(machine))
    builds = list(itertools.product(range(len(FACE_NAMES)), repeat=layout.STORES))
    asked = _hardest_maintenance(machine, builds)
    for green, blue in itertools.product(range(2), repeat=2):
        faces = {layout.GREEN_KETTLE: green, layout.BLUE_KETTLE: blue}
        kettles = {kettle: machine.kettles[kettle][face] for kettle, face in faces.items()}
        inlays = [f"{SYMBOL_NAMES[kettle]} inlay" for kettle, face in faces.items() if face]
        for kind, fault in itertools.chain(
            _unreached(machine, kettles, builds, inlays),
            _loops(machine, kettles, asked, inlays),
        ):
            found.setdefault(kind, fault)
    return list(found.values())


def _with(inlays: Sequence[str]) -> str:
    return f" (with {', '.join(inlays)})" if inlays else ""


def _at_parts(machine: Machine, text: str, *parts: int) -> Fault:
    return Fault(text, (SYMBOL_NAMES[parts[0]],), places_of(*(machine.parts[p] for p in parts)))


def _reached(machine: Machine, kettles: KettleFaces, build: Build | None) -> set[int]:
    """The parts and checks that a turn can come to. With no build, the stores are empty.

    The spinner is no help: an inspection leads nowhere.
    """

    def along(pipe: Pipe) -> list[int]:
        symbols = [slot.faces[build[slot.store]] for slot in pipe.slots] if build else []
        return [pipe.end if pipe.whole else UNKNOWN, *symbols]

    reached: set[int] = set()
    todo = [part for pipe in machine.pipes if pipe.sideways for part in along(pipe)]
    while todo:
        part = todo.pop()
        if part not in reached:
            reached.add(part)
            if part in STARTERS:
                todo += along(machine.pipes[layout.PART_PIPES + part])
            elif part == UNKNOWN:
                todo += [*machine.parts, layout.CHECK]
            todo += machine.cross if part == layout.CROSS_SWITCH else kettles.get(part, ())
    return reached


def _stray_slots(machine: Machine) -> Iterator[Finding]:
    if all(pipe.whole for pipe in machine.pipes):
        for slot in machine.slots:
            if not any(slot in pipe.slots for pipe in machine.pipes):
                text = f"{slot.name} can never be reached. Lead a pipe through it."
                yield slot, Fault(text, slot.key, places_of(slot))
        if not any(pipe.slots for pipe in machine.pipes if pipe.sideways):
            text = "no switch's pipe has a slot, so a game could stall. Lead one through a store."
            yield "switches", Fault(text, ("switches",))


def _unreached(
    machine: Machine, kettles: KettleFaces, builds: Sequence[Build], inlays: list[str]
) -> Iterator[Finding]:
    """If every slot is on a pipe and every part is reached, every slot is too."""
    doubtful = set(machine.parts) - _reached(machine, kettles, None)
    for build in builds if doubtful else ():
        for part in sorted(doubtful - _reached(machine, kettles, build)):
            doubtful.remove(part)
            faces = zip(machine.stores, build, strict=True)
            used = [f"{store} {FACE_NAMES[face]}" for store, face in faces if face]
            text = (
                f"the {SYMBOL_NAMES[part]} can never be reached{_with(used + inlays)}. "
                "Put its symbol where a turn can find it."
            )
            yield part, _at_parts(machine, text, part)


def _hardest_maintenance(machine: Machine, builds: Sequence[Build]) -> list[frozenset[int]]:
    """The sets of parts that maintenance may ask for. A smaller one has fewer ways out."""
    hidden = (frozenset(slot.faces[b[slot.store]] for slot in machine.slots) for b in builds)
    asked = {symbols - {layout.NOTHING, layout.SPINNER} for symbols in hidden}
    return sorted((s for s in asked if s and not any(t and t < s for t in asked)), key=sorted)


def _loops(
    machine: Machine, kettles: KettleFaces, asked: Sequence[frozenset[int]], inlays: list[str]
) -> Iterator[Finding]:
    """Look for moments from which a player can keep a turn going whatever the spinner shows.

    A stack is soon full, so an endless turn skips every gum, and hidden symbols matter only as
    what maintenance may ask for. A random sample that could never get out would not get out by
    always showing one number either, so the pressure gauge stands for it.
    """
    spinners: list[tuple[str, int | None, frozenset[int]]] = [("", None, frozenset())]
    spinners += [("pressure gauge", site, frozenset()) for site in range(layout.SWITCHES)]
    spinners += [("maintenance", None, parts) for parts in asked]

    for face, site, sought in spinners:
        sides = range(1 if site is None else 2)
        suspects = _suspects(machine, kettles, site, sought)
        moments = itertools.product(suspects, range(4), range(4), range(4), sides)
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
            parts = _loop(onward)
            text = (
                f"a turn could loop for ever{_with(setting + inlays)}: "
                f"{' -> '.join(SYMBOL_NAMES[part] for part in [*parts, parts[0]])}. "
                "Change a symbol or a pipe's end on that way."
            )
            yield frozenset(parts), _at_parts(machine, text, *parts)
            if not face:
                return  # every spinner has this loop


def _suspects(
    machine: Machine, kettles: KettleFaces, site: int | None, sought: frozenset[int]
) -> list[int]:
    """The parts that an endless turn might come back to for ever, to keep the search small.

    A kettle that is stirred for ever shows all its symbols, and so does the spinner.
    """
    gauged = () if site is None else machine.pipes[2 * site : 2 * site + 2]
    needs = {part: {machine.pipes[layout.PART_PIPES + part].end} for part in STARTERS}
    needs |= {kettle: set(symbols) for kettle, symbols in kettles.items()}
    if gauged or sought:
        needs[layout.SPINNER] = {*sought, *(pipe.end for pipe in gauged)}
    suspects = {*needs, layout.CROSS_SWITCH}
    while cleared := {part for part in suspects if not needs.get(part, set()) <= suspects}:
        suspects -= cleared
    return sorted(suspects)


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


def _loop(onward: dict[Moment, list[Moment]]) -> list[int]:
    """The parts on one endless way."""
    way = [min(onward)]
    while (step := next(m for m in onward[way[-1]] if m in onward)) not in way:
        way.append(step)
    return list(dict.fromkeys(moment[0] for moment in way[way.index(step) :]))
