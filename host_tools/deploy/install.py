"""Brings a board's files to those of a build, and loses nothing that is someone else's."""

from dataclasses import dataclass
from itertools import count

from host_tools.deploy import inventory, transaction
from host_tools.deploy.connection import Connection
from host_tools.deploy.inventory import digest
from host_tools.deploy.transaction import parents
from host_tools.errors import UserError
from host_tools.paths import DEVICE_PROGRAM

BOOT = "boot.py"
MAIN_LOOP = f"{DEVICE_PROGRAM}/firmware/app.mpy"

# Making room spares these. The inventory tells the next deploy which files are ours, and the
# others are all that a board without MAIN_LOOP needs to ask on its screen for a deploy.
SPARED = (
    transaction.MAIN,
    inventory.PATH,
    inventory.BOARD,
    *(
        f"{DEVICE_PROGRAM}/firmware/{name}"
        for name in ("start.", "crash.", "thumb.", "drivers/", "saves/storage.")
    ),
)


@dataclass(frozen=True)
class Outcome:
    copied: list[str]
    removed: list[str]
    backups: dict[str, str]  # someone else's file -> where it is now
    has_boot: bool  # someone's boot.py is still there, and runs before the game


def install(connection: Connection, files: dict[str, bytes], make_room: bool = False) -> Outcome:
    """With `make_room`, outdated files of ours go first if the new ones do not fit beside them."""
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
    if write or remove or folders:
        try:
            transaction.commit(connection, present, write, [*remove, *folders])
        except transaction.NoRoom as error:
            outdated = sorted(p for p in ours & {*write, *remove} if not p.startswith(SPARED))
            if not error.is_cured_by(present[path] or 0 for path in outdated):
                raise
            if not make_room:
                raise UserError(
                    f"{error}\nOr run `pocketgames deploy` with --make-room, which removes the old "
                    "game first. Saves stay."
                ) from None
            # Changed or not, the main loop goes first, so that half a game never starts.
            if MAIN_LOOP in found and MAIN_LOOP in files:
                outdated = [MAIN_LOOP, *(path for path in outdated if path != MAIN_LOOP)]
                write[MAIN_LOOP] = files[MAIN_LOOP]
            connection.evaluate(f"[os.remove('/'+p) for p in {outdated!r}]")
            transaction.commit(connection, present, write, [*remove, *folders])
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
