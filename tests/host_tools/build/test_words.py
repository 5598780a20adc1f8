import io
import shutil
import sys
import tomllib

import pytest

from host_tools import cli, paths, sprites
from host_tools.build import lines, words
from host_tools.build.program import sources
from host_tools.errors import UserError

FONT = {letter: [1] * 4 for letter in "abü!? "}
PLACE = "[places]\nline = { width = 99, lines = 1 }\n"
FIRMWARE = paths.SOURCE / "firmware"


def write(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")


def load(tmp_path, text, **languages):
    files = {f"languages/{code}.toml": text for code, text in languages.items()}
    write(tmp_path, {"x/words.toml": text} | files)
    return words.load(tmp_path, FONT)


def shown(loaded):
    return {language.code: loaded.shown(language) for language in loaded.languages}


def test_every_shipped_language_has_every_text_and_no_other():
    loaded = words.load(FIRMWARE, sprites.load().font)  # refuses one that does not fit
    shipped = [one for one in loaded.languages if one.code in ("en", "de", "es", "fr", "nl")]
    assert len(shipped) == 5  # a maker's own may be unfinished
    for language in shipped:
        assert (loaded.missing(language), language.unknown) == ([], []), language.code
    for language in shipped[1:]:
        english = loaded.languages[0].texts
        own = [name for name, text in language.texts.items() if text != english[name]]
        assert len(own) > 0.8 * len(loaded.places) > 100


def test_every_text_is_used():
    code = "".join(sources().values())
    names = words.load(FIRMWARE, sprites.load().font).places
    unused = [name for name in names if f'words("{name}")' not in code]
    assert unused == []


def test_the_order_of_lines_changes_no_text(tmp_path):
    font = sprites.load().font
    for path in FIRMWARE.glob("*/*.toml"):
        blocks = ("\n" + path.read_text(encoding="utf-8")).split("\n[")
        turned = [[head, *rest[::-1]] for head, *rest in (block.split("\n") for block in blocks)]
        write(tmp_path, {path.relative_to(FIRMWARE): "\n[".join(map("\n".join, turned))})
    before, after = (words.load(folder, font) for folder in (FIRMWARE, tmp_path))
    assert list(before.places) != list(after.places)
    assert [one.texts for one in before.languages] == [one.texts for one in after.languages]


def test_lines_break_at_spaces_and_line_ends_but_not_before_a_french_mark():
    assert lines.wrap("aa b aab\nb", lines.Place(19, 3), FONT, "") == ["aa b", "aab", "b"]
    assert lines.wrap("a bb !", lines.Place(19, 3), FONT, "") == ["a", "bb !"]
    assert lines.wrap("a b\xa0a", lines.Place(19, 3), FONT, "") == ["a", "b a"]


def test_an_umlaut_may_be_typed_as_a_letter_and_a_mark():
    assert lines.wrap("au\u0308", lines.Place(19, 1), FONT, "") == ["aü"]


def test_a_blank_is_given_room_for_the_widest_name():
    assert lines.wrap("{who} a", lines.Place(74, 2), FONT, "") == ["\x01 a"]
    assert lines.wrap("{who} a", lines.Place(73, 2), FONT, "") == ["\x01", "a"]


@pytest.mark.parametrize(("text", "message"), [("aaaaa", "Shorten"), ("aaa aaa aaa", "Shorten")])
def test_what_does_not_fit_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        lines.wrap(text, lines.Place(19, 2), FONT, "")


def test_a_file_of_the_first_release_means_what_it_did(tmp_path):
    series = '[series]\nwho = [["a", "b"], ["aa", "bb"]]\n'
    loaded = load(tmp_path, PLACE + series + '[line]\none = ["{who} a", "b {who}"]')
    assert shown(loaded) == {"en": [["a a"], ["aa a"]], "de": [["b b"], ["b bb"]]}
    assert next(iter(loaded.places)) == "x.one"


def test_a_language_is_one_file_and_what_it_lacks_is_english(tmp_path):
    loaded = load(
        tmp_path,
        PLACE + '[line]\none = "a"\ntwo = "aa"\nthree = ["aaa", "ü"]',
        it='name = "ab"\n[x]\ntwo = "bb"\none = ""\ngone = "b"',
        da='name = "ba"\n[x]\none = "b"',
        de='name = "ü"\n[x]\none = "üü"\nthree = "b"',
    )
    assert list(shown(loaded).items()) == [
        ("en", [["a"], ["aa"], ["aaa"]]),
        ("de", [["üü"], ["aa"], ["ü"]]),
        ("da", [["b"], ["aa"], ["aaa"]]),
        ("it", [["a"], ["bb"], ["aaa"]]),
    ]
    italian = loaded.languages[-1]
    assert (loaded.missing(italian), italian.unknown) == (["x.one", "x.three"], ["x.gone"])


def test_a_translation_may_drop_a_blank_but_not_add_one(tmp_path):
    english = PLACE + '[line]\none = "{who} a"\ntwo = "a"'
    assert shown(load(tmp_path, english, it='name = "a"\n[x]\none = "b"'))["it"][0] == ["b"]
    with pytest.raises(UserError, match=r"'x\.two' has \{n\}, and the English has not"):
        load(tmp_path, english, it='name = "a"\n[x]\ntwo = "{n}"')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLACE + '[line]\none = [1, "a"]', "'one' must be a text"),
        (PLACE + '[line]\none = ["{seat}", "a"]', "no other braces"),
        (PLACE.replace("99", '"99"'), "without quotes"),
        ("line = 3", "'line' must be a table"),
        ("[series]\nwho = 3", "list of pairs"),
    ],
)
def test_a_faulty_words_file_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, text)


