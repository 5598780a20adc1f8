"""Brings a board's files to those of a build, and loses nothing that is someone else's."""

from collections.abc import Callable
from dataclasses import dataclass

from host_tools.deploy import inventory, transaction
from host_tools.deploy.aside import backup_names, move_aside
from host_tools.deploy.connection import Connection, Listing
from host_tools.deploy.inventory import digest
from host_tools.deploy.transaction import parents
from host_tools.errors import UserError
from host_tools.paths import DEVICE_PROGRAM, DEVICE_SAVES

# No build starts without this file, so making room removes it first: half a game never runs.
KEYSTONE = f"{DEVICE_PROGRAM}/assets.bin"

# Making room spares these. The inventory tells the next deploy which files are ours, and the
# others are all that a board without KEYSTONE needs to ask on its screen for a deploy.
_IN_PACKS = ("/__init__.mpy", ".pack", ".drivers.pack", ".saves.pack")
_IN_RELEASE_1 = ("/start.", "/crash.", "/thumb.", "/drivers/", "/saves/storage.")
SPARED = (
    transaction.MAIN,
    inventory.PATH,
    inventory.BOARD,
    *(f"{DEVICE_PROGRAM}/firmware{name}" for name in (*_IN_PACKS, *_IN_RELEASE_1)),
)


class NeedsRoom(UserError):
    """The new game would fit if the old one went first."""


@dataclass(frozen=True)
class Outcome:
    copied: list[str]
    removed: list[str]
    backups: dict[str, str]  # someone else's file -> where it is now


def install(
    connection: Connection,
    files: dict[str, bytes],
    make_room: bool = False,
    on_backup: Callable[[str, str], None] = lambda path, backup: None,
) -> Outcome:
    """With `make_room`, outdated files of ours go first if the new ones do not fit beside them."""
    connection.identity.check()
    transaction.settle(connection)
    files = inventory.with_inventory(files)
    listed = inventory.parse(connection.read(inventory.PATH))
    present, backups = _survey(connection), {}
    if blocked := _of_the_wrong_kind(present, files):
        for path in blocked:
            backups[path] = move_aside(connection, path, present)
            on_backup(path, backups[path])
        present = _survey(connection)

    # MicroPython prefers x.py to x.mpy.
    obstacles = {path.removesuffix(".mpy") + ".py" for path in files if path.endswith(".mpy")}
    concerned = sorted({*files, *listed, *obstacles})
    found = connection.digests([path for path in concerned if present.get(path) is not None])
    ours = {path for path in found if found[path] == listed.get(path) or path == inventory.PATH}

    write = {path: files[path] for path in sorted(files) if found.get(path) != digest(files[path])}
    remove = [path for path in found if path not in files and (path in ours or path in obstacles)]

    theirs = [path for path in [*write, *remove] if path in found and path not in ours]
    for path, backup in _back_up(connection, present, {p: found[p] for p in theirs}).items():
        backups[path] = backup
        on_backup(path, backup)
    if write or remove:
        try:
            transaction.commit(connection, present, write, _with_folders(present, files, remove))
        except transaction.NoRoom as error:
            outdated = sorted(p for p in ours & {*write, *remove} if not p.startswith(SPARED))
            if not error.is_cured_by(present[p] for p in _with_folders(present, files, outdated)):
                raise
            if not make_room:
                raise NeedsRoom(
                    f"{error}\nOr run `pocketgames deploy` with --make-room, which removes the old "
                    "game first. Saves stay."
                ) from None
            if KEYSTONE in found and KEYSTONE in files:
                outdated = [KEYSTONE, *(path for path in outdated if path != KEYSTONE)]
                write[KEYSTONE] = files[KEYSTONE]
            connection.remove(_with_folders(present, files, outdated))
            present = _survey(connection)
            left = _with_folders(present, files, [path for path in remove if path in present])
            transaction.commit(connection, present, write, left)
    return Outcome(list(write), remove, backups)


def _survey(connection: Connection) -> Listing:
    return connection.listing("", deep=False) | connection.listing(DEVICE_PROGRAM)


def _of_the_wrong_kind(present: Listing, files: dict[str, bytes]) -> list[str]:
    """Files where the games need a folder, and folders where they need a file."""
    folders = {DEVICE_SAVES, *(folder for path in files for folder in parents(path))}
    return [
        path
        for path in sorted({*folders, *files})
        if path in present and (present[path] is None) != (path in folders)
    ]


def _with_folders(present: Listing, files: dict[str, bytes], remove: list[str]) -> list[str]:
    """These files, and then each folder that nothing else needs, the deepest first."""
    staying = {*files, *present} - {*remove}
    folders = []
    for folder in sorted({folder for path in remove for folder in parents(path)}, reverse=True):
        if not any(path.startswith(f"{folder}/") for path in staying):
            staying.remove(folder)
            folders.append(folder)
    return [*remove, *folders]


def _back_up(connection: Connection, present: Listing, digests: dict[str, str]) -> dict[str, str]:
    """Copy these files, in a commit of their own, to be safe before they are replaced."""

    def suits(path: str, name: str) -> bool:
        """Whether the name is free, or holds this very content already."""
        if name not in present:
            return True
        return present[name] == present[path] and connection.digests([name])[name] == digests[path]

    names = {p: next(name for name in backup_names(p) if suits(p, name)) for p in digests}
    copies = {name: connection.read(p) or b"" for p, name in names.items() if name not in present}
    if copies:
        transaction.commit(connection, present, copies)
    return names
