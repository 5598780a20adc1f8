"""Spares the board's heap and time by giving its code fewer names.

MicroPython keeps every name for good, and compares each one that it loads with all that it has.
So the modules share their private names. A .mpy file begins with a table of its names, and only
that table is changed.
"""

import ast
import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from types import CodeType

_POOL_FILLING = 1030  # so many names, with those of the title, overflow the last pool but one
_HEADER_SIZE = 4
_PUBLIC = re.compile(r"[a-zA-Z]\w*")
_PRIVATE = re.compile(r"_[a-zA-Z]\w+")


@functools.cache
class _Names:
    """Those of one module."""

    def __init__(self, source: str) -> None:
        tree = ast.parse(source)
        codes = list(_codes_in(compile(tree, "", "exec")))
        self.used = {name for code in codes for name in (code.co_name, *code.co_names)}  # no local
        self.parameters = {name for code in codes for name in code.co_varnames[: code.co_argcount]}
        self.classes, self.bases = set[str](), set[str]()
        self.spelt_out = set[str]()  # as a keyword, or as a string for `getattr`
        for node in ast.walk(tree):
            match node:
                case ast.keyword(arg=str(name)) | ast.Constant(value=str(name)):
                    self.spelt_out.add(name)
                case ast.ClassDef(name=name, bases=bases):
                    self.classes.add(name)
                    self.bases |= {ast.unparse(base).split(".")[-1] for base in bases}


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes_in(inner)


def short_names(sources: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """For each module, the names that can change, and what they become.

    A private name that only one module mentions becomes _0, _1 and so on, unless another module
    inherits from this one: the two would then use the same _0 of one object.
    """
    modules = {module: _Names(source) for module, source in sources.items()}
    mentions = Counter(name for its in modules.values() for name in its.used)
    spelt_out = {name for its in modules.values() for name in its.spelt_out}
    inherited = {base for its in modules.values() for base in its.bases - its.classes}
    changes: dict[str, dict[str, str]] = {module: {} for module in modules}
    for module, its in modules.items():
        if not its.classes & inherited:
            own = sorted(name for name in its.used - spelt_out if mentions[name] == 1)
            private = filter(_PRIVATE.fullmatch, own)
            changes[module] = {name: f"_{number}" for number, name in enumerate(private)}
    return changes


def early_names(sources: Mapping[str, str], game_id: str) -> str:
    """A module that only mentions names, the game's own first. See setup/launch.py."""

    def public_in(*folders: str) -> dict[str, None]:
        texts = [text for one in folders for name, text in sources.items() if name.startswith(one)]
        names = [name for its in map(_Names, texts) for name in sorted(its.used | its.parameters)]
        return dict.fromkeys(filter(_PUBLIC.fullmatch, names))

    known = public_in("firmware.drivers", "firmware.graphics", "firmware.app")
    folders = (game_id, "ui", "saves", "results", "album", "setup", "players", "menus", "")
    own = f"shared_rules.{game_id}"
    everything = public_in(own, *(f"firmware.{one}" for one in folders), "shared_rules")
    new = [name for name in everything if name not in known][:_POOL_FILLING]
    # In many small functions, none of which needs a large gap in the heap.
    return "".join(f"lambda _: _.{'.'.join(new[at : at + 20])}\n" for at in range(0, len(new), 20))


def renamed(mpy: bytes, changes: Mapping[str, str]) -> bytes:
    pieces, done = [], 0
    for name, start, end in table_of(mpy):
        if name in changes:
            short = changes[name].encode()
            pieces += [mpy[done:start], b"%c%s\0" % (2 * len(short), short)]
            done = end
    return b"".join(pieces) + mpy[done:]


def table_of(mpy: bytes) -> Iterator[tuple[str, int, int]]:
    """Each name that a .mpy file spells out, and where its entry starts and ends."""
    count, at = _number(mpy, _HEADER_SIZE)
    _, at = _number(mpy, at)
    for _ in range(count):
        start = at
        number, at = _number(mpy, at)
        length, is_well_known = divmod(number, 2)
        if not is_well_known:
            yield mpy[at : at + length].decode(), start, (at := at + length + 1)


def _number(mpy: bytes, at: int) -> tuple[int, int]:
    """A number of 7 bits a byte, and the place after it."""
    number = mpy[at] & 0x7F
    while mpy[at] & 0x80:
        at += 1
        number = number << 7 | mpy[at] & 0x7F
    return number, at + 1