@pytest.mark.parametrize(
    ("code", "text", "message"),
    [
        ("italian", 'name = "a"', "its language's code"),
        ("it", '[x]\none = "a"', "begin with the name"),
        ("it", 'format = 3\nname = "a"', "Update pocketgames"),
        ("it", 'name = "a"\none = "a"', "under its folder's heading"),
        ("it", 'name = "a"\n[x]\none = 3', "must be a text"),
    ],
)
def test_a_faulty_language_is_refused_by_name(tmp_path, code, text, message):
    with pytest.raises(UserError, match=f"{code}.toml.*{message}"):
        load(tmp_path, PLACE + '[line]\none = "a"', **{code: text})


def test_the_command_starts_a_language_and_then_lists_all_its_faults(tmp_path, monkeypatch, capsys):
    shutil.copytree(FIRMWARE, tmp_path / "firmware")
    (tmp_path / words.PAGE_WORDS).parent.mkdir(parents=True)
    shutil.copy(paths.SOURCE / words.PAGE_WORDS, tmp_path / words.PAGE_WORDS)
    monkeypatch.setattr(paths, "SOURCE", tmp_path)
    assert cli.main(["languages", "it"]) == 0
    blank = capsys.readouterr().out
    assert tomllib.loads(blank)["ui"]["pause"] == ""
    assert 'pause = ""  # "Pause", in 1 × 58 pixels' in blank

    begun = blank.replace('\npause = ""', '\npause = "Una lunghissima pausa"\npaws = "x"')
    begun = begun.replace('\nfaster = ""', '\nfaster = "Più 速"')
    write(tmp_path / "firmware", {"languages/it.toml": begun})
    assert cli.main(["languages"]) == 1
    report = capsys.readouterr().out
    assert "# de: 0 missing, 0 faulty" in report
    assert all(part in report for part in ("2 faulty", "Shorten it", "no '速'", "'ui.paws' is not"))


def test_a_language_of_format_1_still_gives_the_texts_that_have_moved(tmp_path):
    english = PLACE + '[line]\nsafe_once = "a"\nleave = "a"\nleave_test = "a"'
    english += '\nno_tips = "a"'
    italian = (
        'format = 1\nname = "a"\n[device]\ncautious_once = "b"\nleave = "bb"\n[ui]\nleave = "bbb"'
    )
    italian += '\nno_guide = "ab"'
    write(tmp_path, {"ui/words.toml": english, "languages/it.toml": italian})
    assert shown(words.load(tmp_path, FONT))["it"] == [["b"], ["bbb"], ["bb"], ["ab"]]


def test_one_fault_names_every_missing_letter(tmp_path):
    greek = 'name = "Ελ"\nkeyboard = "aω"\n[x]\none = "aγ"\ntwo = "δγ"'
    with pytest.raises(UserError) as refusal:
        load(tmp_path, PLACE + '[line]\none = "a"\ntwo = "b"', el=greek)
    assert "\n" not in str(refusal.value)
    assert all(repr(letter) in str(refusal.value) for letter in "AΕλωΩγδ")


COUNTED = PLACE + '[line]\none = { one = "{n} a", other = "{n} b" }\ntwo = "a"'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('one = { one = "a", other = "b" }', r"few \(for 2, 3, 4\)"),
        ('one = { one = "a", few = "", many = "b" }', "each of these forms"),
        ('one = { one = "a", two = "a", few = "a", many = "b" }', "each of these forms"),
        ('one = { one = "a", few = 3, many = "b" }', "in quotes"),
        ('one = { one = "a", few = "{who}", many = "b" }', "the English has not"),
        ('two = { one = "a", few = "a", many = "b" }', r"the English has no \{n\}"),
    ],
)
def test_plural_forms_must_be_those_of_the_language(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, COUNTED, pl=f'name = "a"\n[x]\n{text}')


@pytest.mark.parametrize("code", ["ru", "uk", "pl", "cs", "sl", "ro", "lt", "lv", "ga", "cy", "mt"])
def test_two_digits_decide_the_form_of_a_large_number(code):
    language = words.Language(code, "")
    large = range(200, 2300)
    expected = [language.locale.plural_form(count) for count in large]
    assert [language.plurals[100 + count % 100] for count in large] == expected


@pytest.mark.parametrize(("code", "zero"), [("pt-br", "one"), ("pt-pt", "other"), ("xx", "other")])
def test_a_region_has_its_own_plurals_and_an_unknown_language_has_none(code, zero):
    assert words.Language(code, "").plurals[0] == zero


def test_a_keyboard_is_read_however_it_is_typed_and_has_its_languages_capitals(tmp_path):
    write(tmp_path, {"languages/tr.toml": 'name = "a"\nkeyboard = "A ı İ ß u\u0308 a"'})
    turkish = words.load(tmp_path, sprites.load().font).languages[-1]
    assert (turkish.keys, turkish.capitals()) == ("aıißü", "AIİßÜ")


def test_the_file_that_the_command_writes_is_a_language_and_is_never_replaced(tmp_path):
    shutil.copytree(FIRMWARE, tmp_path / "firmware")
    path = tmp_path / "firmware/languages/uk.toml"
    assert cli.main(["languages", "uk", "-o", str(path)]) == 0
    assert '= { many = "", one = "", few = "" }' in path.read_text(encoding="utf-8")
    assert words.load(tmp_path / "firmware", sprites.load().font).languages[-1].name == "Українська"
    assert cli.main(["languages", "it", "-o", str(path)]) == 2
    assert "Українська" in path.read_text(encoding="utf-8")


def test_redirected_output_is_utf_8_on_windows_too(monkeypatch):
    file = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", file)
    assert cli.main(["languages", "pl"]) == 0
    assert "1 × 58" in file.buffer.getvalue().decode()
