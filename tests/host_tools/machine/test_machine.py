"""Machine files: what they may say, and each reason for a refusal."""

import random
import re

import pytest

from host_tools import paths
from host_tools.cli import main
from host_tools.errors import UserError
from host_tools.machine import PRINTED_FILE, SHIPPED, compile_file, reader, resolve, turns
from shared_rules.game import NORMAL
from shared_rules.gumgum import layout, notation, tables
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC
from shared_rules.gumgum.rules import GumGum
from shared_rules.gumgum.validation import is_machine
from shared_rules.match import Match
from tests.host_tools.machine.edits import DOCUMENT, TEXT, edited, plain, saved
from tests.shared_rules.setups import choice
from tests.shared_rules.setups import turns as moves_of

INPUTS = paths.SOURCE / "tests" / "inputs"


@pytest.fixture
def compile_document(tmp_path):
    return lambda document: compile_file(saved(tmp_path, document))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.upper().encode("utf-16"),
        TEXT.replace('"blue_kettle"', '"Blue Kettle"').replace('"top_left', '"top-left').encode(),
    ],
    ids=["windows", "capitals", "spaces"],
)
def test_the_way_it_was_typed_and_saved_does_not_matter(tmp_path, data):
    (tmp_path / "m.toml").write_bytes(data)
    assert compile_file(tmp_path / "m.toml") == CLASSIC


NO_FLAME = {"cross_switch.symbols": ["gear", "piston", "gear", "conveyor"]}
FLAME = ["flame", "nothing", "nothing"]
NO_CONVEYOR = {
    "cross_switch.symbols": ["gear", "piston", "flame", "gear"],
    "switches.3.right.to": "nowhere",
    "switches.5.right.to": "nowhere",
    "piston.pipe.to": "nowhere",
    "stores.top_right.printed": ["conveyor"] * 3,
    "stores.top_right.inlays": [["conveyor"] * 3] * 2,
}
# Only a symbol under a gum leads to the flame, and only the flame's pipe to one slot, or to six.
LOCKED_FLAME = NO_FLAME | {
    "stores.top_right.printed": ["flame", "conveyor", "nothing"],
    "stores.top_right.inlays": [["flame", "conveyor", "nothing"]] * 2,
    "switches.4.left.through": ["top_left 1", "top_left 2", "top_left 3"],
    "switches.4.left.via": [[36, 82]],
}
FLAME_TAKES_SIX = {
    "flame.pipe.through": ["top_left 4", "middle_left 3", "middle_left 2", "bottom_left"],
    "switches.1.left.through": ["top_left 3"],
    "switches.1.right.through": ["top_left 1", "middle_left 1"],
    "switches.2.left.through": ["middle_left 1"],
    "switches.5.left.through": [],
    "gear.pipe.through": ["top_left 2"],
}
NO_CHECKS = {"green_kettle.inlay": ["conveyor"] * 4, "blue_kettle.printed": ["conveyor"] * 4}
FAULTS = [
    ({"format": 3, "pumps": 1}, "format 3 is newer"),
    ({"format": None}, "'format' is missing"),
    ({"spinner": None}, "'spinner' is missing"),
    ({"gear.pip": 1}, "gear: unknown key 'pip'. Did you mean 'pipe'"),
    ({"switches.2.left.to": "spiner"}, "left pipe of switch 2.*'spiner'.*Did you mean 'spinner'"),
    ({"flame.pipe.through": ["top_left 5"]}, "pipe of the flame.*'top_left 5' is unknown"),
    ({"switches.4.left.through": ["top_left", "top_left 2"]}, "slot top_left 2 twice"),
    ({"stores.top_right.printed": ["cog"] * 3}, "store top_right, printed.*'cog'"),
    ({"stores.top_right.inlays": [FLAME, ["gear"]]}, "top_right, inlay 2: must be a list of 3"),
    ({"stores.top_right": None}, "five stores of three"),
    ({"blue_kettle.inlay": ["red red"] * 4}, "blue_kettle, inlay.*one colour twice"),
    ({"blue_kettle.inlay": ["red mauve"] * 4}, "'red mauve'.*two of red, yellow"),
    ({"slider.printed": [1, 2, 3, 4, 4]}, "slider, printed: switch 5 can never be reached"),
    (
        {"flame.pipe.through": [], "switches.4.left.through": ["top_left 1"]},
        "slot top_left 4 can never be reached",
    ),
    (NO_FLAME, "the flame can never be reached\\."),
    (
        NO_FLAME
        | {"stores.top_right.printed": FLAME, "stores.top_right.inlays": [FLAME, ["gear"] * 3]},
        "the flame can never be reached \\(with top_right inlay 2\\)",
    ),
    (
        {f"switches.{n}.{side}.through": [] for n in range(1, 6) for side in ("left", "right")},
        "no switch's pipe has a slot",
    ),
    ({"green_kettle.inlay": ["gear"] * 4}, "for ever .with green_kettle inlay.: .*gear -> green_k"),
    (
        {"cross_switch.symbols": ["gear", "piston", "flame", "cross_switch"]}
        | {"piston.pipe.to": "cross_switch"},
        "for ever: .*piston -> cross_switch",
    ),
    ({"switches.2.right.to": "spinner"}, "for ever .with the pressure gauge spinner, switch 2"),
    ({"stores.top_right.inlays": [FLAME, FLAME]}, "for ever .with the maintenance spinner"),
    ({"spinner.at": [15, 114]}, "spinner: .15, 114. is no place"),
    ({"spinner.at": [8, 114]}, "the spinner lies off the map"),
    ({"gear.at": [66, 70]}, "slot top_left 2 and the gear overlap"),
    ({"switches.2.left.colour": "green"}, "switch 2 and the left pipe of switch 5 look the same"),
    ({"switches.2.left.pattern": "dots"}, "cross, and differ only in colour"),
    ({"switches.5.left.via": [[120, 180]]}, "no free way: at best it runs into the cross_switch"),
    ({"switches.1.left.via": [[10, 10]]}, "no free way: at best it leaves the map"),
    ({"gear.pipe.through": ["top_left 1", "middle_left 1"]}, "no free way: at best it runs along"),
    ({"meters": {"fast": [1, 2, 3, 4, 5, 6]}}, "meters: needs format = 2"),
    ({"spinner.inspection": ["red blue"] * 3}, "inspection: needs format = 2"),
    ({"format": 2, "meters": {"quick": []}}, "unknown key 'quick'"),
    ({"format": 2, "meters": {"fast": [1, 2, 3]}}, "six whole numbers from 0 to 20"),
    ({"format": 2, "meters": {"fast": [1, 2, 3, 4, 5, 21]}}, "six whole numbers"),
    ({"format": 2, "meters": {"slow": [1, 2, 3, 5, 4, 6]}}, "a taller stack would score less"),
    ({"format": 2, "meters": {"slow": [0] * 6}}, "no stack scores, so the game would stall"),
    ({"format": 2, "spinner.inspection": ["red blue"] * 9}, "list of 3 to 8 entries"),
    ({"format": 2, "spinner.inspection": ["red"] * 3}, "'red' is not two colours"),
    ({"format": 2, "spinner.inspection": ["red lid"] * 3}, "'lid' is unknown"),
]


