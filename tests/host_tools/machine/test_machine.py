"""Machine files: the printed one, and each reason for a refusal."""

import copy
import tomllib

import pytest

from host_tools.cli import main
from host_tools.errors import UserError
from host_tools.machine import PRINTED_FILE, compile_file
from shared_rules.gumgum import layout
from shared_rules.gumgum.printed import PRINTED
from tests.host_tools.documents import as_toml

TEXT = PRINTED_FILE.read_text()
DOCUMENT = tomllib.loads(TEXT)
CHECKS = ["red blue"] * 4


def edited(document, changes):
    """`changes` maps dotted paths to new values; None removes a key."""
    document = copy.deepcopy(document)
    for path, value in changes.items():
        *parents, last = path.split(".")
        table = document
        for key in parents:
            table = table[key]
        table[last] = value
        if value is None:
            del table[last]
    return document


def plain():
    """The printed pipes with symbols that do not change when the printed ones are tuned."""
    changes = {"cross_switch.symbols": ["gear", "piston", "flame", "conveyor"]}
    for name, store in DOCUMENT["stores"].items():
        face = ["nothing"] * len(store["printed"])
        changes |= {f"stores.{name}.printed": face, f"stores.{name}.inlays": [face, face]}
    for kettle in ("green_kettle", "blue_kettle"):
        changes |= {f"{kettle}.printed": CHECKS, f"{kettle}.inlay": CHECKS}
    return edited(DOCUMENT, changes)


@pytest.fixture
def compile_document(tmp_path):
    def compile_document(document):
        path = tmp_path / "mine.toml"
        path.write_text(as_toml(document))
        return compile_file(path)

    return compile_document


def test_the_rules_hold_the_printed_file_compiled():
    assert compile_file(PRINTED_FILE) == PRINTED, "run: python -m host_tools.machine"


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
    assert compile_file(tmp_path / "m.toml") == PRINTED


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
FAULTS = [
    ({"format": 2}, "format 2 is newer"),
    ({"spinner": None}, "'spinner' is missing"),
    ({"gear.pip": 1}, "gear: unknown key 'pip'. Did you mean 'pipe'"),
    ({"switches.2.left.to": "spiner"}, "left pipe of switch 2.*'spiner'.*Did you mean 'spinner'"),
    ({"flame.pipe.through": ["top_left 5"]}, "pipe of the flame.*'top_left 5' is unknown"),
    ({"flame.pipe.through": ["top_left", "top_left 2"]}, "slot top_left 2 twice"),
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
    (NO_CONVEYOR, "could stall: the conveyor cannot be reached"),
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
    ({"gear.pipe.through": ["top_left 2"]}, "pipe of the gear runs into slot middle_left 2"),
    ({"switches.5.left.via": [[2, 146]]}, "left pipe of switch 5 leaves the map"),
    ({"switches.5.left.via": [[80, 146]]}, "left pipe of switch 5 doubles back"),
]


@pytest.mark.parametrize(("changes", "reason"), FAULTS, ids=[r for _, r in FAULTS])
def test_a_faulty_machine_is_refused_by_name(compile_document, changes, reason):
    with pytest.raises(UserError, match=f"mine.toml: .*{reason}"):
        compile_document(edited(plain(), changes))


def test_a_loop_that_a_quality_check_breaks_is_allowed(compile_document):
    tables = compile_document(edited(plain(), {"green_kettle.inlay": [*["gear"] * 3, "red blue"]}))
    assert list(tables[layout.M_KETTLES + 8 :][:3]) == [layout.GEAR] * 3


def test_a_pipe_finds_its_bends_by_itself():
    route = list(PRINTED[layout.M_ROUTES + 2 * layout.ROUTE :][:8])
    assert route == [66, 34, 88, 34, 88, 182, 120, 182]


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
