"""A board's saves as a zip file on the computer, and back."""

import io
import json
import re
import zipfile
import zlib
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from host_tools import textfiles
from host_tools.deploy import console, transaction
from host_tools.deploy.connection import Connection
from host_tools.deploy.transaction import can_write
from host_tools.errors import UserError, brief
from host_tools.paths import DEVICE_SAVES

FORMAT = 1
HEADER = "pocketgames-saves.json"
LIMIT = 2 * 1024 * 1024  # packed or unpacked; more than a Pico's flash holds
SETTINGS, PEOPLE = f"{DEVICE_SAVES}/settings.sav", f"{DEVICE_SAVES}/people.sav"


def fetch(connection: Connection) -> dict[str, bytes]:
    """Every file in the board's saves folder, by its path on the board."""
    paths = sorted(p for p, size in connection.listing(DEVICE_SAVES).items() if size is not None)
    for path in paths:
        if not can_write(path):  # another project's: neither a zip nor a restore could carry it
            console.say(f"/{transaction.shown(path)} is no save of ours, and is left on the board.")
    return {path: connection.read(path) or b"" for path in paths if can_write(path)}


def unused(path: Path) -> Path:
    """`path`, or the first of NAME-2, NAME-3, ... that does not exist."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


def write_archive(path: Path, saves: dict[str, bytes]) -> None:
    """Never overwrites a file."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(HEADER, json.dumps({"format": FORMAT, "files": len(saves)}))
        for name, content in saves.items():
            archive.writestr(name, content)
    try:
        with path.open("xb") as file:
            file.write(packed.getvalue())
    except OSError as error:
        raise UserError(
            f"{path}: cannot be written ({error.strerror}). The board is unchanged. "
            "Use another name or folder."
        ) from None


def read_archive(path: Path) -> dict[str, bytes]:
    packed = io.BytesIO(textfiles.read_bytes(path, LIMIT))
    try:
        with zipfile.ZipFile(packed) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > LIMIT:
                raise UserError(f"{path}: holds more than a board can. Is it the right file?")
            saves = {member.filename: archive.read(member) for member in members}
        header = dict(json.loads(saves.pop(HEADER)))
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # zipfile's many ways
        *(KeyError, TypeError, ValueError),
    ):
        raise UserError(
            f"{path}: damaged, or not made by `pocketgames saves backup`. Use another backup."
        ) from None
    textfiles.check_format(header, str(path), FORMAT)
    folders = {folder for name in saves for folder in transaction.parents(name)}
    for name in saves:
        if not (can_write(name) and name.startswith(f"{DEVICE_SAVES}/")) or name in folders:
            raise UserError(f"{path}: {brief(name)} is not a save. Take it out of the archive.")
    if header.get("files") != len(saves):  # zip checks each file, but not its list of them
        raise UserError(f"{path}: files were lost from it or added to it. Use another backup.")
    return saves


@dataclass(frozen=True)
class Restored:
    written: list[str]
    removed: list[str]
    kept: Path | None  # the archive of the board's former saves, if any of them was replaced


def restore(connection: Connection, saves: dict[str, bytes], keep_in: Path) -> Restored:
    """Whatever `saves` knows nothing of, such as another game, stays on the board."""
    connection.identity.check()
    transaction.settle(connection)
    former = fetch(connection)
    write = {path: content for path, content in saves.items() if former.get(path) != content}
    remove = [path for path in former if path not in saves and _would_hide(path, saves)]
    kept = unused(keep_in) if remove or write.keys() & former.keys() else None
    if kept:
        write_archive(kept, former)
    if write or remove:
        present = connection.listing("", deep=False) | connection.listing(DEVICE_SAVES)
        transaction.commit(connection, present, write, remove)
    return Restored(list(write), remove, kept)


def _would_hide(path: str, saves: dict[str, bytes]) -> bool:
    """Whether the handheld would read this file of the board's in place of something in `saves`."""
    if path == PEOPLE:  # before there was such a file, the settings held the results
        return bool(re.search(rb'\.(wins|best)"', saves.get(SETTINGS, b"")))
    # Two more files continue a game's SLOT.sav: see firmware/saves/session.py.
    slot = re.fullmatch(rf"{DEVICE_SAVES}/(?:now/([^/]+)\.sav|([^/]+)\.moves)", path)
    return slot is not None and f"{DEVICE_SAVES}/{slot[1] or slot[2]}.sav" in saves
