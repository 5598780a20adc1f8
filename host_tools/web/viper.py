"""Translates the firmware's inner loops from viper to JavaScript.

WebAssembly's MicroPython has no viper, and as plain Python those loops are most of a slow frame.
A function that only reckons with integers and pointers, and calls others of its kind, means the
same in JavaScript, so the build carries it over. Any other stays Python, and is only slower.
"""

import ast
import contextlib
import re

_DECORATOR = re.compile(r"^ *@micropython\.(viper|native)\b.*$", re.MULTILINE)
_VIEWS = {"ptr8": ("bytes", 0), "ptr16": ("halfwords", 1), "ptr32": ("words", 2)}  # and the shift
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "({0} + {1} | 0)",  # viper's integers wrap at 32 bits
    ast.Sub: "({0} - {1} | 0)",
    ast.Mult: "Math.imul({0}, {1})",
    ast.FloorDiv: "Math.floor({0} / {1})",
    ast.Mod: "({0} - Math.floor({0} / {1}) * {1})",
    ast.LShift: "({0} << {1})",
    ast.RShift: "({0} >> {1})",
    ast.BitAnd: "({0} & {1})",
    ast.BitOr: "({0} | {1})",
    ast.BitXor: "({0} ^ {1})",
    ast.USub: "(-{0} | 0)",
    ast.Invert: "(~{0})",
    ast.Not: "(!{0})",
    ast.And: " && ",
    ast.Or: " || ",
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}


class _Untranslatable(Exception):
    """The function needs Python's objects."""


def translate(sources: dict[str, str]) -> tuple[dict[str, str], str]:
    """The modules without viper, and the JavaScript module that they import from as `page`.

    Every line keeps its number, for tracebacks. The JavaScript exports `viperLoops`, which takes a
    function that gives the views of MicroPython's memory.
    """
    program = _Program(sources)
    plain, functions = {}, []
    for module, source in sources.items():
        lines = _DECORATOR.sub("", source).split("\n")
        for name in program.definitions(module):
            if function := program.translated(module, name):
                function.replace_in(lines)
                functions.append(function)
        plain[module] = "\n".join(lines)
    code = "\n".join(function.javascript for function in functions)
    names = ", ".join(function.name for function in functions)
    return plain, f"export function viperLoops(heap) {{\n{code}\nreturn {{ {names} }};\n}}\n"


class _Program:
    def __init__(self, sources: dict[str, str]) -> None:
        self._statements = {
            module: ast.parse(source).body
            for module, source in sources.items()
            if "micropython.viper" in source
        }
        self._functions: dict[tuple[str, str], _Function | None] = {}

    def definitions(self, module: str) -> dict[str, ast.FunctionDef]:
        return {
            node.name: node
            for node in self._statements.get(module, ())
            if isinstance(node, ast.FunctionDef)
            and [ast.unparse(mark) for mark in node.decorator_list] == ["micropython.viper"]
        }

    def translated(self, module: str, name: str) -> "_Function | None":
        """The function that the module knows by that name, if it can be translated."""
        for node in self._statements.get(module, ()):
            if isinstance(node, ast.ImportFrom) and name in map(ast.unparse, node.names):
                return self.translated(node.module or "", name)
        if (module, name) not in self._functions:
            self._functions[module, name] = None  # which is what a call of itself finds
            if definition := self.definitions(module).get(name):
                with contextlib.suppress(_Untranslatable):
                    self._functions[module, name] = _Function(self, module, definition)
        return self._functions[module, name]


def _at(buffer: str) -> str:
    """The parameter that holds a buffer's address."""
    return f"at_{buffer.replace('.', '$')}"


def _found(buffer: str) -> str:
    """In Python. A buffer of another module, which a callee uses, goes by its dotted name."""
    module, _, name = buffer.rpartition(".")
    return f"_modules[{module!r}].{name}" if module else name


