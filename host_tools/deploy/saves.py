"""A board's saves as a zip file on the computer, and back."""

import io
import json
import os
import re
import zipfile
import zlib
from itertools import count
from pathlib import Path

from host_tools import outputs, textfiles
from host_tools.deploy import console, transaction
from host_tools.deploy.connection import Connection
from host_tools.errors import UserError, brief
from host_tools.paths import DEVICE_SAVES

FORMAT = 1
HEADER = "pocketgames-saves.json"
LIMIT = 2 * 1024 * 1024  # packed or unpacked; more than a Pico's flash holds
CAUTIOUS = f"{DEVICE_SAVES}/cautious.sav"  # belongs to one board's display, and never travels

# What macOS and Windows add to a folder that is unpacked, looked at and zipped again.
_LITTER = re.compile(r"(^|/)(__MACOSX/|\._[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")

Saves = dict[str, bytes]  # by their paths on the board


def _is_save(path: str) -> bool:
    return path.startswith(f"{DEVICE_SAVES}/") and transaction.can_write(path)


def fetch(connection: Connection) -> Saves:
    transaction.settle(connection)  # a restore may have been cut off
    saves = {}
    for path, size in sorted(connection.listing(DEVICE_SAVES).items()):
        if size is not None and _is_save(path) and path != CAUTIOUS:
            saves[path] = connection.read(path) or b""
        elif path.startswith(f"{DEVICE_SAVES}/") and not _is_save(path):  # no zip could carry it
            console.say(f"{console.shown(path)} is no save of ours, and is left on the board.")
    return saves


def replace(connection: Connection, former: Saves, saves: Saves) -> None:
    """Turn the board's `former` saves into exactly these, all at once."""
    write = {path: content for path, content in saves.items() if former.get(path) != content}
    remove = sorted(former.keys() - saves.keys())
    transaction.commit(connection, connection.listing(DEVICE_SAVES), write, remove)


def described(saves: Saves) -> str:
    """The people and the games under way, by name, as the handheld's own code reads them."""
    from host_tools.simulator.flash import Flash  # the simulator imports this package
    from host_tools.simulator.runtime import Runtime

    people, games = Runtime(Flash(saves), os.urandom).load("firmware.saves.contents").summary()
    lines = [f"{', '.join(people)}, with their results and albums"] if people else []
    lines += [f"the {slot} game of {', '.join(seated) or 'nobody known'}" for slot, seated in games]
    return "\n".join(f"  - {line}" for line in lines or ["no people and no games"])


def unused(path: Path) -> Path:
    """`path`, or the first of NAME-2, NAME-3, ... that does not exist."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


def write_archive(path: Path, saves: Saves) -> None:
    """Never overwrites a file."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(HEADER, json.dumps({"format": FORMAT, "files": len(saves)}))
        for name, content in saves.items():
            archive.writestr(name, content)
    outputs.create(path, packed.getvalue())


def read_archive(path: Path) -> Saves:
    try:
        members = _unzip(path)
        (folder,) = (name.removesuffix(HEADER) for name in members if Path(name).name == HEADER)
        header = dict(json.loads(members.pop(folder + HEADER)))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, TypeError, ValueError):
        raise UserError(
            f"{path}: damaged, or not made by `pocketgames saves backup`. Use another backup."
        ) from None
    textfiles.check_format(header, str(path), FORMAT)
    saves = {name.removeprefix(folder): content for name, content in members.items()}
    if header.get("files") != len(saves):  # or else any litter came from the board itself
        saves = {name: content for name, content in saves.items() if not _LITTER.search(name)}
    folders = {*transaction.folders_of(saves)}
    for name in saves:
        if not _is_save(name) or name in folders:
            raise UserError(f"{path}: {brief(name)} is not a save. Take it out of the archive.")
    if header.get("files") != len(saves):  # zip checks each file, but not its list of them
        raise UserError(f"{path}: files were lost from it or added to it. Use another backup.")
    saves.pop(CAUTIOUS, None)  # release 1.1 backed it up
    return saves


def _unzip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(textfiles.read_bytes(path, LIMIT))) as archive:
        # Windows PowerShell writes backslashes.
        members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        if sum(member.file_size for member in members.values()) > LIMIT:
            raise UserError(f"{path}: holds more than a board can. Is it the right file?")
        return {name: archive.read(one) for name, one in members.items() if name[-1:] != "/"}
