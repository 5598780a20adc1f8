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

MAIN = "main.py"
STAGING = ".pocketgames-deploy"
JOURNAL = f"{STAGING}/journal-1"  # the number is the format: a main.py sees only its own
FOLDER_BLOCKS = 2  # littlefs keeps a folder's entries in a pair of blocks,
ENTRIES_A_PAIR = 16  # and takes another pair when they fill half of one
SPARE_BLOCKS = 4  # the journal, and room for the game to save
LONGEST_NAME = 255  # in bytes, between two slashes
INLINE_BYTES = 512  # a file this small may lie in its folder's blocks, and so free none


class NoRoom(UserError):
    """The new files do not fit beside what the board holds."""

    def __init__(self, message: str, missing: int, block_size: int) -> None:
        super().__init__(message)
        self._missing = missing
        self._block_size = block_size

    def is_cured_by(self, freed: Iterable[int | None]) -> bool:
        """Whether removing files of these sizes, or folders, is sure to be enough."""
        blocks = sum(
            FOLDER_BLOCKS if size is None else -(-size // self._block_size)
            for size in freed
            if size is None or size > INLINE_BYTES
        )
        return blocks >= self._missing


def parents(path: str) -> list[str]:
    return [str(parent) for parent in PurePosixPath(path).parents][:-1]


def can_write(path: str) -> bool:
    """Whether both littlefs and a line of the journal can hold this path."""
    return path.isprintable() and all(
        name not in ("", ".", "..") and len(name.encode()) <= LONGEST_NAME
        for name in path.split("/")
    )


def _staged(name: object) -> str:
    # These names must sort after the journal's. When the power goes in a move between folders,
    # littlefs can hide the entry that follows the moved one until something is next written.
    return f"{STAGING}/new-{name}"


def settle(connection: Connection) -> None:
    """Finish or discard whatever an earlier command left half done."""
    staged = connection.listing(STAGING)
    # main.py moves first. While it is still here nothing has moved, and the main.py in its place
    # may have been edited since it was backed up.
    if JOURNAL in staged and _staged(MAIN) not in staged:
        connection.evaluate("finish_deploy()")
        staged = connection.listing(STAGING)
    if staged or STAGING in connection.listing("", deep=False):
        # The journal goes before the files that it names, and a folder after what it holds.
        first = [JOURNAL] if staged.get(JOURNAL) is not None else []
        connection.remove([*first, *sorted({*staged} - {*first}, reverse=True), STAGING])


def commit(
    connection: Connection,
    present: Listing,
    write: dict[str, bytes],
    remove: Iterable[str] = (),
) -> None:
    """Write and remove these paths, all or none. `present` lists the folders concerned."""
    folders = sorted({folder for path in write for folder in parents(path)})
    for path in [*folders, *write]:
        if not can_write(path):
            raise UserError(f"The board cannot hold a file called {brief(path)}. Rename it.")
        if path in present and (present[path] is None) != (path in folders):
            raise _in_the_way(path)
    folders = [folder for folder in folders if folder not in present]
    _check_space(connection, write, len(folders))

    staged = {path: _staged(MAIN if path == MAIN else n) for n, path in enumerate(write)}
    moves = {path: f"rename\t/{source}\t/{path}" for path, source in staged.items()}
    # Once our main.py is in place it can do the rest, so that move comes first.
    steps = [moves.pop(MAIN)] if MAIN in moves else []
    # Folders wait for the commit too: a new, empty x/ would hide the old game's x.mpy.
    steps += [f"mkdir\t/{folder}" for folder in folders]
    steps += [*moves.values(), *(f"remove\t/{path}" for path in remove)]

    total = sum(map(len, write.values()))
    try:
        connection.evaluate(f"os.mkdir('/{STAGING}')")
        with console.progress("Copying", total) as bar:
            for path, content in write.items():
                connection.write(staged[path], content, bar.update, path if path in present else "")
        connection.write(f"{STAGING}/draft", "\n".join(steps).encode(), lambda _: None)
    except UserError:
        with suppress(UserError):
            settle(connection)  # give the space back, or the game could not save
        raise
    connection.rename(f"{STAGING}/draft", JOURNAL)
    failed = connection.evaluate("finish_deploy()")
    settle(connection)
    if failed:
        raise UserError(
            f"The board refused to change {failed[0].split()[-1]}, so only a part of the files is "
            "in place. Run the same command again; `pocketgames doctor` shows what is wrong."
        )


def shown(path: str) -> str:
    """A name from the board, fit to print."""
    return path if path.isprintable() else repr(path.encode(errors="surrogateescape"))[2:-1]


def _in_the_way(path: str) -> UserError:
    return UserError(
        f"/{path} on the board is not ours, and is in the way. Nothing was written. "
        "Rename it, with Thonny for instance, and try again."
    )


def _check_space(connection: Connection, write: dict[str, bytes], new_folders: int) -> None:
    block_size, free = connection.space()
    payload = block_size - 8  # on average, each block of a file points to two earlier ones
    needed = sum(-(-len(content) // payload) for content in write.values())
    needed += FOLDER_BLOCKS * (1 + new_folders + len(write) // ENTRIES_A_PAIR) + SPARE_BLOCKS
    if needed <= free:
        return
    sizes = {path: size for path, size in connection.listing("").items() if size}
    largest = sorted(sizes, key=lambda path: -sizes[path])[:3]
    raise NoRoom(
        f"The board's flash is too full: {needed * block_size // 1024} KB are needed and "
        f"{free * block_size // 1024} KB are free. Nothing was copied. Its largest files are "
        + ", ".join(f"/{shown(path)} ({sizes[path] // 1024} KB)" for path in largest)
        + ". Delete what you can spare, with Thonny or `mpremote rm`, and try again.",
        needed - free,
        block_size,
    )
