"""G3: which inlay fits which frame, and what it hides. For the set-up and the workshop.

An inlay's number is 10 times that of the frame that it was made for, plus 1 or 2. The stores count
from 1, and so do the kettles, so the number means something only together with a frame.
"""

from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Options
    from shared_rules.generator import Generator

# The frames, by the names of their options.
STORES = ("store1", "store2", "store3", "store4", "store5", "store6")
KETTLES = ("green_kettle", "blue_kettle")
SLIDER = "slider"

PRINTED = "printed"  # in place of an inlay


def _kind(frame: str) -> tuple[str, ...]:
    return STORES if frame in STORES else KETTLES if frame in KETTLES else (SLIDER,)


def _own(frame: str, face: int) -> int:
    return 10 * (_kind(frame).index(frame) + 1) + face


def slots_of(machine: bytes, store: int) -> list[int]:
    return [slot for slot in range(at.SLOTS) if machine[at.M_STORE_OF + slot] == store]


def hidden_by(machine: bytes, frame: str, inlay: "Any") -> bytes:
    """The symbols or numbers of an inlay that fits the frame, or of its PRINTED face."""
    index, face = divmod((_own(frame, 0) if inlay == PRINTED else inlay) - 10, 10)
    if frame in STORES:
        start = at.M_SYMBOLS + face * at.SLOTS
        return bytes([machine[start + slot] for slot in slots_of(machine, index)])
    if frame in KETTLES:
        start = at.M_KETTLES + at.QUARTERS * (at.KETTLE_COUNT * face + index)
        return machine[start : start + at.QUARTERS]
    start = at.M_NUMBERS + face * at.SWITCHES
    return machine[start : start + at.SWITCHES]


def fitting(machine: bytes, frame: str) -> list[int]:
    """Every inlay of the frame's shape."""
    size = len(hidden_by(machine, frame, PRINTED))
    alike = [other for other in _kind(frame) if len(hidden_by(machine, other, PRINTED)) == size]
    return [_own(other, face) for other in alike for face in range(1, _faces(frame))]


def _faces(frame: str) -> int:
    return at.KETTLE_FACES if frame in KETTLES else at.FACES


def chosen(options: "Options", frame: str) -> "Any":
    """The inlay or PRINTED that the players have named for a frame, or else 0."""
    value = options.get(frame, 0)
    return _own(frame, value) if value in (1, 2) else value


def available(machine: bytes, options: "Options", frame: str) -> list[int]:
    """The inlays that fit the frame and lie in no other."""
    taken = [chosen(options, other) for other in _kind(frame) if other != frame]
    return [inlay for inlay in fitting(machine, frame) if inlay not in taken]


def lay(machine: bytes, placed: "Options", frame: str, generator: "Generator") -> bytes:
    """Settle what lies in a frame, note that in `placed`, and give what it hides.

    `placed` begins as a copy of the options. Raises ValueError for an inlay that cannot lie there.
    """
    inlay = chosen(placed, frame)
    free: list[Any] = [PRINTED]
    if inlay or placed["inlays"] != PRINTED:
        free += available(machine, placed, frame)
    if placed["inlays"] == "shuffled":  # among its own faces, and records count on this lot
        by_lot = _own(frame, generator.below(_faces(frame)))
        inlay = inlay or (by_lot if by_lot in free else PRINTED)
    elif not inlay:
        inlay = free[generator.below(len(free))] if placed["inlays"] == "mixed" else PRINTED
    if inlay not in free:
        raise ValueError("the inlay of %s does not fit it, or lies in another frame too" % frame)
    placed[frame] = inlay
    return hidden_by(machine, frame, inlay)
