"""Brings a board's files to those of a build, and loses nothing that is someone else's."""

from dataclasses import dataclass
from itertools import count

from host_tools.deploy import inventory, transaction
from host_tools.deploy.connection import Connection
from host_tools.deploy.inventory import digest
from host_tools.deploy.transaction import parents
from host_tools.paths import DEVICE_PROGRAM

BOOT = "boot.py"


@dataclass(frozen=True)
class Outcome:
    copied: list[str]
    removed: list[str]
    backups: dict[str, str]  # someone else's file -> where it is now
    has_boot: bool  # someone's boot.py is still there, and runs before the game


def install(connection: Connection, files: dict[str, bytes], make_room: bool = False) -> Outcome:
    """With `make_room`, outdated files of ours go first, so a cut may leave no game that runs."""
    connection.identity.check()
    transaction.settle(connection)
    files = inventory.with_inventory(files)
    present = connection.listing("", deep=False) | connection.listing(DEVICE_PROGRAM)
    listed = inventory.parse(connection.read(inventory.PATH))

    # MicroPython prefers x.py to x.mpy, and skips main.py unless boot.py succeeds.
    modules = [path.removesuffix(".mpy") for path in files if path.endswith(".mpy")]
    obstacles = {f"{module}.py" for module in modules}
    if connection.boot_fault:
        obstacles.add(BOOT)
    concerned = sorted({*files, *listed, *obstacles})
    found = connection.digests([path for path in concerned if present.get(path) is not None])
    ours = {path for path in found if found[path] == listed.get(path) or path == inventory.PATH}

    write = {path: files[path] for path in sorted(files) if found.get(path) != digest(files[path])}
    remove = [path for path in found if path not in files and (path in ours or path in obstacles)]
    folders = _folders_to_remove(present, files, remove, modules)

    backups, copies = {}, {}
    for path in [*write, *remove]:
        if path in found and path not in ours:
            backups[path] = _backup_name(connection, present, path, found[path])
            if backups[path] not in present:
                copies[backups[path]] = connection.read(path) or b""
    if copies:  # a commit of their own, so that they are safe before main.py is replaced
        transaction.commit(connection, present, copies)
    # What stays tells the next deploy which files are ours, and how the board is wired.
    outdated = sorted(
        ours & {*write, *remove} - {transaction.MAIN, inventory.PATH, inventory.BOARD}
    )
    if make_room:
        connection.evaluate(f"[os.remove('/'+p) for p in {outdated!r}]")
    if write or remove or folders:
        try:
            transaction.commit(connection, present, write, [*remove, *folders])
        except transaction.NoRoom as error:
            if make_room or not outdated:
                raise
            raise transaction.NoRoom(
                f"{error}\nOr run `pocketgames deploy` with --make-room, which removes the old "
                "game first. Saves stay."
            ) from None
    return Outcome(list(write), remove, backups, BOOT in present and BOOT not in remove)


def _folders_to_remove(
    present: dict[str, int | None], files: dict[str, bytes], remove: list[str], modules: list[str]
) -> list[str]:
    """Those that the stale files leave empty, and any x/ that would hide x.mpy; deepest first."""
    hiding = {module for module in modules if module in present and present[module] is None}
    staying = {*files, *present} - {*remove}
    folders = []
    for folder in sorted({*hiding, *(p for path in remove for p in parents(path))}, reverse=True):
        if not any(path.startswith(f"{folder}/") for path in staying):
            staying.remove(folder)
            folders.append(folder)
        elif folder in hiding:
            raise transaction.in_the_way(folder)
    return folders


def _backup_name(
    connection: Connection, present: dict[str, int | None], path: str, content_digest: str
) -> str:
    """The first of x.bak, x.bak2, ... that is free, or that holds this very content already."""

    def suits(name: str) -> bool:
        if name not in present:
            return True
        return present[name] == present[path] and connection.digests([name])[name] == content_digest

    return next(filter(suits, (f"{path}.bak{n if n > 1 else ''}" for n in count(1))))
