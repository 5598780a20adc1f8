"""`pocketgames web`: the games as one HTML file, or as a site that installs."""

import argparse

from host_tools import boards, outputs, web
from host_tools.commands import add_machine_argument
from host_tools.errors import UserError
from host_tools.web import site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    add_machine_argument(parser)
    target = parser.add_mutually_exclusive_group()
    target.add_argument(
        "--site",
        type=outputs.resolve,
        metavar="FOLDER",
        help="write a site instead, to put on a web host and install from there",
    )
    target.add_argument(
        "-o",
        "--output",
        type=outputs.resolve,
        default="pocketgames.html",
        metavar="OUT.html",
        help="the file to write (default: %(default)s)",
    )
    parser.add_argument(
        "--bench",
        type=int,
        nargs="?",
        const=20,
        metavar="SECONDS",
        help="then time the page in Chromium, playing each game for so long (default: %(const)s)",
    )


def run(args: argparse.Namespace) -> None:
    if args.site:
        if args.bench is not None:
            raise UserError("--bench times the one HTML file. Run it without --site.")
        site.write(args.site, boards.load(args.board), args.machine)
        print(f"Wrote {args.site}. Copy it to a web host with https, and open it on a phone.")
        return
    with outputs.reserved(args.output) as output:
        board = boards.load(args.board)
        page = web.make(board, args.machine)
    outputs.write(output, page)
    print(f"Wrote {output} ({len(page) // 1024} KiB), with the buttons of the {board.name}.")
    print("Open it in a browser, send it to a friend or put it on any web host.")
    if args.bench is not None:
        from host_tools.web import bench

        bench.report(output, board, args.bench)
