import ast

from host_tools.build.parameters import rename_parameters
from host_tools.build.program import program

SOURCE = """
step = 10
lower = 1000
def climb(height, step=step, *more):
    height += step + lower
    return [height + rung for rung in more]
def outer(height):
    def inner(step):
        return height - step
    return inner(1)
class Ladder:
    def rungs(self, height):
        self.height = height
        return self.height
"""


def test_renamed_functions_give_the_same_results():
    scope = {}
    exec(rename_parameters(SOURCE), scope)
    assert scope["climb"](1) == []
    assert scope["climb"](1, 2, 3, 4) == [1006, 1007]
    assert scope["outer"](5) == 4
    assert scope["Ladder"]().rungs(7) == 7
    assert not {"height", "step"} & set(scope["climb"].__code__.co_varnames)


def test_no_function_of_the_handheld_is_called_by_keyword():
    nodes = [node for source in program().modules.values() for node in ast.walk(ast.parse(source))]
    ours = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    by_keyword = {
        ast.unparse(node.func).rpartition(".")[2]
        for node in nodes
        if isinstance(node, ast.Call) and node.keywords
    }
    assert "SPI" in by_keyword
    assert not by_keyword & ours
