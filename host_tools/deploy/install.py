"""Brings a board's files to those of a build, and loses nothing that is someone else's."""

import re
from itertools import count

from host_tools.deploy import console, inventory, transaction
from host_tools.deploy.connection import Connection, Listing
from host_tools.deploy.inventory import digest
from host_tools.errors import UserError
from host_tools.paths import CRASH_LOG, DEVICE_PROGRAM

# No build starts without this file, so making room removes it first: half a game never runs.
KEYSTONE = f"{DEVICE_PROGRAM}/assets.bin"

# Making room spares the inventory, which tells the next deploy which files are ours, and all that
# a board without KEYSTONE needs to ask on its screen for a deploy.
SPARED = re.compile(
    r"main\.py|.*\.json|.*/firmware/__init__\.mpy"
    r"|.*/(shared_rules|firmware|firmware\.(boot|drivers|saves))\.pack"
    r"|.*/firmware/(start|crash|thumb|drivers/.*|saves/storage)\.mpy"  # release 1.0 had no packs
)
MAKE_ROOM = "The flash cannot hold both games. Remove the old one first? Saves stay."


def install(connection: Connection, files: dict[str, bytes], make_room: bool = False) -> None:
    """With `make_room`, outdated files of ours go first if the new ones do not fit beside them."""
    connection.identity.check()
    transaction.settle(connection)
    files = inventory.with_inventory(files)
    listed = inventory.parse(connection.read(inventory.PATH))
    present = connection.listing(DEVICE_PROGRAM)
    for path in transaction.in_the_way(present, [*files, CRASH_LOG]):
        move_aside(connection, path, present)
        present = connection.listing(DEVICE_PROGRAM)

    found = connection.digests([*files, *listed, *inventory.hiding(files)], present)
    # A file is ours if it is as we listed it. Any other is copied before it is changed.
    ours = {path for path in found if found[path] == listed.get(path) or path == inventory.PATH}
    write = {path: files[path] for path in sorted(files) if found.get(path) != digest(files[path])}
    remove = (ours | (found.keys() & inventory.hiding(files))) - files.keys()
    if not (write or remove):
        console.say(f"Nothing to copy: all {len(files)} files are up to date.")
        return
    changing = found.keys() & {*write, *remove}
    backups = {path: backup_name(path, present) for path in sorted(changing - ours)}
    copies = {backup: connection.read(path) or b"" for path, backup in backups.items()}
    try:
        transaction.commit(connection, present, write | copies, _emptied(remove, present, files))
    except transaction.NoRoom as error:
        outdated = _emptied({p for p in changing & ours if not SPARED.fullmatch(p)}, present, files)
        if not error.is_cured_by(outdated):
            raise
        if not (make_room or (console.can_ask() and console.agrees(MAKE_ROOM))):
            raise UserError(f"{error}\nOr add --make-room, to remove the old game first.") from None
        if KEYSTONE in backups:
            move_aside(connection, KEYSTONE, present)
        connection.remove({KEYSTONE} & ours)
        connection.remove(path for path in outdated if path != KEYSTONE)
        # What was spared is replaced first, so that the flash need not hold it twice at the end.
        later = {path for path in write if not SPARED.fullmatch(path)} | {KEYSTONE}
        install(connection, {path: files[path] for path in files.keys() - later})
        return install(connection, files)
    for path, backup in backups.items():
        console.say(f"/{path} was not as we wrote it, so it is kept as /{backup}.")
    console.say(f"Copied and verified {len(write)} of {len(files)} files. Removed {len(remove)}.")


def _emptied(remove: set[str], present: Listing, files: dict[str, bytes]) -> list[str]:
    """These files, and then each folder that nothing else needs, the deepest first."""
    folders = transaction.folders_of(remove)
    needed = transaction.folders_of({*files, *present} - {*remove, *folders})
    return [*sorted(remove), *(folder for folder in reversed(folders) if folder not in needed)]


def backup_name(path: str, present: Listing) -> str:
    """The first that is free of x.bak, x.bak2 and so on."""
    names = (f"{path}.bak{n if n > 1 else ''}" for n in count(1))
    return next(name for name in names if name not in present)


def move_aside(connection: Connection, path: str, present: Listing) -> None:
    connection.rename(path, backup := backup_name(path, present))
    console.say(f"/{path} is in the game's way, so it is kept as /{backup}.")
