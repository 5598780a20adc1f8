"""Breaks a text into the lines that fit its place on the screen."""

import re
import unicodedata
from dataclasses import dataclass

from host_tools.errors import UserError
from host_tools.sprites.font import Font

WHO, NUMBER = "\x01", "\x02"  # the blanks, as firmware/graphics/text.py meets them
BLANKS = {"{who}": WHO, "{n}": NUMBER}
BLANK_WIDTHS = {WHO: 64, NUMBER: 15}  # the widest name, and two digits
MOST_BYTES = 90  # in a line, so that the handheld's buffer holds it with its blanks filled

Lines = list[str]


@dataclass(frozen=True)
class Place:
    width: int
    lines: int


def width_of(line: str, font: Font) -> int:
    return max(0, sum((BLANK_WIDTHS.get(one) or len(font[one])) + 1 for one in line) - 1)


def lacking(text: str, font: Font) -> set[str]:
    """The text's letters that the font does not have."""
    return set(re.sub(r"[\n\xa0]|\{.*?\}", "", _tidy(text))) - font.keys()


def wrap(text: str, place: Place, font: Font, where: str) -> Lines:
    """The font must have all the letters."""
    letters = _tidy(text)
    for blank in re.findall(r"\{.*?\}", letters):
        if blank not in BLANKS:
            raise UserError(f"{where} may use {' and '.join(BLANKS)}, and no other braces.")
        letters = letters.replace(blank, BLANKS[blank])
    lines = []
    for paragraph in letters.split("\n"):
        line, *rest = (word.replace("\xa0", " ") for word in paragraph.split(" "))
        for word in rest:
            if width_of(f"{line} {word}", font) <= place.width:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    widest = max(width_of(line, font) for line in lines)
    longest = max(len(line.encode()) for line in lines)
    if widest > place.width or len(lines) > place.lines or longest > MOST_BYTES:
        raise UserError(
            f"{where}: {text!r} takes {len(lines)} lines of up to {widest} pixels, and its place "
            f"has {place.lines} of {place.width}. Shorten it."
        )
    return lines


def _tidy(text: str) -> str:
    """The text in the font's own characters, with a no-break space where a line must not end."""
    letters = unicodedata.normalize("NFC", text)  # a Mac may type ü as u and a mark
    letters = re.sub("[\xad\u200b\ufeff]", "", letters)  # unseen, as a soft hyphen is
    letters = re.sub("[\u202f\u2009]", "\xa0", letters)
    return re.sub(" (?=[!?:;»])|(?<=«) ", "\xa0", letters)  # French sets these apart
