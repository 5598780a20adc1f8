import pytest

from host_tools import paths, sprites
from host_tools.build import words
from host_tools.build.tunes import compile_tune
from host_tools.errors import UserError

FONT = {letter: [1] * 4 for letter in "ab "}


def test_every_string_fits_its_place_in_both_languages():
    entries = words.load(
        paths.SOURCE / "firmware", sprites.load().font
    )  # refuses one that does not
    assert len(entries) > 100
    assert all(english[0] and german[0] for english, german in entries.values())
    assert sum(english != german for english, german in entries.values()) > 0.9 * len(entries)


def test_lines_break_at_spaces_and_line_ends():
    assert words.wrap("aa b aab\nb", words.Place(19, 3), FONT, "") == ["aa b", "aab", "b"]


@pytest.mark.parametrize(
    ("text", "message"), [("aaaaa", "Shorten"), ("aaa aaa aaa", "Shorten"), ("ac", "no 'c'")]
)
def test_what_does_not_fit_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        words.wrap(text, words.Place(19, 2), FONT, "")


def test_a_tune_is_frequencies_and_hundredths_of_a_second():
    assert compile_tune("A4 80 - 10 C#5 200") == bytes([184, 1, 8, 0, 0, 1, 42, 2, 20])
    with pytest.raises(UserError):
        compile_tune("H4 80")
