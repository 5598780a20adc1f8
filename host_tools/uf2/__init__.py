"""Joins a MicroPython image and our files into one UF2 to drag onto a Pico."""

from pathlib import Path

from host_tools.uf2 import blocks, image, picos


def make(files: dict[str, bytes], base: Path | None = None, pico: str = picos.DEFAULT) -> bytes:
    """A UF2 of `base`, or else of the official image for `pico`, whose flash holds `files`."""
    from host_tools.uf2 import filesystem, official  # their libraries are needed only here

    micropython = image.read(base or official.official_image(pico))
    sectors = filesystem.pack(files, micropython.filesystem_size)
    placed = {micropython.filesystem_start + offset: data for offset, data in sectors.items()}
    return blocks.encode(micropython.sectors | placed, micropython.chip)
