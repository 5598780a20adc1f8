"""Replaces named constants with their values, across modules.

On the chip every global name costs heap and every use of one costs a look-up. MicroPython's
`const` avoids both, but only inside one module and only for code that imports `micropython`,
which the rules must not. So the build does it:

- `UPPER_NAME = <whole number>` at the top of a module is dropped, and each use becomes the number;
- a call of a marker from `firmware.names` becomes its value;
- `if TYPE_CHECKING:` blocks are dropped;
- viper's `-> None` and `Object` become `object`, the only spelling that it accepts.

An import whose names are all folded loads nothing. A use that cannot be followed is refused. Every
line keeps its number, so a traceback points into the source.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import TypeGuard

from host_tools.errors import UserError

Markers = Mapping[str, Callable[..., object]]
Edit = tuple[ast.stmt | ast.expr, str]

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

    def is_constant(self, name: str) -> bool:
        """Whether any module has a constant of that name."""
        return any(name in self.module(module).constants for module in self.sources)


class _Module:
    def __init__(self, name: str, folder: Folder) -> None:
        self.name = name
        self.folder = folder
        try:
            self.tree = ast.parse(folder.sources[name], name)
        except SyntaxError as error:
            raise self._error(error.lineno or 1, f"{error.msg}. Correct it.") from None
        self.constants: dict[str, int] = {}
        self.modules: dict[str, str] = {}  # each local name of one of our modules
        self.markers: dict[str, str] = {}  # and of a marker
        self.dropped: list[ast.stmt] = []

    def scan(self) -> None:
        bindings = Counter(_bound_names(self.tree))
        for statement in self.tree.body:
            match statement:
                case ast.ImportFrom(module=str(module)):
                    for alias in statement.names:
                        self._note_import(module, alias, statement.lineno)
                case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
                    self.dropped.append(statement)
                case ast.Assign(targets=[ast.Name(id="TYPE_CHECKING")]):
                    self.dropped.append(statement)
                case ast.Assign(targets=[ast.Name(id=name)]) if name.isupper():
                    number = self._number(statement.value)
                    if number is not None and bindings[name] == 1:
                        self.constants[name] = number
                        self.dropped.append(statement)

    def _note_import(self, module: str, alias: ast.alias, line: int) -> None:
        local = alias.asname or alias.name
        if module == MARKERS_MODULE:
            self.markers[local] = alias.name
        elif f"{module}.{alias.name}" in self.folder.sources:
            self.modules[local] = f"{module}.{alias.name}"
        elif module in self.folder.sources and alias.name == "*":
            raise self._error(line, "name what you import, in place of *.")
        elif module in self.folder.sources and alias.name.isupper():
            theirs = self.folder.module(module).constants
            if alias.name in theirs:
                self.constants[local] = theirs[alias.name]

    def _value(self, node: ast.AST, hidden: frozenset[str] = frozenset()) -> object:
        """What a constant's name or a marker's call stands for. `hidden` are local variables."""
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name not in hidden:
                return self.constants.get(name)
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if name.isupper():
                if owner in self.modules and owner not in hidden:
                    number = self.folder.module(self.modules[owner]).constants.get(name)
                    if number is not None and not isinstance(node.ctx, ast.Load):
                        raise self._error(
                            node.lineno, f"{name} is a constant. Do not assign to it."
                        )
                    return number
            case ast.Call(func=ast.Name(id=name)) if name in self.markers and name not in hidden:
                return self._mark(self.markers[name], node)
        return None

    def _mark(self, marker: str, call: ast.Call) -> object:
        texts = [one.value for one in call.args if isinstance(one, ast.Constant)]
        wanted = self.folder.markers[marker].__code__.co_argcount
        if not len(call.args) == len(texts) == wanted or not all(type(t) is str for t in texts):
            takes = "one string, written in place" if wanted else "nothing"
            raise self._error(call.lineno, f"{marker}() takes {takes}.")
        try:
            return self.folder.markers[marker](*texts)
        except UserError as error:
            raise self._error(call.lineno, str(error)) from None

    def _number(self, expression: ast.expr) -> int | None:
        module = self

        class Substitute(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                value = module._value(node)
                return ast.Constant(value) if type(value) is int else self.generic_visit(node)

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

    def _check_attribute(self, node: ast.Attribute) -> None:
        """A constant is gone from its module, so `load("x").NAME` and `a.b.NAME` would fail."""
        owner = node.value
        is_module = ast.unparse(owner) in self.folder.sources or (
            isinstance(owner, ast.Call) and ast.unparse(owner.func) in ("load", "__import__")
        )
        if is_module and self.folder.is_constant(node.attr):
            raise self._error(node.lineno, f"import {node.attr} at the top of the module.")

    def _check_opening(self, call: ast.Call) -> None:
        """The name in `app.open("menus.title")` is checked as `screen` would."""
        match call:
            case ast.Call(
                func=ast.Attribute(
                    value=ast.Name("app") | ast.Attribute(attr="app"),
                    attr="open" | "replace" | "start_over",
                ),
                args=[ast.Constant(value=str()) as name, *_],
            ):
                self._mark("screen", ast.copy_location(ast.Call(call.func, [name], []), call))

    def _error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.name.replace('.', '/')}.py, line {line}: {message}")

    def folded(self) -> str:
        edits: list[Edit] = [(node, "") for node in self.dropped]
        still_named: set[str] = set()
        for statement in self.tree.body:
            if statement not in self.dropped:
                edits += self._edits(statement, frozenset(), still_named)
        spent = {*self.constants, *self.markers, *self.modules.keys() - still_named}
        for statement in self.tree.body:
            if isinstance(statement, ast.ImportFrom):
                edits.append((statement, _import_without(statement, spent)))
        return _edit(self.folder.sources[self.name], edits)

    def _edits(self, node: ast.AST, hidden: frozenset[str], named: set[str]) -> Iterator[Edit]:
        """The replacements within `node`. Adds to `named` the global names that are left."""
        value = self._value(node, hidden)
        if value is not None:
            assert isinstance(node, ast.expr)
            yield node, f"({value!r})"
            return
        match node:
            case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
                yield node, "pass"
                return
            case ast.Name(id=name) if name not in hidden:
                if name in self.constants:
                    raise self._error(node.lineno, f"{name} is a constant. Do not assign to it.")
                named.add(name)
            case ast.FunctionDef(decorator_list=[_, *_]):
                hints = [node.returns, *(argument.annotation for argument in node.args.args)]
                yield from ((hint, "(object)") for hint in hints if _means_object(hint))
            case ast.ImportFrom() if node not in self.tree.body:
                self._check_late_import(node)
            case ast.Attribute(attr=name) if name.isupper():
                self._check_attribute(node)
            case ast.Call():
                self._check_opening(node)
            case ast.JoinedStr():
                raise self._error(node.lineno, "f-strings cannot be folded. Use % instead.")
        body, inside = _scope_of(node)
        for child in ast.iter_child_nodes(node):
            yield from self._edits(child, hidden | inside if child in body else hidden, named)


def _import_without(statement: ast.ImportFrom, spent: set[str]) -> str:
    kept = [alias for alias in statement.names if (alias.asname or alias.name) not in spent]
    return ast.unparse(ast.ImportFrom(statement.module, kept, statement.level)) if kept else ""


def _scope_of(node: ast.AST) -> tuple[list[ast.stmt] | list[ast.expr], frozenset[str]]:
    """A function's body, and the variables that hide a global name there."""
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        return [], frozenset()
    parameters = {one.arg for one in ast.walk(node.args) if isinstance(one, ast.arg)}
    shared = {name for one in ast.walk(node) if isinstance(one, ast.Global) for name in one.names}
    body: list[ast.stmt] | list[ast.expr]
    body = node.body if isinstance(node, ast.FunctionDef) else [node.body]
    return body, frozenset(parameters | set(_bound_names(node)) - shared)


def _bound_names(scope: ast.AST) -> Iterator[str]:
    """Each name that is assigned in the scope itself, once for each place."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef | ast.comprehension):
            yield from _bound_names(node)


def _means_object(annotation: ast.expr | None) -> TypeGuard[ast.expr]:
    return annotation is not None and ast.unparse(annotation) in ("None", "Object")


def _copy_of(expression: ast.expr) -> ast.expr:
    copy = ast.parse(ast.unparse(expression), mode="eval").body
    return ast.increment_lineno(copy, expression.lineno - 1)


def _edit(source: str, edits: list[Edit]) -> str:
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
