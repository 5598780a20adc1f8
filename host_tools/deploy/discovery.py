"""Finds the board from what the system lists. No serial port is opened here."""

import argparse
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from serial.tools import list_ports

from host_tools.deploy.identity import BOOTSEL
from host_tools.errors import UserError
from host_tools.uf2.picos import CHIPS, Chip

try:
    import psutil
except ImportError:  # only the search for drives needs it
    psutil = None

RASPBERRY_PI, MICROPYTHON = 0x2E8A, 0x0005
FAT = ("vfat", "msdos", "lifs", "fat", "fat12", "fat16")  # as Linux, macOS and Windows call it
LINUX_LABELS = Path("/dev/disk/by-label")


class Port(NamedTuple):
    name: str
    description: str
    likely: bool

    def __str__(self) -> str:
        return f"{self.name} ({self.description})"


class Drive(NamedTuple):
    """A board in BOOTSEL mode."""

    name: str
    chip: Chip

    def __str__(self) -> str:
        return f"{self.name} ({self.chip.name} in BOOTSEL mode)"


def add_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help="the board's serial port or BOOTSEL drive")


def usb_ports() -> list[Port]:
    ports = []
    for info in list_ports.comports():
        if info.vid is not None and info.pid is not None:
            # Other makers' builds of MicroPython keep the vendor, but take their own product id.
            is_micropython = info.pid == MICROPYTHON or info.manufacturer == "MicroPython"
            words = [f"USB {info.vid:04x}:{info.pid:04x}", info.product, info.serial_number]
            description = ", ".join(filter(None, words))
            ports.append(
                Port(info.device, description, info.vid == RASPBERRY_PI and is_micropython)
            )
    return sorted(ports, key=str)


def likely_ports() -> list[Port]:
    return [port for port in usb_ports() if port.likely]


def drive_at(folder: str) -> Drive | None:
    """Other makers' boot loaders have this file too, so the board's id decides."""
    with suppress(OSError), (Path(folder) / "INFO_UF2.TXT").open("rb") as file:
        lines = file.read(1024).splitlines()
        for chip in CHIPS:
            if f"Board-ID: {chip.drive}".encode() in lines:
                return Drive(folder, chip)
    return None


def drives() -> list[Drive]:
    # Only FAT volumes are looked into: a network share that is down would hang us.
    mounted = psutil.disk_partitions(all=True) if psutil else []
    folders = {part.device: part.mountpoint for part in mounted if part.fstype.lower() in FAT}
    return [drive for folder in sorted(folders.values()) if (drive := drive_at(folder))]


def find(named: str | None) -> Port | Drive:
    """What --port names, or else the only board there is."""
    if named:
        folder = named + "\\" if named.endswith(":") else named  # "E:" alone is not E's root
        if drive := drive_at(folder):
            return drive
        # pathlib's tests would raise for a port that is busy on Windows, or out of our reach.
        if os.path.isdir(folder) or os.path.isfile(named):
            raise UserError(
                f"{named} is neither a serial port nor a Pico's BOOTSEL drive. "
                "Leave out --port, or run `pocketgames doctor` to see what is connected."
            )
        return Port(named, "named by --port", likely=True)
    boards: list[Port | Drive] = [*likely_ports(), *drives()]
    if not boards:
        raise UserError(_none_found())
    if len(boards) > 1:
        choices = "".join(f"\n  --port {board}" for board in boards)
        raise UserError(f"{len(boards)} boards found. Unplug the others, or choose one:{choices}")
    return boards[0]


def _none_found() -> str:
    for label in (chip.drive for chip in CHIPS):
        if psutil and (LINUX_LABELS / label).exists():
            return (
                "A board is in BOOTSEL mode, but its drive is not mounted. Open it in the file "
                f"manager, or run `udisksctl mount -b {LINUX_LABELS / label}`, and try again."
            )
    lines = [
        "No board found.",
        "- Plug it in and switch it on. Try another cable: many carry only power.",
        "- If its screen has gone to sleep, press a button and plug it in again.",
        f"- If it is new, or runs something other than MicroPython, {BOOTSEL}",
    ]
    if not psutil:
        lines.append("- Without the package psutil, a BOOTSEL drive must be named with --port.")
    if others := usb_ports():
        lines.append("- These do not look like MicroPython, and were not opened. To try one, add:")
        lines += [f"  --port {port}" for port in others]
    return "\n".join(lines)
