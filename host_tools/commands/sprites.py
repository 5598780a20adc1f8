"""`pocketgames sprites`: build the art, preview any picture, or draw a contact sheet."""

import argparse

from host_tools import outputs, sprites
from host_tools.errors import warn
from host_tools.sprites import colours, contact_sheet, vision
from host_tools.sprites.picture import Pixels, as_png, has_white_ground, read_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    build = actions.add_parser("build", help="check all the art and pack it for the handheld")
    build.add_argument(
        "-o",
        "--output",
        type=outputs.resolve,
        default="build/assets.bin",
        help="default: %(default)s",
    )
    preview = actions.add_parser("preview", help="show any picture as the handheld would")
    preview.add_argument("image", type=outputs.resolve, metavar="IMAGE")
    sheet = actions.add_parser("sheet", help="draw every sprite, with its cost in bytes")
    for action in (preview, sheet):
        action.add_argument(
            "-o", "--output", type=outputs.resolve, required=True, metavar="OUT.png"
        )
        action.add_argument(
            "--vision", type=str.lower, choices=vision.KINDS, help="as seen with colour blindness"
        )


def run(args: argparse.Namespace) -> None:
    with outputs.reserved(outputs.make_folder(args.output)):
        {"build": _build, "preview": _preview, "sheet": _sheet}[args.action](args)


def _build(args: argparse.Namespace) -> None:
    from host_tools.build.assets import compile_assets  # a preview need not load the build

    art = sprites.load(warn=lambda _: None)  # compiling loads it again, and warns
    pack = compile_assets().pack
    outputs.write(args.output, pack)
    for folder in art.palettes:
        print(contact_sheet.summary(art, folder))
    print(contact_sheet.font_summary(art.font))
    print(f"Wrote {args.output}: {len(pack):,} bytes, with the words.")


def _preview(args: argparse.Namespace) -> None:
    pixels = read_picture(args.image)
    count = colours.count_colours(pixels)
    if count > colours.OPAQUE_COLOURS:
        warn(
            f"{args.image} has {count:,} opaque colours; "
            f"reduced to at most {colours.OPAQUE_COLOURS}."
        )
    if has_white_ground(pixels):
        warn(
            f"{args.image}: nothing is clear, and its rim is white. "
            "If the export filled the background, export it with transparency."
        )
    _write(args, colours.as_displayed(pixels))


def _sheet(args: argparse.Namespace) -> None:
    _write(args, contact_sheet.contact_sheet(sprites.load()))


def _write(args: argparse.Namespace, pixels: Pixels) -> None:
    seen = vision.simulate(pixels, args.vision) if args.vision else pixels
    outputs.write(args.output, as_png(seen))
    print(f"Wrote {args.output}: a PNG of {pixels.shape[1]}×{pixels.shape[0]} pixels.")
