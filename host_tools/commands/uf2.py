"""`pocketgames uf2`: MicroPython and the games in one file."""

import argparse
from pathlib import Path

from host_tools import boards, outputs, uf2
from host_tools.build import build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    parser.add_argument(
        "--micropython",
        type=Path,
        metavar="BASE.uf2",
        help="a local MicroPython image (default: the official one for the Pico, downloaded once)",
    )
    parser.add_argument(
        "--machine", type=Path, metavar="FILE", help="a GumGum machine file of your own"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT.uf2", help="the file to write"
    )


def run(args: argparse.Namespace) -> None:
    board = boards.load(args.board)
    output, base = args.output, args.micropython
    outputs.check(output, base, args.machine, boards.locate(args.board))
    data = uf2.make(build(board, args.machine), base)
    # Written in place, not renamed: the output may be the Pico's drive, which restarts at once.
    with outputs.writing(output):
        output.write_bytes(data)
    print(f"Wrote {output} ({len(data) // 1024} KiB) for the {board.name}.")
    print("Hold BOOTSEL while you plug the board in, then drag the file onto the RPI-RP2 drive.")
    print("That replaces everything on the board, saved games included.")
