"""The Pico with the least heap, and with less still, as MicroPython 1.29 or Pimoroni's leave it."""

import pytest

from host_tools import boards
from host_tools.bench.session import Session
from host_tools.build import build
from host_tools.errors import UserError
from host_tools.uf2 import official, picos

OLDEST = picos.PICOS["pico_w"].release
NEWEST = picos.Release(
    "RPI_PICO_W-20260406-v1.28.0.uf2",
    "a0210c9c8a085391cb66f530c298a5a4fb804a9d072289254c24df5fdf210f7a",
)
NEWER_FOR_A_PICO = picos.Release(
    "RPI_PICO-20251209-v1.27.0.uf2",
    "7942ec963839ecd827887393020e73e6355647a79bc8737bbed7a1ed77145ce9",
)
WITHHELD = 20 * 1024


def fetched(release):
    try:
        return official.fetch(release)
    except UserError as error:
        pytest.skip(f"{release.file} SKIPPED. {error}")


def on_a_tight_pico_w(saves, release=NEWEST, board_name=boards.DEFAULT, withheld=WITHHELD):
    """With the shipped files. main.py forgets what a boot.py keeps, except in `sys.argv`."""
    board = boards.load(board_name)
    boot = {"boot.py": b"import sys\nsys.argv.append(bytearray(%d))" % withheld}
    return Session(board, build(board) | saves | boot, flash_cache=False, base=fetched(release))
