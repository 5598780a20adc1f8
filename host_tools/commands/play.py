"""`pocketgames play`: the handheld in a window."""

import argparse
import dataclasses
import itertools
import os
from pathlib import Path

import platformdirs

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from host_tools import boards
from host_tools.errors import UserError
from host_tools.simulator import Handheld, saves
from host_tools.simulator.window import Closed, Window

CRASH_LOG = "saves/crash.log"
SPARE_PIN = 30  # past the chip's own, for a speaker that the board lacks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    parser.add_argument("--machine", type=Path, metavar="FILE", help="your own GumGum machine")
    parser.add_argument(
        "--scale", type=int, choices=range(1, 9), metavar="N", help="enlarge 1 to 8 times"
    )
    parser.add_argument(
        "--saves",
        type=Path,
        metavar="FOLDER",
        default=platformdirs.user_data_path("pocketgames") / "saves",
        help="where games and settings are kept (default: %(default)s)",
    )
    parser.add_argument("--frames", type=int, metavar="N", help="close after N frames, for scripts")


def run(args: argparse.Namespace) -> int:
    board = boards.load(args.board)
    if board.speaker is None:
        board = dataclasses.replace(board, speaker=SPARE_PIN)
    handheld = Handheld(board, seed=None, machine=args.machine)
    saves.mirror(handheld.flash, args.saves)
    log_before = handheld.flash.files.get(CRASH_LOG)
    frames = itertools.count(1)

    def count_frame() -> None:
        if args.frames is not None and next(frames) >= args.frames:
            raise Closed

    try:
        window = Window(handheld, args.scale, count_frame)
    except pygame.error as error:
        raise UserError(f"No window could be opened ({error}). Run this on a desktop.") from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and args.frames is None:
        raise UserError("There is no screen to open a window on. Run this on a desktop.")
    window.run()
    return int(handheld.flash.files.get(CRASH_LOG) != log_before)
