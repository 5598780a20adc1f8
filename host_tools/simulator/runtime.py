"""One private copy of the handheld's modules, so that handhelds share no state."""

import __future__

import builtins
import functools
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from host_tools.build.program import PACKAGES, program, source_path
from host_tools.simulator import kernels
from host_tools.simulator.flash import OS_CALLS, Flash

STANDINS = Path(__file__).parent / "standins"
_SAME_ON_BOTH = ("array", "binascii", "io", "json", "struct")


class Runtime:
    def __init__(self, flash: Flash, urandom: Callable[[int], bytes]) -> None:
        self._program = program()  # this one to the end, whatever is built meanwhile
        self.modules: dict[str, Any] = {name: import_module(name) for name in _SAME_ON_BOTH}
        self.modules["sys"] = SimpleNamespace(
            modules=self.modules,
            implementation=sys.implementation,
            print_exception=lambda error, file: traceback.print_exception(error, file=file),
        )
        self.modules["gc"] = SimpleNamespace(collect=lambda: None, threshold=lambda amount=None: -1)
        calls = {name: getattr(flash, name) for name in OS_CALLS}
        self.modules["os"] = SimpleNamespace(urandom=urandom, **calls)
        self._builtins = {**vars(builtins), "open": flash.open}
        viper = self.load("micropython")  # while CPython's own imports are still in reach
        self._builtins.update(ptr8=viper.ptr8, ptr16=viper.ptr16, ptr32=viper.ptr32)
        self._builtins["__import__"] = self._import
        self.load("firmware.drivers.thumb").blit = kernels.blit

    def load(self, name: str) -> Any:
        """The module of that dotted name, as the firmware would import it."""
        if name not in self.modules:
            code = self._code(name)
            parent, _, child = name.rpartition(".")
            package = self.load(parent) if parent else None
            module = self.modules[name] = ModuleType(name)
            vars(module)["__builtins__"] = self._builtins
            try:
                exec(code, vars(module))
            except BaseException:
                del self.modules[name]
                raise
            if package:
                setattr(package, child, module)
        return self.modules[name]

    def _import(
        self, name: str, _: Any = None, __: Any = None, names: Sequence[str] = (), level: int = 0
    ) -> Any:
        module = self.load(name)
        for child in names or ():
            if not hasattr(module, child):
                self.load(f"{name}.{child}")
        return module if names else self.modules[name.partition(".")[0]]

    def _code(self, name: str) -> CodeType:
        standin = STANDINS / f"{name.removeprefix('firmware.drivers.')}.py"
        if standin.is_file():
            return _compiled(standin, standin.read_text(encoding="utf-8"))
        if name in self._program.modules:
            return _compiled(source_path(name), self._program.modules[name])
        if name.partition(".")[0] in PACKAGES and source_path(name).name == "__init__.py":
            return _compiled(source_path(name), "")
        raise ImportError(f"no module named '{name}' on the handheld")


@functools.cache
def _compiled(path: Path, source: str) -> CodeType:
    # MicroPython never evaluates an annotation, and neither must this.
    return compile(source, path, "exec", __future__.annotations.compiler_flag)
