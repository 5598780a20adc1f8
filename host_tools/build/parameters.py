"""Gives functions' parameters names that MicroPython already holds in its flash.

A compiled function keeps its parameters' names, for calls by keyword. The chip interns each new
one for good, which costs heap and slows every later import. Our code passes arguments by position
alone (a test sees to that), so the names can go. Local variables have none once compiled.
"""

import ast

# Methods of str, list and dict: a .mpy file refers to these by number.
_BUILT_IN_NAMES = (
    *("isalpha", "isdigit", "islower", "isspace", "isupper", "lstrip", "rstrip", "rindex"),
    *("rsplit", "endswith", "startswith", "popitem", "setdefault", "extend", "insert", "lower"),
)


def rename_parameters(source: str) -> str:
    """Edits the text: `ast.unparse` would bracket `a, b = c, d`, which then allocates a tuple."""
    tree = ast.parse(source)
    taken = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    spare = [name for name in _BUILT_IN_NAMES if name not in taken]
    edits = []
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and _is_simple(function):
            parameters = [one for one in function.args.args if one.arg != "self"]
            fresh = dict(zip((one.arg for one in parameters), spare, strict=False))
            uses = [(one.lineno, one.col_offset, one.arg) for one in parameters]
            for node in (node for part in function.body for node in ast.walk(part)):
                if isinstance(node, ast.Name):
                    uses.append((node.lineno, node.col_offset, node.id))
            edits += [(line, column, old, fresh[old]) for line, column, old in uses if old in fresh]
    lines = source.encode().split(b"\n")  # the parser counts columns in bytes
    for line, column, old, new in sorted(edits, reverse=True):
        text = lines[line - 1]
        lines[line - 1] = text[:column] + new.encode() + text[column + len(old) :]
    return b"\n".join(lines).decode()


def _is_simple(function: ast.FunctionDef) -> bool:
    """Assembly names its parameters after registers, and inner scopes could shadow one."""
    if any("asm_thumb" in ast.unparse(decorator) for decorator in function.decorator_list):
        return False
    scopes = (ast.FunctionDef, ast.Lambda, ast.ClassDef, ast.Nonlocal)
    return not any(isinstance(n, scopes) for part in function.body for n in ast.walk(part))
