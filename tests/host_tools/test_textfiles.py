"""Slips in any file that people type."""

from pathlib import Path

import pytest

from host_tools import records, textfiles
from host_tools.errors import UserError


def refusal(read, path, text):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(UserError) as caught:
        read(path)
    return str(caught.value)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("label = “A”", 'Use straight quotes ("), not curly ones.\n    label = “A”'),
        ("cs =\u00a09", "An invisible character stands there. Type the line anew.\n    cs =?9"),
        ("\u200bcs = 9", "An invisible character"),
        ("```toml", "only marks code in Markdown"),
        ("cs = 9 // select", "Remove the comment"),
        ("invert = True", "in lower case"),
        ("cs = 09", "leading zero"),
        ("cs = GP9", "a number as plain digits, and text in double quotes"),
        ('file = "art\\sheet.png"', "forward slashes"),
        ("a = { pin = 1, }\n", "Remove the comma"),
        ("cs 9", "Correct that line.\n    cs 9"),
        ("a = [1,", "Close the last bracket"),
        ("cs = 0x" + "f" * 5000, "too many digits"),
        ("cs = " + "9" * 5000, "too many digits"),
    ],
    ids=lambda text: text[:12],
)
def test_a_slip_in_toml_is_named_with_its_cure(tmp_path, line, cure):
    assert cure in refusal(textfiles.read_toml, tmp_path / "a.toml", f"format = 1\n{line}")


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ('{"seed": 1,\n}', "Remove the comma"),
        ('{"moves": [1, 2, ]}', "Remove the comma"),
        ('// mine\n{"seed": 1}', "Remove the comment"),
        ("{“seed”: 1}", "straight quotes"),
        ('{"game": attic}', "text in double quotes"),
        ('{"machine": "my\\machine.toml"}', "forward slashes"),
        ('{"format": "1"}', "'format' is '1'. Make it the number 1, without quotes."),
        ('{"fromat": 1}', "'format' is missing"),
    ],
)
def test_a_slip_in_json_is_named_with_its_cure(tmp_path, text, cure):
    assert cure in refusal(records.load, tmp_path / "a.json", text)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_and_any_line_ends_make_no_difference(tmp_path, encoding, end):
    (tmp_path / "a.toml").write_bytes(f'\ufeffa = "Jürgen"{end}b = 2{end}'.encode(encoding))
    assert textfiles.read_toml(tmp_path / "a.toml") == {"a": "Jürgen", "b": 2}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    ("read", "text"),
    [
        (textfiles.read_toml, '# mine\na = "ü"'),
        (textfiles.read_toml, 'a = "ü"'),
        (records.load, '{"a": "ü"}'),
    ],
)
def test_any_other_encoding_is_refused_and_never_guessed(tmp_path, encoding, read, text):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    with pytest.raises(UserError, match="Save the file as UTF-8"):
        read(tmp_path / "a")


def test_an_empty_file_is_called_so(tmp_path):
    assert "is empty" in refusal(textfiles.read_toml, tmp_path / "a.toml", "\ufeff\r\n")


def test_a_key_of_endless_parts_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr("tomllib.loads", lambda text: pytest.fail("it reached the parser"))
    said = refusal(textfiles.read_toml, tmp_path / "a.toml", "a." * 30_000 + "b = 1")
    assert "line 1 has over 200 dots" in said


def test_a_tilde_that_the_shell_left_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "a.toml").write_text("pin = 4")
    assert textfiles.read_toml(Path("~/a.toml")) == {"pin": 4}
