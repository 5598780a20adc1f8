import ast

import pytest

from host_tools.build.fold import Folder, is_empty
from host_tools.build.program import program, source_path
from host_tools.errors import UserError


def fold(source, **others):
    def sprite(name):
        if name != "pit":
            raise UserError(f"no sprite named '{name}'")
        return 7

    return Folder(
        {"p.m": source, **{f"p.{k}": v for k, v in others.items()}}, {"sprite": sprite}
    ).fold("p.m")


def run(source):
    names = {}
    exec(source, names)
    del names["__builtins__"]
    return names


def test_constants_are_replaced_across_modules_and_leave_no_name():
    folded = fold(
        "from p.a import ONE as FIRST\nfrom p import b\nfrom firmware.names import sprite\n"
        "LOW = FIRST - 4\nPIT = sprite('pit') + 1\nword, x = 'füttern', LOW ** 2 * b.TWO + PIT\n",
        a="ONE = 1\n",
        b="from p.a import ONE\nTWO = ONE << 1\n",
    )
    assert run(folded) == {"word": "füttern", "x": 26}


def test_only_whole_numbers_are_constants():
    assert run(fold("A = (1, 2)\nB = 1 / 2\nC = True\nD = len(A)\n")).keys() == set("ABCD")


def test_a_module_of_constants_is_empty():
    assert is_empty(
        fold('"""Doc."""\nA = 1\nTYPE_CHECKING = False\nif TYPE_CHECKING:\n  import x\n')
    )
    assert not is_empty(fold("a = 1\n"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("from firmware.names import sprite\n\nA = sprite('pet')\n", "p/m.py, line 3: no sprite"),
        ("from firmware.names import sprite\nx = sprite(name)\n", "line 2: sprite.. takes one"),
        ("A = 1\ndef f():\n    A = 2\n", "line 3: A is a constant"),
        ("def f():\n    from p import a\n    return a.ONE\n", "line 2: import ONE at the top"),
        ("def f():\n    from p.a import ONE\n", "line 2: import ONE at the top"),
    ],
)
def test_a_mistake_is_named_with_its_line(source, message):
    with pytest.raises(UserError, match=message):
        fold(source, a="ONE = 1\n")


def test_every_function_of_the_program_stays_on_its_line():
    def lines(source):
        nodes = ast.walk(ast.parse(source))
        return {(node.name, node.lineno) for node in nodes if isinstance(node, ast.FunctionDef)}

    for module, folded in program().modules.items():
        assert lines(folded) <= lines(source_path(module).read_text(encoding="utf-8"))
