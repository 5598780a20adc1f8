"""The one reader for files that people type, however their editor saved them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import webencodings

from host_tools import outputs
from host_tools.errors import UserError, brief, cure, nearest, suggest

TOML_LIMIT = 64 * 1024
MOST_DOTS = 200  # on one line: tomllib needs time and memory by the square of a key's dots
_HEADER_OR_KEY = re.compile(r"\[([^\[\],]+)\]|([^=\[{]+)=.*")

# What commonly stands where a parser gives up, and what to do about it.
_SLIPS = (
    (r"[“”„‘’]", 'Use straight quotes ("), not curly ones.'),
    (r"[^\S \t\n]|[\u200b\ufeff]", "An invisible character stands there. Type the line anew."),
    (r".?\x00", "Save the file as UTF-8."),
    (r"```|~~~", "Remove that line: it only marks code in Markdown."),
    (r"//|/\*", "Remove the comment: that is not how this format writes one."),
    (r"(?:True|False|TRUE|FALSE|NULL|Null)\b", "Write that word in lower case."),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content. Never reads more than `limit` + 1 bytes."""
    source = outputs.resolve(path)
    try:
        outputs.refuse_if_reserved(source)
        with source.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). {cure(error)}") from None
    if len(data) > limit:
        raise UserError(
            f"{path}: larger than the limit of {limit // 1024} KiB. Is it the right file?"
        )
    return data


def read_text(path: Path, limit: int) -> str:
    return decode_text(read_bytes(path, limit), path)


def decode_text(data: bytes, path: Path) -> str:
    """UTF-8, or UTF-16 with a byte-order mark, with every kind of line end made a line feed."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_name(text: str) -> str:
    """A name in lower case, with spaces and hyphens as underscores."""
    return re.sub(r"[\s_-]+", "_", text.strip().lower())


def read_toml(path: Path, limit: int = TOML_LIMIT) -> dict[str, Any]:
    """A TOML file's tables, with every key in lower case."""
    return parse_toml(read_text(path, limit), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    if not text.strip():
        raise UserError(f"{path}: is empty. Was it saved?")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS:
            raise UserError(f"{path}: line {number} has over {MOST_DOTS} dots. Shorten it.")
    try:
        return _tidy(tomllib.loads(text), str(path))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+), column (\d+)\)$", str(error))
        advice = "Close the last bracket or quote."
        if place:
            advice = syntax_advice(text, int(place[1]), int(place[2]))
        raise UserError(f"{path}: not valid TOML: {error}. {advice}") from None
    except ValueError:
        raise UserError(f"{path}: a number has too many digits. Shorten it.") from None
    except RecursionError:
        raise UserError(f"{path}: brackets are nested too deeply. Flatten them.") from None


def syntax_advice(text: str, line: int, column: int) -> str:
    """The cure for a syntax error in TOML or JSON, and the line. Both numbers count from 1."""
    lines = text.split("\n")
    *above, source = lines[:line]
    before, rest = source[: column - 1], source[column - 1 :]
    onwards = "".join([rest, *lines[line:]])  # from 3.13 on, JSON points at a comma, not past it
    previous = "".join([*above, before]).rstrip()[-1:]
    advice = next((words for slip, words in _SLIPS if re.match(slip, rest)), None)
    if before.endswith("0") and rest[:1].isdigit():
        advice = "Leave out the leading zero."
    elif "\\" in source[max(0, column - 3) : column]:
        advice = "Write a path with forward slashes."
    elif re.match(r",\s*[]}]", onwards) or (rest[:1] in ("]", "}") and previous == ","):
        advice = "Remove the comma before the closing bracket."
    elif not advice and re.search(r"[=:]\s*$", before) and rest[:1].isalpha():
        advice = "Write a number as plain digits, and text in double quotes."
    shown = "".join(c if c.isprintable() else "?" for c in (before[-60:] + rest[:40]).expandtabs())
    return f"{advice or 'Correct that line.'}\n    {shown.strip()}"


def _tidy(value: Any, where: str) -> Any:
    """`value` with the keys of every table in lower case, and no number too long to print."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("beyond TOML's range")
    if isinstance(value, list):
        return [_tidy(item, where) for item in value]
    if isinstance(value, dict):
        return lower_keys(((key, _tidy(item, where)) for key, item in value.items()), where)
    return value


def lower_keys(pairs: Iterable[tuple[str, Any]], where: str) -> dict[str, Any]:
    """A table with these keys in lower case."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key.lower() in table:
            raise UserError(f"{where}: {brief(key)} is given twice (case is ignored). Remove one.")
        table[key.lower()] = value
    return table


def key_faults(
    table: Any, required: Iterable[str], optional: Iterable[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each key that is unknown or missing, with a sentence about it. A misspelt one counts once."""
    if not isinstance(table, dict):
        yield "", "must be a table of keys and values."
        return
    needed = list(required)
    known = [*needed, *optional]
    meant = set()
    for key in table:
        if key not in known:
            meant.add(nearest(key, known))
            yield key, f"unknown key {brief(key)}. {suggest(key, known)}"
    for key in needed:
        if key not in table and key not in meant:
            yield key, f"'{key}' is missing. Add it."


def key_lines(text: str) -> dict[tuple[str, ...], int]:
    """The line on which each table and key of a TOML text begins, which tomllib does not tell."""
    lines: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    for number, line in enumerate(text.lower().split("\n"), 1):
        if found := _HEADER_OR_KEY.fullmatch(line.partition("#")[0].strip()):
            key = tuple(part.strip(" \t\"'") for part in (found[1] or found[2]).split("."))
            if found[1]:
                table = key
            path = key if found[1] else table + key
            for length in range(1, len(path) + 1):
                lines.setdefault(path[:length], number)
    return lines


def check_format(table: dict[str, Any], where: str, newest: int) -> None:
    """Refuse a file whose `format` this release does not know."""
    if (version := table.get("format")) is None:
        raise UserError(f"{where}: 'format' is missing. Add it at the top, and set it to {newest}.")
    if type(version) is not int or version < 1:
        wanted = f"the number {newest}, without quotes"
        raise UserError(f"{where}: 'format' is {brief(version)}. Make it {wanted}.")
    if version > newest:
        raise UserError(
            f"{where}: format {brief(version)} is newer than this release reads ({newest}). "
            "Update pocketgames."
        )
