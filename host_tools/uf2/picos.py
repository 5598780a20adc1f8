"""The two chips, the four Picos, and the official MicroPython that is pinned for each."""

import argparse
from typing import NamedTuple

from host_tools.errors import UserError
from host_tools.textfiles import plain_name


class Chip(NamedTuple):
    name: str
    family: int  # in the blocks of a UF2
    drive: str  # the label of its BOOTSEL drive, and the Board-ID there
    oldest: tuple[int, int]  # MicroPython


class Release(NamedTuple):
    file: str  # on micropython.org
    sha256: str


class Pico(NamedTuple):
    key: str
    name: str
    chip: Chip
    has_radio: bool

    @property
    def release(self) -> Release:
        return RELEASES[self.key]


RP2040 = Chip("RP2040", 0xE48BFF56, "RPI-RP2", (1, 25))
RP2350 = Chip("RP2350", 0xE48BFF59, "RP2350", (1, 26))  # 1.26 mends its DMA and its idling
CHIPS = (RP2040, RP2350)
PICOS = {
    "pico": Pico("pico", "Pico", RP2040, has_radio=False),
    "pico_w": Pico("pico_w", "Pico W", RP2040, has_radio=True),
    "pico2": Pico("pico2", "Pico 2", RP2350, has_radio=False),
    "pico2_w": Pico("pico2_w", "Pico 2 W", RP2350, has_radio=True),
}
DEFAULT = "pico"
RELEASES = {
    "pico": Release(
        "RPI_PICO-20250415-v1.25.0.uf2",
        "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864",
    ),
    "pico_w": Release(
        "RPI_PICO_W-20250415-v1.25.0.uf2",
        "d03ed810bacefd6aa2463d4826597d7f8db94710865d8bf67b3de66087507b10",
    ),
    "pico2": Release(
        "RPI_PICO2-20250911-v1.26.1.uf2",
        "0616a3a4298a3c32c9092b71a431867dafcb4250f467245bcf2b6fe9704e4548",
    ),
    "pico2_w": Release(
        "RPI_PICO2_W-20250911-v1.26.1.uf2",
        "ac3f6cc13ebeb07d1e7d27f3d3d61d8ff47bef3d636d41722087a5e72f809647",
    ),
}


def matching(chip: Chip, has_radio: bool) -> Pico:
    return next(p for p in PICOS.values() if (p.chip, p.has_radio) == (chip, has_radio))


def choose(key: str | None, found: Pico, subject: str) -> Pico:
    """The Pico that --pico names, if it has the chip that was found, or else the one found."""
    pico = PICOS[key] if key else found
    if pico.chip != found.chip:
        raise UserError(
            f"{subject} an {found.chip.name}, but a {pico.name} has an {pico.chip.name}. "
            f"Nothing was written. Use --pico {found.key}, or leave it out."
        )
    return pico


def add_argument(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--pico",
        type=plain_name,
        choices=PICOS,
        help=f"which Pico is in the handheld (default: {default})",
    )
