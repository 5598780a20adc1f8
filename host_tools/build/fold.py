"""Replaces named constants with their values, across modules.

On the chip every global name costs heap and every use of one costs a look-up. MicroPython's
`const` avoids both, but only inside one module and only for code that imports `micropython`,
which the rules must not. So the build does it:

- `UPPER_NAME = <whole number>` at the top of a module is dropped, and each use becomes the number;
- a call of a marker from `firmware.names` becomes its value;
- imports that only served those, and `if TYPE_CHECKING:` blocks, are dropped;
- so are methods that only raise NotImplementedError, which cost 90 bytes each;
- viper's `-> None` and `Object` become `object`, the only spelling that it accepts.

Every line keeps its number, so a traceback in the simulator points into the source.
"""

import ast
from collections.abc import Callable, Mapping
from typing import TypeGuard

from host_tools.errors import UserError

Markers = Mapping[str, Callable[[str], int | bytes]]

MARKERS_MODULE = "firmware.names"
_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)


class Folder:
    """Folds the modules of `sources`, which maps each dotted name to its text."""

    def __init__(self, sources: Mapping[str, str], markers: Markers) -> None:
        self.sources = sources
        self.markers = markers
        self._modules: dict[str, _Module] = {}

    def module(self, name: str) -> "_Module":
        if name not in self._modules:
            self._modules[name] = _Module(name, self)
            self._modules[name].scan()
        return self._modules[name]

    def fold(self, name: str) -> str:
        return self.module(name).folded()


class _Module:
    def __init__(self, name: str, folder: Folder) -> None:
        self.name = name
        self.folder = folder
        self.tree = ast.parse(folder.sources[name], name)
        self.constants: dict[str, int] = {}
        self.modules: dict[str, str] = {}  # each local name of one of our modules
        self.markers: set[str] = set()
        self.dropped: list[ast.stmt] = []

    def scan(self) -> None:
        for statement in self.tree.body:
            match statement:
                case ast.ImportFrom(module=str(module)):
                    for alias in statement.names:
                        self._note_import(module, alias)
                case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
                    self.dropped.append(statement)
                case ast.Assign(targets=[ast.Name(id="TYPE_CHECKING")]):
                    self.dropped.append(statement)
                case ast.Assign(targets=[ast.Name(id=name)]) if name.isupper():
                    number = self._number(statement.value)
                    if number is not None:
                        self.constants[name] = number
                        self.dropped.append(statement)

    def _note_import(self, module: str, alias: ast.alias) -> None:
        local = alias.asname or alias.name
        if module == MARKERS_MODULE:
            self.markers.add(local)
        elif f"{module}.{alias.name}" in self.folder.sources:
            self.modules[local] = f"{module}.{alias.name}"
        elif module in self.folder.sources and alias.name.isupper():
            theirs = self.folder.module(module).constants
            if alias.name in theirs:
                self.constants[local] = theirs[alias.name]

    def _value(self, node: ast.AST) -> int | bytes | None:
        """What a constant's name or a marker's call stands for."""
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                return self.constants.get(name)
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner in self.modules:
                if name.isupper():
                    return self.folder.module(self.modules[owner]).constants.get(name)
            case ast.Call(func=ast.Name(id=marker), args=arguments) if marker in self.markers:
                match arguments:
                    case [ast.Constant(value=str(argument))]:
                        try:
                            return self.folder.markers[marker](argument)
                        except UserError as error:
                            raise self._error(node.lineno, str(error)) from None
                raise self._error(node.lineno, f"{marker}() takes one string, written in place.")
        return None

    def _number(self, expression: ast.expr) -> int | None:
        module = self

        class Substitute(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                value = module._value(node)
                return self.generic_visit(node) if value is None else ast.Constant(value)

        copy = Substitute().visit(_copy_of(expression))
        if not all(isinstance(node, _ARITHMETIC) for node in ast.walk(copy)):
            return None
        number = eval(ast.unparse(copy))  # only literals and operators are left
        return number if type(number) is int else None

    def _check_late_import(self, node: ast.ImportFrom) -> None:
        """Only imports at the top are followed, so a later one must not need a constant."""
        used = {ast.unparse(n) for n in ast.walk(self.tree) if isinstance(n, ast.Attribute)}
        for alias in node.names:
            inner = f"{node.module}.{alias.name}"
            if inner in self.folder.sources:
                names = self.folder.module(inner).constants
                needed = [name for name in names if f"{alias.asname or alias.name}.{name}" in used]
            elif node.module and node.module in self.folder.sources:
                needed = [n for n in self.folder.module(node.module).constants if n == alias.name]
            else:
                continue
            if needed:
                raise self._error(node.lineno, f"import {needed[0]} at the top of the module.")

    def _error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.name.replace('.', '/')}.py, line {line}: {message}")

    def folded(self) -> str:
        edits: list[tuple[ast.stmt | ast.expr, str]] = [(node, "") for node in self.dropped]
        still_named: set[str] = set()
        waiting: list[ast.AST] = [node for node in self.tree.body if node not in self.dropped]
        while waiting:
            node = waiting.pop()
            value = self._value(node)
            if value is not None:
                assert isinstance(node, ast.expr)
                edits.append((node, f"({value!r})"))
                continue
            if isinstance(node, ast.Name):
                if node.id in self.constants:
                    raise self._error(node.lineno, f"{node.id} is a constant. Do not assign to it.")
                still_named.add(node.id)
            elif isinstance(node, ast.ClassDef):
                abstract = [method for method in node.body if _is_abstract(method)]
                edits += [(method, "pass") for method in abstract]
                waiting += [part for part in ast.iter_child_nodes(node) if part not in abstract]
                continue
            elif isinstance(node, ast.FunctionDef) and node.decorator_list:
                annotations = [node.returns, *(argument.annotation for argument in node.args.args)]
                edits += [(hint, "(object)") for hint in annotations if _means_object(hint)]
            elif isinstance(node, ast.ImportFrom) and node not in self.tree.body:
                self._check_late_import(node)
            elif isinstance(node, ast.JoinedStr):
                raise self._error(node.lineno, "f-strings cannot be folded. Use % instead.")
            waiting.extend(ast.iter_child_nodes(node))

        spent = {*self.constants, *self.markers, *self.modules.keys() - still_named}
        for statement in self.tree.body:
            if isinstance(statement, ast.ImportFrom):
                names = [a for a in statement.names if (a.asname or a.name) not in spent]
                rest = ast.ImportFrom(statement.module, names, statement.level)
                edits.append((statement, ast.unparse(rest) if names else ""))
        return _edit(self.folder.sources[self.name], edits)


