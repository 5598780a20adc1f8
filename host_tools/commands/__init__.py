"""One module for each subcommand, with `add_arguments(parser)` and `run(args)`."""

import argparse

from host_tools import outputs


def add_machine_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--machine", type=outputs.resolve, metavar="FILE", help="your own GumGum machine"
    )
