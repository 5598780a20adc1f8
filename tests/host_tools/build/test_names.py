import subprocess

import pytest

from host_tools.build.files import compile_module
from host_tools.build.names import renamed, short_names, table_of

MODULES = {
    "base": """
class Base:
    def __init__(self, amount):
        self._of_base = amount
    def total(self):
        return self._of_base + self._hook()
""",
    "child": """
from base import Base
_table = [100]
def _twice(operand, by_keyword=0):
    return 2 * operand + by_keyword
class Child(Base):
    def __init__(self, first, second):
        super().__init__(first)
        self._of_child, self._by_string, self.public = second, 7, 0
    def _hook(self):
        return _twice(self._of_child, by_keyword=_table[0]) + getattr(self, "_by_string")
def shadows(len, _table):
    return len + _table
print(Child(1, 20).total(), shadows(1, 2), len("four"))
""",
}


def test_only_names_that_nobody_else_can_ask_for_change():
    assert short_names(MODULES) == {
        "base": {},
        "child": {"_of_child": "_0", "_table": "_1", "_twice": "_2"},
    }


@pytest.mark.micropython
def test_the_renamed_modules_do_the_same(micropython, tmp_path):
    for module, changes in short_names(MODULES).items():
        code = renamed(compile_module(MODULES[module], module), changes)
        assert not {name for name, _, _ in table_of(code)} & changes.keys()
        (tmp_path / f"{module}.mpy").write_bytes(code)
    command = [micropython, "-c", "import child"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ["148", "3", "4"]
