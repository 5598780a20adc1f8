import pytest

from host_tools import paths, sprites
from host_tools.build import words
from host_tools.build.tunes import compile_tune
from host_tools.errors import UserError

FONT = {letter: [1] * 4 for letter in "ab "}


def test_every_string_fits_its_place_in_both_languages():
    font = sprites.load().font
    entries = words.load(paths.SOURCE / "firmware", font)  # refuses one that does not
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


PLACE = "[places]\nline = { width = 99, lines = 1 }\n"


def load(tmp_path, text):
    (tmp_path / "x").mkdir()
    (tmp_path / "x/words.toml").write_text(text)
    return words.load(tmp_path, FONT)


def test_an_entry_is_repeated_for_each_of_a_series(tmp_path):
    series = '[series]\nwho = [["a", "b"], ["aa", "bb"]]\n'
    entries = load(tmp_path, PLACE + series + '[line]\none = ["{who} a", "b {who}"]')
    assert list(entries.values()) == [[["a a"], ["b b"]], [["aa a"], ["b bb"]]]
    assert next(iter(entries)) == "x.one"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLACE + '[line]\none = [1, "a"]', "'one' must be a list"),
        (PLACE + '[line]\none = ["{who}", "a"]', "no other braces"),
        (PLACE.replace("99", '"99"'), "without quotes"),
        ("line = 3", "'line' must be a table"),
        ("[series]\nwho = 3", "list of pairs"),
    ],
)
def test_a_faulty_file_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, text)


def test_a_tune_is_frequencies_and_hundredths_of_a_second():
    assert compile_tune("A4 80 - 10 C#5 200") == bytes([184, 1, 8, 0, 0, 1, 42, 2, 20])
    with pytest.raises(UserError):
        compile_tune("H4 80")
