"""Brings a board's files to those of a build, and loses nothing that is someone else's."""

import re
from itertools import count
from typing import NamedTuple

from host_tools.deploy import console, inventory, transaction
from host_tools.deploy.connection import Connection, Listing
from host_tools.deploy.inventory import digest
from host_tools.deploy.transaction import NoRoom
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


class _Plan(NamedTuple):
    present: Listing
    write: dict[str, bytes]
    remove: set[str]
    backups: dict[str, str]  # a name for each of those files that is not as we wrote it


def install(connection: Connection, files: dict[str, bytes], make_room: bool = False) -> None:
    """With `make_room`, outdated files of ours go first if the new ones do not fit beside them."""
    connection.identity.check()
    transaction.settle(connection)
    files = inventory.with_inventory(files)
    present, write, remove, backups = plan = _survey(connection, files)
    if not (write or remove):
        console.say(f"Nothing to copy: all {len(files)} files are up to date.")
        return
    copies = _copies(connection, backups)
    try:
        transaction.commit(connection, present, write | copies, _emptied(remove, present, files))
    except NoRoom as error:
        _install_in_steps(connection, files, plan, error, make_room)
    for path, backup in backups.items():
        console.say(f"/{path} was not as we wrote it, so it is kept as /{backup}.")
    console.say(f"Copied and verified {len(write)} of {len(files)} files. Removed {len(remove)}.")


def _survey(connection: Connection, files: dict[str, bytes]) -> _Plan:
    listed = inventory.parse(connection.read(inventory.PATH))
    present = connection.listing(DEVICE_PROGRAM)
    for path in transaction.in_the_way(present, [*files, CRASH_LOG]):
        connection.rename(path, backup := backup_name(path, present))
        console.say(f"/{path} is in the game's way, so it is kept as /{backup}.")
        present = connection.listing(DEVICE_PROGRAM)
    found = connection.digests([*files, *listed, *inventory.hiding(files)], present)
    ours = {path for path in found if found[path] == listed.get(path) or path == inventory.PATH}
    write = {path: files[path] for path in sorted(files) if found.get(path) != digest(files[path])}
    remove = (ours | (found.keys() & inventory.hiding(files))) - files.keys()
    theirs = sorted(found.keys() & {*write, *remove} - ours)
    return _Plan(present, write, remove, {path: backup_name(path, present) for path in theirs})


def _copies(connection: Connection, backups: dict[str, str]) -> dict[str, bytes]:
    return {backup: connection.read(path) or b"" for path, backup in backups.items()}


def _install_in_steps(
    connection: Connection, files: dict[str, bytes], plan: _Plan, error: NoRoom, is_allowed: bool
) -> None:
    """Clears the old game away, replaces what that spared, and then writes the rest.

    So the flash never holds much twice. Nothing is touched unless every step will fit.
    """
    present, write, remove, backups = plan
    changing = {*write, *remove, KEYSTONE}
    going = {path for path in changing if path in present and not SPARED.fullmatch(path)}
    renamed = {path: backups[path] for path in sorted(going & backups.keys())}
    gone = _emptied(going - renamed.keys(), present, files)
    bare = {renamed.get(path, path): size for path, size in present.items() if path not in gone}

    spared = {path: content for path, content in write.items() if SPARED.fullmatch(path)}
    spared |= _copies(connection, {path: backups[path] for path in backups if path not in going})
    stale = _emptied(remove - going, bare, files)
    half = transaction.after(bare, spared, stale)
    rest = {path: files[path] for path in sorted(changing - spared.keys()) if path in files}

    if not error.is_cured_by(present, [(bare, spared), (half, rest)]):
        raise error
    if not (is_allowed or (console.can_ask() and console.agrees(MAKE_ROOM))):
        raise UserError(f"{error}\nOr add --make-room, to remove the old game first.") from None
    connection.remove({KEYSTONE}.intersection(gone))
    for path in sorted(renamed, key=lambda path: path != KEYSTONE):
        connection.rename(path, renamed[path])
    connection.remove(path for path in gone if path != KEYSTONE)
    transaction.commit(connection, bare, spared, stale)
    transaction.commit(connection, half, rest)


def _emptied(remove: set[str], present: Listing, files: dict[str, bytes]) -> list[str]:
    """These files, and then each folder that nothing else needs, the deepest first."""
    folders = transaction.folders_of(remove)
    needed = transaction.folders_of({*files, *present} - {*remove, *folders})
    return [*sorted(remove), *(folder for folder in reversed(folders) if folder not in needed)]


def backup_name(path: str, present: Listing) -> str:
    """The first that is free of x.bak, x.bak2 and so on."""
    names = (f"{path}.bak{n if n > 1 else ''}" for n in count(1))
    return next(name for name in names if name not in present)