class _Function:
    """In JavaScript it takes its integers, and then the address of each buffer that it uses."""

    def __init__(self, program: _Program, module: str, node: ast.FunctionDef) -> None:
        self._program, self._node, self.module = program, node, module
        self.name = f"{module}.{node.name}".replace(".", "_")
        self.parameters = [argument.arg for argument in node.args.args]
        self.integers = [
            a.arg for a in node.args.args if a.annotation and ast.unparse(a.annotation) == "int"
        ]
        self.buffers: dict[str, str] = {}  # each with the function that gives its address
        self._kinds = dict.fromkeys(self.integers, "int")  # in viper, a variable keeps its type
        self._loops = False
        body = self._block(node.body)
        if not self._loops:  # crossing into JavaScript would cost more than it saves
            raise _Untranslatable
        parameters = [f"${name}" for name in self.integers] + [*map(_at, self.buffers)]
        variables = "".join(
            f"let ${name} = 0; " for name in self._kinds if name not in self.integers
        )
        self.javascript = (
            f"function {self.name}({', '.join(parameters)}) {{\n"
            f"const {{ bytes, halfwords, words }} = heap();\n{variables}\n{body}\nreturn null;\n}}"
        )

    def replace_in(self, lines: list[str]) -> None:
        """Put an import in the decorator's place, and a call in that of the translated lines."""
        node = self._node
        imports = f"from page import {self.name}; from micropython import _address, _addresses"
        imports += "; from sys import modules as _modules"
        lines[node.decorator_list[0].lineno - 1] = imports
        values = [*self.integers, *(f"{how}({_found(b)})" for b, how in self.buffers.items())]
        first = node.body[0]
        start, end = first.lineno - 1, node.end_lineno or first.lineno
        lines[start:end] = [""] * (end - start)
        lines[start] = f"{' ' * first.col_offset}return {self.name}({', '.join(values)})"

    def _block(self, statements: list[ast.stmt]) -> str:
        return "{\n" + "\n".join(map(self._statement, statements)) + "\n}"

    def _statement(self, node: ast.stmt) -> str:
        self._loops |= isinstance(node, ast.While | ast.For)
        match node:
            case ast.Expr(ast.Constant()) | ast.Pass():
                return ""
            case ast.Expr(ast.Call() as call):
                return f"{self._integer(call)};"
            case ast.Break() | ast.Continue():
                return f"{ast.unparse(node)};"
            case ast.Return(value):
                return f"return {self._integer(value) if value else 'null'};"
            case ast.If(test, body, otherwise):
                return (
                    f"if ({self._integer(test)}) {self._block(body)} else {self._block(otherwise)}"
                )
            case ast.While(test, body, []):
                return f"while ({self._integer(test)}) {self._block(body)}"
            case ast.For(target, ast.Call(ast.Name("range"), [*bounds], []), body, []):
                return self._counting(target, bounds, body)
            case ast.AugAssign(target, operator, value):
                return self._assignment([([target], ast.BinOp(target, operator, value))])
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                return self._assignment([([t], v) for t, v in zip(targets, values, strict=True)])
            case ast.Assign(targets, value):
                return self._assignment([(targets, value)])
        raise _Untranslatable

    def _counting(self, target: ast.expr, bounds: list[ast.expr], body: list[ast.stmt]) -> str:
        given = [self._integer(bound) for bound in bounds]
        start, stop, step = (["0", *given, "1"] if len(given) == 1 else [*given, "1"])[:3]
        return (
            f"for (let count = {start}, stop = {stop}, step = {step}; "
            "step > 0 ? count < stop : count > stop; count += step) "
            f"{{ {self._target(target, 'int')} = count; {self._block(body)} }}"
        )

    def _assignment(self, pairs: list[tuple[list[ast.expr], ast.expr]]) -> str:
        """All values first, and then the targets from left to right, as in Python."""
        values = [self._value(value) for _, value in pairs]
        text = "".join(f"const value{n} = {code}; " for n, (code, _) in enumerate(values))
        for n, (targets, _) in enumerate(pairs):
            text += "".join(f"{self._target(t, values[n][1])} = value{n}; " for t in targets)
        return f"{{ {text}}}"

    def _target(self, node: ast.expr, kind: str) -> str:
        if isinstance(node, ast.Name) and node.id not in self.parameters:
            self._kinds.setdefault(node.id, kind)
        code, its_kind = self._value(node)
        if its_kind != kind:
            raise _Untranslatable
        return code

    def _integer(self, node: ast.expr) -> str:
        code, kind = self._value(node)
        if kind != "int":
            raise _Untranslatable
        return code

    def _value(self, node: ast.expr) -> tuple[str, str]:
        """The code, and its kind: "int", or a pointer's cast. A pointer is an address."""
        match node:
            case ast.Name(name) if name in self._kinds:
                return f"${name}", self._kinds[name]
            case ast.Call(ast.Name(cast), [ast.Name(name)], []) if cast in _VIEWS:
                return self._address(name), cast
            case ast.Call(ast.Name(cast), [ast.Subscript(ast.Name(name), at)], []) if (
                cast in _VIEWS
            ):
                addresses = self._address(name, "_addresses")  # of a list of buffers
                return f"words[({addresses} >> 2) + {self._integer(at)}]", cast
        return self._reckoning(node), "int"

    def _address(self, name: str, how: str = "_address") -> str:
        if self._kinds.get(name) in _VIEWS and how == "_address":
            return f"${name}"
        # An integer as an address means the chip's own registers.
        if name in self._kinds or self.buffers.setdefault(name, how) != how:
            raise _Untranslatable
        return _at(name)

    def _call(self, name: str, arguments: list[ast.expr]) -> str:
        callee = self._program.translated(self.module, name)
        if not callee or len(arguments) != len(callee.parameters):
            raise _Untranslatable
        self._loops = True
        given = dict(zip(callee.parameters, arguments, strict=True))
        values = [self._integer(given[parameter]) for parameter in callee.integers]
        for buffer, how in callee.buffers.items():
            match given.get(buffer):
                case ast.Name(ours):
                    values.append(self._address(ours, how))
                case None if callee.module == self.module and buffer not in self.parameters:
                    values.append(self._address(buffer, how))  # a global of both
                case None if callee.module != self.module:
                    theirs = buffer if "." in buffer else f"{callee.module}.{buffer}"
                    values.append(self._address(theirs, how))
                case _:
                    raise _Untranslatable
        return f"{callee.name}({', '.join(values)})"

    def _reckoning(self, node: ast.expr) -> str:
        integer = self._integer
        match node:
            case ast.Constant(int(value)):
                return str(value).lower() if isinstance(value, bool) else f"({value} | 0)"
            case ast.Call(ast.Name("int"), [value], []):
                return f"({integer(value)} | 0)"
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
            case ast.Subscript(pointer, index):
                address, cast = self._value(pointer)
                if cast in _VIEWS:
                    view, shift = _VIEWS[cast]
                    return f"{view}[({address} >> {shift}) + {integer(index)}]"
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)].format(integer(left), integer(right))
            case ast.UnaryOp(sign, value) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)].format(integer(value))
            case ast.BoolOp(joint, values):
                return f"({_OPERATORS[type(joint)].join(map(integer, values))})"
            case ast.IfExp(test, value, otherwise):
                return f"({integer(test)} ? {integer(value)} : {integer(otherwise)})"
            case ast.Compare(first, tests, others) if all(type(t) in _OPERATORS for t in tests):
                sides = [integer(side) for side in (first, *others)]
                pairs = zip(sides, tests, sides[1:], strict=False)
                return f"({' && '.join(f'{a} {_OPERATORS[type(t)]} {b}' for a, t, b in pairs)})"
        raise _Untranslatable
