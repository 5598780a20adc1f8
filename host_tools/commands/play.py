"""`pocketgames play`: the handheld in a window."""

import argparse
import importlib.util
import os
import sys

import platformdirs

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from host_tools import boards, needs, outputs
from host_tools.boards import Board
from host_tools.commands import add_machine_argument
from host_tools.errors import UserError
from host_tools.simulator import saves, watcher
from host_tools.simulator.simulated import Simulated
from host_tools.simulator.window import Device, Window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    add_machine_argument(parser)
    parser.add_argument(
        "--scale", type=int, choices=range(1, 9), metavar="N", help="enlarge 1 to 8 times"
    )
    parser.add_argument(
        "--saves",
        type=outputs.resolve,
        metavar="FOLDER",
        default=platformdirs.user_data_path("pocketgames") / "saves",
        help="where games and settings are kept (default: %(default)s)",
    )
    parser.add_argument(
        "--chip", action="store_true", help="run the real UF2 on the emulated RP2040"
    )
    parser.add_argument("--frames", type=int, metavar="N", help="close after N frames, for scripts")


def run(args: argparse.Namespace) -> int:
    """1 if the firmware crashed meanwhile."""
    board = boards.load(args.board)
    frames = None if args.frames is None else max(args.frames, 1)
    with saves.claimed(args.saves):
        sources = watcher.Sources(args.machine)  # first, so that no edit is missed
        device = _device(args, board)
        try:
            try:
                window = Window(board, device, sources, args.scale)
            except pygame.error as error:
                cure = "Run this on a desktop."
                raise UserError(f"No window could be opened ({error}). {cure}") from None
            if pygame.display.get_driver() in ("offscreen", "dummy") and frames is None:
                raise UserError("There is no screen to open a window on. Run this on a desktop.")
            window.run(frames)
        finally:
            pygame.quit()
    return int(device.has_crashed)


def _device(args: argparse.Namespace, board: Board) -> Device:
    if not args.chip:
        return Simulated(board, args.saves, args.machine)
    if not importlib.util.find_spec("rp2040py"):
        raise UserError(f"--chip needs the emulator. {needs.EMULATOR_CURE}")
    from host_tools.emulator import native
    from host_tools.simulator.emulated import Emulated

    if not native.load():
        print("With no C compiler (cc), the title alone takes minutes.", file=sys.stderr)
    return Emulated(board, args.saves, args.machine)
