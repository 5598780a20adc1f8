"""What the window plays on: the simulator's handheld, or the emulated chip."""

from typing import Protocol

from host_tools.panel import Panel


class Device(Protocol):
    error: str  # what has stopped the program, or nothing
    has_crashed: bool  # whether that ever happened

    @property
    def panel(self) -> Panel: ...

    @property
    def brightness(self) -> float: ...

    @property
    def tone(self) -> int: ...

    def set_button(self, action: str, is_down: bool) -> None: ...

    def point(self, what: str, *values: int | str) -> bool:
        """Call that method of firmware/ui/pointer.py, and give its answer. A chip has none."""

    def run(self, ms: int) -> float:
        """Let that much time pass, and return how much did: a slow device may do less."""

    def rebuild(self, in_place: bool) -> str:
        """Start the program as it now is, and say so. If the build raises, the old one stays.

        `in_place` asks to go on in the same game or menu, and not from the title.
        """