@pytest.mark.parametrize(("changes", "reason"), FAULTS, ids=[r for _, r in FAULTS])
def test_a_faulty_machine_is_refused_by_name(compile_document, changes, reason):
    with pytest.raises(UserError, match=f"mine.toml: .*{reason}"):
        compile_document(edited(plain(), changes))


def test_a_loop_that_a_quality_check_breaks_is_allowed(compile_document):
    tables = compile_document(edited(plain(), {"green_kettle.inlay": [*["gear"] * 3, "red blue"]}))
    assert list(tables[layout.M_KETTLES + 8 :][:3]) == [layout.GEAR] * 3


@pytest.mark.parametrize(
    "changes", [NO_CONVEYOR, LOCKED_FLAME | FLAME_TAKES_SIX, LOCKED_FLAME | NO_CHECKS]
)
def test_a_machine_that_can_get_stuck_is_allowed_since_the_rules_free_it(changes):
    assert turns.faults(reader.read(edited(plain(), changes))[0]) == []


def test_the_field_file_that_stalled_is_shaken_and_plays_to_the_end():
    options = {"machine": compile_file(INPUTS / "stall.toml"), "spinner": "sample"}
    match = Match("gumgum", [NORMAL] * 2, 91, options)
    kinds = {kind for _ in moves_of(match.game) for kind, *_ in match.play(choice(match))}
    assert layout.SHAKEN in kinds and match.game.winners()


def test_all_faults_are_listed_at_once_each_with_its_line_and_place(tmp_path, capsys):
    text = TEXT
    for right, wrong in [
        ('"green_kettle", "gear", "nothing"', '"green_kettle", "geer", "nothing"'),
        ('colour = "yellow"', 'colour = "gold"'),
        ("at = [174, 54]", "at = [174, 68]"),
        (
            'inlay = ["blue purple", "piston", "blue pink", "purple pink"]',
            f"inlay = {['gear'] * 4}",
        ),
        ("symbols = [", "simbols = ["),
    ]:
        text = text.replace(right, wrong)
    (tmp_path / "m.toml").write_text(text)
    assert main(["machine", "check", str(tmp_path / "m.toml")]) == 2
    found = re.findall(r"m\.toml: line (\d+), at (\[.*?\]): (.*)", capsys.readouterr().err)
    expected = [
        ("geer", "[66, 114]", "Did you mean 'gear'?"),
        ("gold", "[174, 34]", "'gold' is unknown"),
        ("[gear]", "[66, 54]", "could loop for ever (with green_kettle inlay)"),
        ("174, 68", "[174, 75]", "slot top_right 2 and the piston overlap"),
        ("simbols", "[120, 182]", "Did you mean 'symbols'?"),
    ]
    for (line, place, said), (typed, where, reason) in zip(found, expected, strict=True):
        assert typed in text.splitlines()[int(line) - 1]
        assert place == where
        assert reason in said


