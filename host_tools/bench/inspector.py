"""Reads MicroPython's objects and call stack out of a chip's memory, and runs no code there."""

import functools
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from host_tools.bench import runtime
from host_tools.build.files import names_on_a_board
from host_tools.emulator.chip import RAM_START, Chip

NONE = 6

# Byte offsets in MicroPython 1.25's structures.
_TYPE_NAME = 6
_MAP_SIZE, _MAP_TABLE = 8, 12  # the same in a dictionary and in an instance
_MODULE_GLOBALS = 4
_MODULE_NAMES = 8
_ITEMS = 12  # of a list, a string or an array
_LIST_LENGTH = 8
_TUPLE_LENGTH, _TUPLE_ITEMS = 4, 8
_METHOD_FUNCTION = 4
_FUNCTION_MODULE, _FUNCTION_CODE = 4, 12
_ASSEMBLY_CODE = 8
_STATE_IP, _STATE_SLOTS, _STATE_VALUES = 4, 12, 20
_POOL_FIRST, _POOL_ROOM, _POOL_COUNT, _POOL_LENGTHS, _POOL_NAMES = 4, 8, 12, 20, 24


@functools.cache
def _long_names(module: str) -> dict[str, str]:
    return {short: name for name, short in names_on_a_board().get(module, {}).items()}


