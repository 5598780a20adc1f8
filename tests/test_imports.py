"""Imports run one way: host_tools may use firmware, firmware may use shared_rules."""

import ast

import pytest

from host_tools.paths import SOURCE
from shared_rules.registry import GAMES

# Built into both Pythons, and without I/O, a clock or randomness of their own.
COMMON = {"array", "binascii", "collections", "math", "struct"}
# Built into the official MicroPython for the Pico.
ON_THE_PICO = COMMON | {
    *("builtins", "errno", "framebuf", "gc", "hashlib", "io", "json", "machine", "micropython"),
    *("os", "random", "rp2", "select", "sys", "time", "uctypes", "vfs"),
}
# What annotations may name under `if TYPE_CHECKING:`, which never runs.
FOR_ANNOTATIONS = {"collections", "typing", "_typeshed"}

ALLOWED = {
    "shared_rules": COMMON | {"shared_rules"},
    "firmware": ON_THE_PICO | {"shared_rules", "firmware"},
}
IO_BUILTINS = {"open", "print", "input"}


def imports(node, package, for_annotations=False):
    """Yield the top-level name of each import, and whether only a type checker follows it."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.name.partition(".")[0], for_annotations
    elif isinstance(node, ast.ImportFrom):
        yield package if node.level else node.module.partition(".")[0], for_annotations
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "__import__":
        for text in ast.walk(node.args[0]):  # the name's fixed beginning, if it has one
            if isinstance(text, ast.Constant) and str(text.value)[:1].isalpha():
                yield text.value.partition(".")[0], for_annotations
    guarded = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package, for_annotations or (guarded and child in node.body))


def forbidden(source, package):
    return {
        name
        for name, for_annotations in imports(ast.parse(source), package)
        if name not in ALLOWED[package] and not (for_annotations and name in FOR_ANNOTATIONS)
    }


def sources(package):
    found = {path: path.read_text(encoding="utf-8") for path in (SOURCE / package).rglob("*.py")}
    assert found
    return found


@pytest.mark.parametrize("package", ALLOWED)
def test_a_folder_imports_only_what_it_may(package):
    faults = {path: forbidden(source, package) for path, source in sources(package).items()}
    assert {path: names for path, names in faults.items() if names} == {}


# Within the firmware, a folder imports only from the rows below its own. "" is its root.
ROWS = (
    {"boot"},
    {""},
    {*GAMES},
    {"menus", "setup", "players", "results", "album"},
    {"ui"},
    {"saves"},
    {"graphics"},
    {"drivers"},
    {"names"},
)


def folder_of(module):
    name = module.split(".")[1] if "." in module else ""
    return "" if name in ("app", "__init__") else "boot" if name == "main" else name


def upward(source, folder):
    """The folders that a module imports, though they are not below its own. Types are exempt."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            node.body = []
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
    row = next(number for number, folders in enumerate(ROWS) if folder in folders)
    allowed = {folder}.union(*ROWS[row + 1 :])
    return {folder_of(module) for module in modules if module.startswith("firmware.")} - allowed


def test_within_the_firmware_imports_run_one_way():
    faults = {}
    for path, source in sources("firmware").items():
        module = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        faults[module] = upward(source, folder_of(module))
    assert {module: folders for module, folders in faults.items() if folders} == {}
    root = {path.name for path in (SOURCE / "firmware").glob("*.py")}
    assert root == {"__init__.py", "app.py", "main.py", "names.py"}


def test_an_import_upwards_or_sideways_is_found():
    source = "from firmware import app\ndef late():\n  from firmware.album import sheet"
    assert upward(source + "\nfrom firmware.ui.menu import Menu", "menus") == {"", "album"}


def test_the_rules_do_no_input_or_output():
    for path, source in sources("shared_rules").items():
        names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
        assert not names & IO_BUILTINS, path


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("import time, struct", {"time"}),
        ("def late():\n  from firmware.canvas import Canvas", {"firmware"}),
        ("__import__('host_tools.' + name)", {"host_tools"}),
        ("from typing import Any", {"typing"}),
        ("if TYPE_CHECKING:\n  from typing import Any\n  import firmware", {"firmware"}),
    ],
)
def test_a_forbidden_import_is_found_wherever_it_hides(source, names):
    assert forbidden(source, "shared_rules") == names