OWN_SCORING = {
    "format": 2,
    "meters": {"slow": [0, 3, 3, 7, 11, 20]},
    "spinner.inspection": ["pink red", "green purple", "green purple"],
}


def test_a_file_sets_the_meters_and_the_inspections_pairs_for_the_game(compile_document):
    machine = compile_document(edited(DOCUMENT, OWN_SCORING))
    assert machine[1 : layout.M_ROUTES] == CLASSIC[1 : layout.M_ROUTES]
    for pipe in range(layout.PIPES):
        assert tables.route(machine, pipe) == tables.route(CLASSIC, pipe)
    assert list(tables.meter(machine, "fast")) == [0, 1, 2, 4, 6, 9, 12]

    scored, inspected = set(), set()
    for seed in range(20):
        game, dice = GumGum(2, seed, {"machine": machine, "meter": "slow"}), random.Random(seed)
        while moves := game.legal_moves():
            for kind, a, b, c in game.apply(max(dice.choices(moves, k=2))):
                if kind == layout.SCORED:
                    scored.add((b, c))
                elif kind == layout.INSPECTED:
                    inspected.add(f"{notation.gum_name(a)} {notation.gum_name(b)}")
    assert scored == set(enumerate(OWN_SCORING["meters"]["slow"], 1))
    assert inspected == set(OWN_SCORING["spinner.inspection"])


def test_format_2_with_the_usual_values_gives_the_tables_of_format_1(compile_document):
    pairs = ["red yellow", "yellow green", "green blue", "blue purple", "purple pink", "pink red"]
    usual = {"format": 2, "meters": {"fast": [1, 2, 4, 6, 9, 12]}, "spinner.inspection": pairs}
    assert compile_document(edited(DOCUMENT, usual)) == CLASSIC


def test_damaged_tables_of_format_2_are_refused_or_can_be_read(compile_document):
    machine = compile_document(edited(DOCUMENT, OWN_SCORING))
    assert is_machine(machine)
    assert not any(is_machine(machine[:length]) for length in range(len(machine)))
    assert not is_machine(machine + b"\0")
    for place in range(layout.M_ROUTES, len(machine)):
        for value in (0, 1, 7, 255):
            damaged = machine[:place] + bytes([value]) + machine[place + 1 :]
            if is_machine(damaged):
                assert max(tables.meter(damaged, "slow")) <= tables.MOST_POINTS
                assert set(tables.inspections(damaged)) <= set(range(layout.RED, layout.LID))
                assert all(len(tables.route(damaged, pipe)) >= 4 for pipe in range(layout.PIPES))


def test_a_name_is_a_shipped_machine_unless_a_file_has_it(tmp_path):
    assert resolve(" Starter", tmp_path) == "starter"
    with pytest.raises(UserError, match="Did you mean 'starter'"):
        resolve("startr", tmp_path)
    (tmp_path / "starter").write_text(TEXT)
    assert resolve("starter", tmp_path) == CLASSIC


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "m.toml").write_text(TEXT + "#" * 65536)
    with pytest.raises(UserError, match="64 KiB"):
        compile_file(tmp_path / "m.toml")


def test_new_writes_a_file_that_passes_the_check_and_never_overwrites(tmp_path, capsys):
    path = tmp_path / "mine.toml"
    assert main(["machine", "new", str(path)]) == main(["machine", "check", str(path)]) == 0
    path.write_text("format = 1")
    assert main(["machine", "new", str(path)]) == main(["machine", "check", str(path)]) == 2
    assert "'slider' is missing" in capsys.readouterr().err
    assert path.read_text() == "format = 1"


def test_new_copies_any_shipped_machine_and_follows_no_link(tmp_path):
    path, link = tmp_path / "mine.toml", tmp_path / "link.toml"
    assert main(["machine", "new", str(path), "--like", "carousel"]) == 0
    assert path.read_bytes() == SHIPPED["carousel"].read_bytes() != PRINTED_FILE.read_bytes()
    link.symlink_to(tmp_path / "elsewhere.toml")
    assert main(["machine", "new", str(link)]) == 2
    assert not link.exists()
