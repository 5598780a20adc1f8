"""Changes many files on the board as one step, whenever the power goes.

New files are written to a staging folder and checked there. Then a journal of `os` calls is
renamed into place: that rename is the commit. firmware/main.py carries out a journal that it
finds at power-on, and every call in it may safely be made twice.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from host_tools.deploy import console
from host_tools.deploy.connection import Connection, Listing
from host_tools.errors import UserError, brief
from host_tools.uf2.blocks import SECTOR
from host_tools.uf2.room import PAIR, sectors_for

MAIN = "main.py"
STAGING = ".pocketgames-deploy"
JOURNAL = f"{STAGING}/journal-1"  # the number is the format: a main.py sees only its own
# These names must sort after the journal's. When the power goes in a move between folders,
# littlefs can hide the entry that follows the moved one until something is next written.
STAGED = f"{STAGING}/new-"

ENTRIES_A_PAIR = 16  # fill half a sector, and then their folder takes another pair
JOURNAL_SECTORS = 1
SAVING_SECTORS = 3  # must be free afterwards, for the game to save
LONGEST_NAME = 255  # in bytes, between two slashes
INLINE_BYTES = 512  # a file this small lies in its folder's sectors


class NoRoom(UserError):
    """The new files do not fit beside what the board holds."""

    def __init__(self, needed: int, free: int, everything: Listing) -> None:
        self._free = free
        sizes = sorted(((size, path) for path, size in everything.items() if size), reverse=True)
        largest = (f"{console.shown(path)} ({size // 1024} KB)" for size, path in sizes[:3])
        super().__init__(
            f"The board's flash is too full: {needed * SECTOR // 1024} KB are needed and "
            f"{free * SECTOR // 1024} KB are free. Nothing was copied. "
            f"Its largest files are {', '.join(largest)}. "
            "Delete what you can spare, with Thonny or `mpremote rm`, and try again."
        )

    def is_cured_by(
        self, present: Listing, commits: Iterable[tuple[Listing, dict[str, bytes]]]
    ) -> bool:
        """Whether each of these would find room, given what it starts from and what it writes."""
        room = self._free + _sectors_used(present) - PAIR  # any change may split a folder
        return all(_sectors_used(at) + _sectors_needed(at, write) <= room for at, write in commits)


def folders_of(paths: Iterable[str]) -> list[str]:
    """Each folder that these paths lie in, the outer ones first."""
    return sorted({str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]})


def can_write(path: str) -> bool:
    """Whether both littlefs and a line of the journal can hold this path."""
    return path.isprintable() and all(
        name not in ("", ".", "..") and len(name.encode()) <= LONGEST_NAME
        for name in path.split("/")
    )


def in_the_way(present: Listing, files: Iterable[str]) -> list[str]:
    """Files where these need a folder, and folders where they need a file."""
    is_folder = dict.fromkeys(folders_of(files), True) | dict.fromkeys(files, False)
    return [p for p in is_folder if p in present and (present[p] is None) != is_folder[p]]


def settle(connection: Connection) -> None:
    """Finish or discard whatever an earlier command left half done."""
    present = connection.listing(STAGING)
    # main.py moves first. While it is still here nothing has moved, and the main.py in its place
    # may have been edited since it was copied.
    if JOURNAL in present and STAGED + MAIN not in present:
        connection.evaluate("finish_deploy()")
        present = connection.listing(STAGING)
    # The journal goes before the files that it names, and a folder after what it holds.
    left = sorted((path for path in present if path.split("/")[0] == STAGING), reverse=True)
    connection.remove(sorted(left, key=lambda path: path != JOURNAL or present[path] is None))


def commit(
    connection: Connection, present: Listing, write: dict[str, bytes], remove: Iterable[str] = ()
) -> None:
    """Write and remove these paths, all or none. `present` lists the folders concerned."""
    for path in write:
        if not can_write(path):
            raise UserError(f"The board cannot hold a file called {brief(path)}. Rename it.")
    for path in in_the_way(present, write):
        raise UserError(f"/{path} on the board is in the way. Rename it, with Thonny for instance.")
    needed, free = _sectors_needed(present, write), connection.free_sectors()
    if needed > free:
        raise NoRoom(needed, free, connection.listing(""))

    staged = {path: STAGED + (MAIN if path == MAIN else str(n)) for n, path in enumerate(write)}
    moves = {path: f"rename\t/{source}\t/{path}" for path, source in staged.items()}
    # Once our main.py is in place it can do the rest, so that move comes first.
    steps = [moves.pop(MAIN)] if MAIN in moves else []
    # Folders wait for the commit too: a new, empty x/ would hide the old game's x.mpy.
    steps += [f"mkdir\t/{folder}" for folder in folders_of(write) if folder not in present]
    steps += [*moves.values(), *(f"remove\t/{path}" for path in remove)]
    try:
        connection.evaluate(f"os.mkdir('/{STAGING}')")
        with console.progress("Copying", sum(map(len, write.values()))) as bar:
            for path, content in write.items():
                connection.write(staged[path], content, path if path in present else "", bar.update)
        connection.write(f"{STAGING}/draft", "\n".join(steps).encode())
    except UserError:
        with suppress(UserError):
            settle(connection)  # give the space back, or the game could not save
        raise
    failed = connection.evaluate(f"os.rename('/{STAGING}/draft','/{JOURNAL}') or finish_deploy()")
    settle(connection)
    if failed:
        raise UserError(
            f"The board refused to change {failed[0].split()[-1]}, so only a part of the files is "
            "in place. Run the same command again; `pocketgames doctor` shows what is wrong."
        )


def after(present: Listing, write: dict[str, bytes], remove: Iterable[str]) -> Listing:
    """What such a commit leaves."""
    sizes = present | dict.fromkeys(folders_of(write)) | {p: len(write[p]) for p in write}
    return {path: sizes[path] for path in sizes.keys() - remove}


def _sectors_used(present: Listing) -> int:
    """Without the further pairs of large folders."""
    files = [size for size in present.values() if size and size > INLINE_BYTES]
    return PAIR * [*present.values()].count(None) + sum(map(sectors_for, files))


def _sectors_needed(present: Listing, write: dict[str, bytes]) -> int:
    files = sum(sectors_for(len(content)) for content in write.values())
    folders = len({STAGING, *folders_of(write)} - present.keys()) + len(write) // ENTRIES_A_PAIR
    replaced = sum((present.get(path) or 0) // SECTOR for path in write)
    return files + PAIR * folders + JOURNAL_SECTORS + max(0, SAVING_SECTORS - replaced)
