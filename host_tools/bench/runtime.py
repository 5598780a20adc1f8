"""Finds the functions and variables of the official MicroPython image, which has no symbols.

A bare chip is asked for the addresses of some built-ins, and the rest follows from those.
"""

import dataclasses
import functools
import struct
from pathlib import Path

from host_tools import boards, uf2
from host_tools.emulator import Chip

# Byte offsets in MicroPython 1.25's structures.
BUILTIN_CODE = 4
VARIADIC_BUILTIN_CODE = 8
UNBOUND_METHOD_FUNCTION = 8
TYPE_SLOT_NUMBERS = 8  # a byte each for make_new, print, call and so on
TYPE_SLOTS = 20
MAKE_NEW, CALL, ATTRIBUTES = 0, 2, 11
GLOBALS_TO_LOCK_DEPTH = -8  # these three are counted from the thread's `dict_globals`
GLOBALS_TO_HANDLER = 4
GLOBALS_TO_NAME_POOL = 20
HANDLER_SP = 44  # an exception handler's record holds the registers of whoever set it up
HANDLER_LR = 8
AREA_TABLE_SIZE, AREA_POOL, AREA_POOL_END = 4, 12, 16  # the heap's area starts with its table
BLOCK = 16  # of the heap
BLOCKS_PER_TABLE_BYTE = 4

_QUESTIONS = """
import framebuf, gc, micropython, sys
@micropython.asm_thumb
def assembly():
    nop()
def plain():
    pass
for thing in (micropython.heap_lock, micropython.heap_unlock, gc.collect, __import__, object,
              framebuf.FrameBuffer.fill_rect, type(assembly), plain, globals(), sys.modules):
    print(id(thing))
"""


@dataclasses.dataclass(frozen=True)
class Runtime:
    # Machine code.
    heap_lock: int
    heap_unlock: int
    collect: int
    allocate: int
    import_module: int
    fill_rect: int
    call_assembly: int
    # Data.
    bytecode_type: int
    modules: int
    lock_depth: int
    handler: int  # the innermost exception handler; every running function has one
    name_pool: int
    heap_area: int
    # How to tell a running function's handler, and where the function's state is from there.
    handler_return: int
    handler_to_state: int


@functools.cache
def find(image: Path | None) -> Runtime:
    chip = Chip(boards.load(), uf2.make({}, image), usb=True)
    word = chip.mcu.read_uint32
    answers = map(int, chip.execute(_QUESTIONS).split())
    lock, unlock, collect, importer, base, fill_rect, assembly, plain, main, modules = answers

    # object() checks its arguments and calls a helper; that calls m_malloc, and that gc_alloc.
    allocate = slot(chip, base, MAKE_NEW)
    for number in (1, 0, 0):
        allocate = _callee(chip, allocate, number)
    # At the prompt, the thread's locals and globals are both those of __main__.
    thread_globals = next(
        at for at in range(main, main - 256, -4) if word(at) == word(at - 4) == main
    )
    # The heap's area is known by a table whose size fits its pool.
    heap_area = next(
        at
        for at in range(main, main + 4096, 4)
        if word(at + AREA_POOL_END) - word(at + AREA_POOL)
        == word(at + AREA_TABLE_SIZE) * BLOCKS_PER_TABLE_BYTE * BLOCK
        > 100_000
    )
    found: list[tuple[int, int]] = []

    def study_handler() -> None:
        handler = word(thread_globals + GLOBALS_TO_HANDLER)
        for at in range(handler + HANDLER_LR, handler + HANDLER_SP, 4):
            if word(at) >> 24 == 0x20 and word(word(word(at))) == word(plain):
                found.append((word(handler + HANDLER_LR), at - handler))

    chip.watch(word(unlock + BUILTIN_CODE), study_handler)
    chip.execute("def locks():\n micropython.heap_lock()\n micropython.heap_unlock()\nlocks()")
    return Runtime(
        heap_lock=word(lock + BUILTIN_CODE),
        heap_unlock=word(unlock + BUILTIN_CODE),
        collect=word(collect + BUILTIN_CODE),
        allocate=allocate,
        import_module=word(importer + VARIADIC_BUILTIN_CODE),
        fill_rect=word(word(fill_rect + UNBOUND_METHOD_FUNCTION) + VARIADIC_BUILTIN_CODE),
        call_assembly=slot(chip, assembly, CALL),
        bytecode_type=word(plain),
        modules=modules,
        lock_depth=thread_globals + GLOBALS_TO_LOCK_DEPTH,
        handler=thread_globals + GLOBALS_TO_HANDLER,
        name_pool=thread_globals + GLOBALS_TO_NAME_POOL,
        heap_area=heap_area,
        handler_return=found[0][0],
        handler_to_state=found[0][1],
    )


def slot(chip: Chip, of_type: int, number: int) -> int:
    index = chip.mcu.read_uint8(of_type + TYPE_SLOT_NUMBERS + number) - 1
    return int(chip.mcu.read_uint32(of_type + TYPE_SLOTS + 4 * index))


def _callee(chip: Chip, function: int, number: int) -> int:
    """The target of one of a short function's BL instructions, if it lies within 4 MB."""
    start = function & ~1
    halves = struct.unpack("<32H", chip.read(start, 64))
    at = [n for n, half in enumerate(halves) if half >> 11 == 0b11110][number]
    offset = (halves[at] & 0x7FF) << 12 | (halves[at + 1] & 0x7FF) << 1
    return start + 2 * at + 4 + offset - (offset >> 22 << 23)
