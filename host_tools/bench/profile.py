"""Where chip time goes: samples of the running function, by what the handheld was doing."""

import bisect
from collections import Counter, defaultdict

from host_tools.bench.inspector import Inspector
from host_tools.bench.runtime import AREA_POOL
from host_tools.emulator.chip import RAM_START

_SHOWN = 8


class Profile:
    def __init__(self) -> None:
        self._own: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._with_callees: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._ms: dict[str, float] = defaultdict(float)
        self._natives: list[tuple[int, str]] = []
        self._natives_of: object = None

    def sample(self, inspector: Inspector, occupation: str, ms: float) -> None:
        core = inspector.chip.mcu.core
        if core.waiting:
            return
        stack = inspector.stack() or ["MicroPython itself"]
        writes = inspector.chip.flash_writes
        if writes and inspector.chip.now_ms < writes[-1].end_ms:
            stack.insert(0, f"flash {writes[-1].kind}")
        elif core.pc >= inspector.word(inspector.runtime.heap_area + AREA_POOL) > RAM_START:
            stack.insert(0, self._native_name(inspector, occupation, core.pc))
        self._ms[occupation] += ms
        self._own[occupation][stack[0]] += 1
        self._with_callees[occupation].update(set(stack))

    def lines(self) -> list[str]:
        lines = []
        for occupation in sorted(self._ms, key=self._ms.__getitem__, reverse=True):
            own, whole = self._own[occupation], self._with_callees[occupation]
            total = own.total()
            lines.append(
                f"{occupation}: {self._ms[occupation]:.0f} ms awake (own %, with callees %)"
            )
            heavy = {name for name, _ in own.most_common(_SHOWN)}
            heavy |= {name for name, count in whole.items() if total / 5 < count < total * 0.95}
            for name in sorted(heavy, key=lambda name: (-own[name], -whole[name], name)):
                lines.append(f"  {own[name] / total:4.0%} {whole[name] / total:4.0%}  {name}")
        return lines

    def _native_name(self, inspector: Inspector, occupation: str, address: int) -> str:
        """Viper and assembly run from the heap: the nearest such function below the address."""
        if self._natives_of != (inspector, occupation):
            self._natives_of = (inspector, occupation)
            self._natives = sorted(
                (inspector.machine_code(value), f"{module}.{name} (native)")
                for module, members in inspector.modules().items()
                for name, value in members.items()
                if inspector.type_name(value) == "function" and inspector.is_native(value)
            )
        index = bisect.bisect(self._natives, (address + 1, ""))
        return self._natives[index - 1][1] if index else "native code"