def _means_object(annotation: ast.expr | None) -> TypeGuard[ast.expr]:
    return annotation is not None and ast.unparse(annotation) in ("None", "Object")


def _is_abstract(method: ast.stmt) -> bool:
    if not isinstance(method, ast.FunctionDef) or method.decorator_list:
        return False
    body = method.body[ast.get_docstring(method) is not None :]
    return [ast.unparse(statement) for statement in body] == ["raise NotImplementedError"]


def _copy_of(expression: ast.expr) -> ast.expr:
    copy = ast.parse(ast.unparse(expression), mode="eval").body
    return ast.increment_lineno(copy, expression.lineno - 1)


def _edit(source: str, edits: list[tuple[ast.stmt | ast.expr, str]]) -> str:
    """Put each text in its node's place, with as many line ends as the node had."""
    data = source.encode()  # the parser counts columns in bytes
    starts = [0, 0]
    for line in data.split(b"\n"):
        starts.append(starts[-1] + len(line) + 1)
    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset))[::-1]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        padding = "\n" * (node.end_lineno - node.lineno)
        text = text[:-1] + padding + ")" if isinstance(node, ast.expr) else text + padding
        start = starts[node.lineno] + node.col_offset
        data = data[:start] + text.encode() + data[starts[node.end_lineno] + node.end_col_offset :]
    return data.decode()


def is_empty(source: str) -> bool:
    """Whether nothing but a docstring is left."""
    tree = ast.parse(source)
    return len(tree.body) == (ast.get_docstring(tree) is not None)
