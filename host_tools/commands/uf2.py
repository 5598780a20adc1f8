"""`pocketgames uf2`: MicroPython and the games in one file."""

import argparse

from host_tools import boards, outputs, uf2
from host_tools.build import build
from host_tools.commands import add_machine_argument
from host_tools.uf2 import image, picos


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    picos.add_argument(parser, "pico, whose file runs on a Pico W too")
    parser.add_argument(
        "--micropython",
        type=outputs.resolve,
        metavar="BASE.uf2",
        help="a local MicroPython image (default: the official one for --pico, downloaded once)",
    )
    add_machine_argument(parser)
    parser.add_argument("-o", "--output", type=outputs.resolve, required=True, metavar="OUT.uf2")


def run(args: argparse.Namespace) -> None:
    base = args.micropython
    with outputs.reserved(args.output) as output:
        board = boards.load(args.board)
        pico = picos.PICOS[args.pico or board.pico or picos.DEFAULT]
        if base:
            found = image.read(base).pico
            named = picos.choose(args.pico, found, f"{base} is for")
            pico = found if found.has_radio else named
        boards.check_pico(board, pico.key)
        data = uf2.make(build(board, args.machine), base, pico.key)
    outputs.write(output, data)
    print(f"Wrote {output} ({len(data) // 1024} KiB) for the {board.name}, with a {pico.name}.")
    print(f"Plug the board in with BOOTSEL held, and drag it onto the {pico.chip.drive} drive.")
    print("That replaces everything on the board, saved games included.")
    if not (args.pico or base or board.pico):
        print(f"If the drive is called {picos.RP2350.drive}, it is a Pico 2: add --pico pico2.")