class Inspector:
    """An object is its address on the chip, or for a small integer its tagged word."""

    def __init__(self, chip: Chip, base: Path | None = None) -> None:
        """`base` is the chip's MicroPython, if it is not the Pico's pinned one."""
        self.chip = chip
        self.runtime = runtime.find(base)
        self.word = chip.mcu.read_uint32
        self._half = chip.mcu.read_uint16
        self._byte = chip.mcu.read_uint8
        self._names: dict[int, str] = {}

    def argument(self, number: int) -> int:
        """From a watch: an argument of the machine code that is being called."""
        return int(self.chip.mcu.core.registers[number])

    def is_heap_locked(self) -> bool:
        return bool(self._half(self.runtime.lock_depth))

    def is_text(self, thing: int) -> bool:
        return thing & 7 == 2 or self.type_name(thing) == "str"

    def text(self, string: int) -> str:
        if string & 7 == 2:
            return self._name(string >> 3)
        return self.chip.read(self.buffer(string), self.length(string)).decode(errors="replace")

    @staticmethod
    def integer(small: int) -> int:
        return (small >> 1) - (small >> 31 << 31)

    def members(self, owner: int) -> dict[str, int]:
        """What a dictionary or an instance holds under each name."""
        return {name: self.word(at) for name, at in self._places(owner)}

    def set_number(self, owner: int, name: str, number: int) -> None:
        self.chip.mcu.write_uint32(dict(self._places(owner))[name], number << 1 | 1)

    def _places(self, owner: int) -> Iterator[tuple[str, int]]:
        table = self.word(owner + _MAP_TABLE)
        for at in range(table, table + 8 * self.word(owner + _MAP_SIZE), 8):
            if (key := self.word(at)) & 7 == 2:
                yield self._name(key >> 3), at + 4

    def items(self, sequence: int) -> list[int]:
        """Of a list or a tuple."""
        if self.type_name(sequence) == "tuple":
            first, length = sequence + _TUPLE_ITEMS, self.word(sequence + _TUPLE_LENGTH)
        else:
            first, length = self.buffer(sequence), self.length(sequence)
        return [self.word(first + 4 * n) for n in range(length)]

    def length(self, array: int) -> int:
        return int(self.word(array + _LIST_LENGTH))

    def buffer(self, array: int) -> int:
        """The address of an array's content."""
        return int(self.word(array + _ITEMS))

    def type_name(self, thing: int) -> str:
        return "" if thing & 3 else self._name(self._half(self.word(thing) + _TYPE_NAME))

    def module_of(self, instance: int) -> str:
        """The name of the module that defines an instance's class."""
        attributes = runtime.slot(self.chip, self.word(instance), runtime.ATTRIBUTES)
        return self.text(self.members(attributes)["__module__"])

    def modules(self) -> dict[str, dict[str, int]]:
        """The globals of every loaded module."""
        loaded = self.members(self.runtime.modules).items()
        return {name: self.members(self.word(module + _MODULE_GLOBALS)) for name, module in loaded}

    def function_name(self, function: int) -> str:
        """Such as "firmware/app.py step", for a function of bytecode or a bound method."""
        kind = self.type_name(function)
        if kind in ("bound_method", "closure"):
            return self.function_name(self.word(function + _METHOD_FUNCTION))
        at = self.word(function + _FUNCTION_CODE)
        for _ in range(2):  # the signature and the sizes come first, in 7 bits a byte
            while self._byte(at) & 0x80:
                at += 1
            at += 1
        index = self._byte(at) & 0x7F
        while self._byte(at) & 0x80:
            at += 1
            index = index << 7 | self._byte(at) & 0x7F
        names = self.word(self.word(function + _FUNCTION_MODULE) + _MODULE_NAMES)
        module, name = self._name(self._half(names)), self._name(self._half(names + 2 * index))
        return f"{module} {_long_names(module).get(name, name)}"

    def is_native(self, function: int) -> bool:
        """Whether a function was compiled to machine code that lies in the heap."""
        return function >= RAM_START and self.word(function) != self.runtime.bytecode_type

    def machine_code(self, function: int) -> int:
        """Where the code of a viper or assembly function starts."""
        is_assembly = self.word(function + _FUNCTION_MODULE) <= 4  # there it holds its arity
        return int(self.word(function + (_ASSEMBLY_CODE if is_assembly else _FUNCTION_CODE)))

    def calls(self) -> Iterator[int]:
        """The state of each running function of bytecode, innermost first."""
        handler = self.word(self.runtime.handler)
        while handler:
            if self.word(handler + runtime.HANDLER_LR) == self.runtime.handler_return:
                yield self.word(handler + self.runtime.handler_to_state)
            handler = self.word(handler)

    def stack(self, depth: int | None = None) -> list[str]:
        return [self.function_name(self.word(state)) for state in islice(self.calls(), depth)]

    def place(self) -> tuple[int, int]:
        """The same for as long as one instruction of bytecode is being carried out."""
        state = next(self.calls(), 0)
        return state, self.word(state + _STATE_IP)

    def caller_self(self) -> int:
        """The first argument of the innermost running function."""
        state = next(self.calls())
        return int(self.word(state + _STATE_VALUES + 4 * (self._half(state + _STATE_SLOTS) - 1)))

    def name_storage(self) -> Iterator[int]:
        """Addresses within the heap blocks that hold interned names, which are never freed."""
        for pool in self._pools():
            yield pool
            names = range(self.word(pool + _POOL_COUNT))
            yield from (self.word(pool + _POOL_NAMES + 4 * number) for number in names)

    def name_pools(self) -> list[tuple[int, int]]:
        """How many names each pool in the heap holds, and how many it has room for."""
        return [(self.word(at + _POOL_COUNT), self.word(at + _POOL_ROOM)) for at in self._pools()]

    def _pools(self) -> list[int]:
        """Those in the heap, the oldest first."""
        pools = [self.word(self.runtime.name_pool)]
        while pools[0] >= RAM_START:
            pools.insert(0, self.word(pools[0]))
        return pools[1:]

    def _name(self, number: int) -> str:
        """An interned string."""
        if number not in self._names:
            pool = self.word(self.runtime.name_pool)
            while number < (first := self.word(pool + _POOL_FIRST) & 0x7FFF_FFFF):
                pool = self.word(pool)
            length = self._byte(self.word(pool + _POOL_LENGTHS) + number - first)
            address = self.word(pool + _POOL_NAMES + 4 * (number - first))
            self._names[number] = self.chip.read(address, length).decode(errors="replace")
        return self._names[number]
