"""Every name and parameter that a release offered is still there. See docs/interface.md."""

import ast
import importlib
import inspect
import re

import pytest

from host_tools.build.program import source_path
from host_tools.paths import SOURCE

LISTS = sorted((SOURCE / "tests/firmware/released").glob("*/interface.txt"))
OFFERED = sorted({line for path in LISTS for line in path.read_text().split("\n") if line})
VALUES = SOURCE / "tests/firmware/released/1/values.txt"


def on_the_host(module, path):
    thing = importlib.import_module(module)
    for name in path:
        thing = inspect.getattr_static(thing, name)
    return thing


def in_the_firmware(module, path):
    """The firmware runs only once built, so its source is read. Gives the node that defines it."""
    body = ast.parse(source_path(module).read_bytes()).body
    for node in body:
        match node:
            case ast.ImportFrom(module=origin, names=names):
                if path[0] in (alias.name for alias in names):
                    return in_the_firmware(origin, path)
            case ast.Assign(targets=[ast.Name(name)], value=ast.Attribute(ast.Name(owner), attr)):
                if name == path[0] and attr.islower():  # another name for a function
                    return in_the_firmware(module_called(owner, body), [attr])
    found = member(body, path[0])
    return member(found.body, path[1]) if path[1:] else found


def module_called(name, body):
    imports = (node for node in body if isinstance(node, ast.ImportFrom))
    return next(f"{i.module}.{name}" for i in imports if name in (a.name for a in i.names))


def member(body, name):
    for node in body:
        match node:
            case ast.FunctionDef(found) | ast.ClassDef(found) | ast.AnnAssign(ast.Name(found)):
                if found == name:
                    return node
            case ast.Assign(targets=[target]) if name in ast.unparse(target).strip("()").split(
                ", "
            ):
                return node
    raise AttributeError(name)


def parameters(thing):
    """The names of those that can be given by position or keyword, and of those that must be."""
    if isinstance(thing, ast.FunctionDef):
        names = [one.arg for one in thing.args.args]
        needed = names[: len(names) - len(thing.args.defaults)]
        names += [one.arg for one in thing.args.kwonlyargs]
    else:
        every = inspect.signature(thing).parameters.values()
        named = [one for one in every if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)]
        names = [one.name for one in named]
        needed = [one.name for one in named if one.default is one.empty]
    return [name for name in names if name != "self"], set(needed) - {"self"}


def fault(line):
    module, name, listed = re.fullmatch(r"([\w.]+):([\w.]+)(?:\((.*)\))?", line).groups()
    find = in_the_firmware if module.startswith("firmware") else on_the_host
    try:
        thing = find(module, name.split("."))
    except (AttributeError, ModuleNotFoundError, FileNotFoundError):
        return "is gone"
    if listed is None:
        return None
    released = listed.split(", ") if listed else []
    names, needed = parameters(thing)
    if names[: len(released)] != released or not needed <= set(released):
        return f"now takes ({', '.join(names)})"


@pytest.mark.parametrize(
    "package", ["shared_rules", "firmware", "host_tools.", "host_tools.emulator"]
)
def test_every_released_name_keeps_its_parameters(package):
    if package == "host_tools.emulator":
        pytest.importorskip("rp2040py", reason="TIER 3 SKIPPED: needs rp2040py")
    lines = [line for line in OFFERED if line.startswith(package)]
    lines = [line for line in lines if ("emulator" in line) == ("emulator" in package)]
    assert len(lines) > 15
    assert {line: fault(line) for line in lines if fault(line)} == {}


def test_the_numbers_of_moves_events_and_state_keep_their_values():
    for line in VALUES.read_text().split("\n")[:-1]:
        module, name, value = re.split("[:=]", line)
        assert getattr(importlib.import_module(module), name) == int(value), line


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("firmware.ui.play:PlayScreen.commit(choice)", "now takes (move)"),
        ("firmware.ui.play:PlayScreen.commit()", "now takes (move)"),
        ("firmware.ui.play:PlayScreen.undo()", "is gone"),
        ("firmware.ui.icons:UNICORN", "is gone"),
        ("shared_rules.match:Match.play(move, twice)", "now takes (move)"),
        ("shared_rules.chess:GAME", "is gone"),
    ],
)
def test_a_break_is_noticed(line, found):
    assert fault(line) == found


@pytest.mark.parametrize(
    "target",
    ["help", "play", "test", "deploy", "uf2", "sprites", "bench", "soak", "lint", "pictures"],
)
def test_every_released_make_target_is_there(target):
    assert re.search(rf"^{target}:", (SOURCE / "Makefile").read_text(), re.MULTILINE)
