"""The one reader for files that people type, however their editor saved them."""

import codecs
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from host_tools.errors import UserError, suggest

TOML_LIMIT = 64 * 1024


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content. Never reads more than `limit` + 1 bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if len(data) > limit:
        raise UserError(
            f"{path}: larger than the limit of {limit // 1024} KiB. Is it the right file?"
        )
    return data


def read_text(path: Path, limit: int) -> str:
    """UTF-8, or UTF-16 with a byte-order mark, with every kind of line end made a line feed."""
    data = read_bytes(path, limit)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise UserError(f"{path}: not a UTF-8 text file. Save the file as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, limit: int = TOML_LIMIT) -> dict[str, Any]:
    """A TOML file's tables, with every key in lower case."""
    try:
        return fold_keys(tomllib.loads(read_text(path, limit)), str(path))
    except ValueError as error:
        raise UserError(f"{path}: not valid TOML: {error}. Correct that line.") from None
    except RecursionError:
        raise UserError(f"{path}: brackets are nested too deeply. Flatten them.") from None


def fold_keys(value: Any, where: str) -> Any:
    """`value` with the keys of every table in lower case."""
    if isinstance(value, list):
        return [fold_keys(item, where) for item in value]
    if not isinstance(value, dict):
        return value
    folded: dict[str, Any] = {}
    for key, item in value.items():
        if key.lower() in folded:
            raise UserError(f"{where}: '{key}' is given twice, in different case. Remove one.")
        folded[key.lower()] = fold_keys(item, where)
    return folded


def check_keys(
    table: Any, where: str, required: Iterable[str], optional: Iterable[str] = ()
) -> None:
    """Refuse anything but a table with all the required keys and no unknown one."""
    if not isinstance(table, dict):
        raise UserError(f"{where}: must be a table of keys and values.")
    needed = list(required)
    known = [*needed, *optional]
    for key in table:
        if key not in known:
            raise UserError(f"{where}: unknown key '{key}'. {suggest(key, known)}")
    for key in needed:
        if key not in table:
            raise UserError(f"{where}: '{key}' is missing. Add it.")


def check_format(table: dict[str, Any], where: str, newest: int) -> None:
    """Refuse a file whose `format` this release does not know."""
    version = table.get("format")
    if type(version) is not int or version < 1:
        raise UserError(f"{where}: 'format' must be a version number. Set it to {newest}.")
    if version > newest:
        raise UserError(
            f"{where}: format {version} is newer than this release reads ({newest}). "
            "Update pocketgames."
        )
