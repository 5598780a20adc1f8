"""Imports run one way: host_tools may use firmware, firmware may use shared_rules."""

import ast

import pytest

from host_tools.paths import SOURCE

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
