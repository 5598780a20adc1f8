import ast

import pytest

from host_tools.build.fold import Folder, is_empty
from host_tools.build.program import markers, program, sources
from host_tools.errors import UserError


def fold(source, **others):
    def sprite(name):
        if name != "pit":
            raise UserError(f"no sprite named '{name}'")
        return 7

    texts = {"p.m": source, **{f"p.{k}": v for k, v in others.items()}}
    screen = markers({"firmware.menus.title": "SCREEN = Title"}, program().assets)["screen"]
    return Folder(texts, {"sprite": sprite, "screen": screen}).fold("p.m")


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
        ("A = 1\ndef f():\n    global A\n    A = 2\n", "line 4: A is a constant"),
        ("from p import a\na.ONE = 2\n", "line 2: ONE is a constant"),
        ("import p.a\nx = p.a.ONE\n", "line 2: import ONE at the top"),
        ("x = load('a').ONE\n", "line 1: import ONE at the top"),
        ("from p.a import *\n", "line 1: name what you import"),
        ("def f(:\n", "line 1: invalid syntax"),
        ("def f(self):\n    self.app.open('menus.titel', 1)\n", "line 2: no module.*menus.title"),
        ("from firmware.names import screen\nx = screen('menus')\n", "line 2: no module 'menus'"),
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

    for module, source in sources().items():
        assert lines(program().modules.get(module, "")) <= lines(source)


@pytest.mark.parametrize(
    "source",
    [
        "A = 1\ndef f(A):\n    return A\nx = f(5), A\n",
        "A = 1\ndef f():\n    A = 7\n    return lambda: A\nx = f()(), A\n",
        "A = 1\ndef f(a=A):\n    A = 3\n    return a + A\nx = f()\n",
        "A = 1\nfirst = A\nA = 2\nx = first, A\n",
        "A = 1\nfor _ in 'ab':\n    A += 1\nx = A\n",
        "class B:\n    def f(self):\n        return 1\n"
        "class C(B):\n    def f(self):\n        raise NotImplementedError\n"
        "try:\n    x = C().f()\nexcept NotImplementedError:\n    x = 2\n",
    ],
)
def test_folded_code_gives_what_its_source_gives(source):
    assert run(fold(source))["x"] == run(source)["x"]


@pytest.mark.parametrize(
    "source", ["from p.a import ONE", "from p import a", "from p.b import TWO"]
)
def test_an_import_of_only_a_constant_loads_nothing(source):
    through = "from p.a import ONE\nTWO = ONE + 1\n"
    assert is_empty(fold(source, a="ONE = 1\ndef large(): pass\n", b=through))


def test_no_text_of_ours_is_reached_by_arithmetic():
    for name, source in sources().items():
        tree = ast.parse(source)
        named = {
            node.targets[0].id
            for node in tree.body
            if isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("words(")
        }
        for node in ast.walk(tree):
            if isinstance(node, ast.BinOp):
                for side in map(ast.unparse, (node.left, node.right)):
                    assert not side.startswith("words(") and side not in named, (name, node.lineno)
