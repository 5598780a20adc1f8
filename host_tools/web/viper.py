"""Translates the firmware's inner loops from viper to JavaScript.

WebAssembly's MicroPython has no viper, and as plain Python those loops are most of a slow frame.
A loop that only reckons with integers and pointers means the same in JavaScript, so the build
carries it over. Any other viper function stays Python, and is only slower.
"""

import ast
import re
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Translation:
    source: str  # the module without viper. Every line keeps its number, for tracebacks
    functions: dict[str, str]  # JavaScript, by the name that `source` finds it under in `page`


def translate(module: str, source: str) -> Translation:
    lines = _DECORATOR.sub("", source).split("\n")
    functions = {}
    for node in ast.parse(source).body if "micropython.viper" in source else ():
        if not (isinstance(node, ast.FunctionDef) and _is_viper_loop(node)):
            continue
        try:
            function = _Function(node)
        except _Untranslatable:
            continue
        name = f"{module}.{node.name}".replace(".", "_")
        functions[name] = function.javascript
        values = [*function.integers, *(f"_addressof({buffer})" for buffer in function.buffers)]
        parameters = ", ".join(argument.arg for argument in node.args.args)
        first, last = node.lineno - 1, node.end_lineno or node.lineno
        lines[first - 1] = f"from page import {name}; from uctypes import addressof as _addressof"
        lines[first:last] = [""] * (last - first)
        lines[first] = f"def {node.name}({parameters}): return {name}({', '.join(values)})"
    return Translation("\n".join(lines), functions)


def javascript_module(functions: dict[str, str]) -> str:
    """Its export takes a function that gives the views of MicroPython's memory."""
    entries = ",\n".join(f"{name}: {text}" for name, text in functions.items())
    return f"export const viperLoops = (heap) => ({{\n{entries}\n}});\n"


def _is_viper_loop(node: ast.FunctionDef) -> bool:
    """With no loop, crossing into JavaScript would cost more than it saves."""
    is_viper = [ast.unparse(mark) for mark in node.decorator_list] == ["micropython.viper"]
    return is_viper and any(isinstance(part, ast.While | ast.For) for part in ast.walk(node))


class _Function:
    """Takes its integer parameters, and then the address of each buffer that it points into."""

    def __init__(self, node: ast.FunctionDef) -> None:
        if node.args.defaults or node.args.kwonlyargs or node.args.posonlyargs:
            raise _Untranslatable
        kinds = {a.arg: ast.unparse(a.annotation) if a.annotation else "" for a in node.args.args}
        self.integers = [name for name, kind in kinds.items() if kind == "int"]
        self.buffers: list[str] = []
        self._objects = kinds.keys() - self.integers
        self._kinds = dict.fromkeys(self.integers, "int")  # in viper, a variable keeps its type
        body = self._block(node.body)
        parameters = [f"${name}" for name in self.integers] + [f"at_{b}" for b in self.buffers]
        variables = "".join(f"let ${name} = 0; " for name in self._kinds if name not in kinds)
        self.javascript = (
            f"({', '.join(parameters)}) => {{\nconst {{ bytes, halfwords, words }} = heap();\n"
            f"{variables}\n{body}\nreturn null; }}"
        )

    def _block(self, statements: list[ast.stmt]) -> str:
        return "{\n" + "\n".join(map(self._statement, statements)) + "\n}"

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Expr(ast.Constant()) | ast.Pass():
                return ""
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
        if isinstance(node, ast.Name) and node.id not in self._objects:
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
        return self._reckoning(node), "int"

    def _address(self, name: str) -> str:
        if self._kinds.get(name) in _VIEWS:
            return f"${name}"
        if name in self._kinds:  # an integer as an address means the chip's own registers
            raise _Untranslatable
        if name not in self.buffers:
            self.buffers.append(name)
        return f"at_{name}"

    def _reckoning(self, node: ast.expr) -> str:
        integer = self._integer
        match node:
            case ast.Constant(int(value)):
                return str(value).lower() if isinstance(value, bool) else f"({value} | 0)"
            case ast.Call(ast.Name("int"), [value], []):
                return f"({integer(value)} | 0)"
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
