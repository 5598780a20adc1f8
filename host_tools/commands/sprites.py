"""`pocketgames sprites`: build the art, bring a picture into it, or look at it."""

import argparse

import numpy as np

from host_tools import outputs, paths, sprites
from host_tools.errors import UserError, suggest, warn
from host_tools.sprites import colours, contact_sheet, importing, vision
from host_tools.sprites.art import to_pixels
from host_tools.sprites.manifest import Palette, read_manifest
from host_tools.sprites.picture import MAX_SIDE, Pixels, as_png, has_white_ground, read_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, summary: str, output: str | None = None) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary)
        added.add_argument(
            *("-o", "--output"),
            type=outputs.resolve,
            default=output,
            required=not output,
            help=f"default: {output}" if output else "a PNG file",
        )
        return added

    action("build", "check all the art and pack it for the handheld", "build/assets.bin")
    bring = action("import", "make a sprite of a drawing, and a preview", "build/import.png")
    preview = action("preview", "show any picture as the handheld would")
    sheet = action("sheet", "draw every sprite, with its cost in bytes")
    palette = action("palette", "write the colours for a paint program", "pocketgames.gpl")
    for one in (bring, preview):
        one.add_argument("image", type=outputs.resolve, metavar="IMAGE")
    for one in (preview, sheet):
        one.add_argument(
            "--vision", type=str.lower, choices=vision.KINDS, help="as seen with colour blindness"
        )
    for one in (preview, palette):
        one.add_argument("--folder", type=str.lower, help="use that folder's palette, as in attic")
    bring.add_argument(
        "--as", dest="target", required=True, metavar="SHEET:FRAME", help="such as attic.monster:3"
    )
    bring.add_argument("--dry-run", action="store_true", help="write only the preview")
    bring.add_argument("--keep-background", action="store_true", help="leave the paper in")
    bring.add_argument(
        "--mouth", type=int, metavar="PERCENT", help="how far down a monster's mouth opens"
    )


def run(args: argparse.Namespace) -> None:
    actions = (_build, _import, _preview, _sheet, _palette)
    with outputs.reserved(outputs.make_folder(args.output)):
        {action.__name__: action for action in actions}[f"_{args.action}"](args)


def _build(args: argparse.Namespace) -> None:
    from host_tools.build.assets import compile_assets  # a preview need not load the build

    assets = compile_assets()
    outputs.write(args.output, assets.pack)
    for folder in assets.art.palettes:
        print(contact_sheet.summary(assets.art, folder))
    print(contact_sheet.font_summary(assets.art.font))
    print(f"Wrote {args.output}: {len(assets.pack):,} bytes, with the words.")


def _import(args: argparse.Namespace) -> None:
    if args.mouth is not None and not 5 <= args.mouth <= 95:
        raise UserError(f"--mouth {args.mouth} is not within the drawing. Give 5 to 95.")
    target = importing.find_target(paths.SPRITES, args.target)
    sheet = importing.convert(args.image, target, args.keep_background, args.mouth)
    changes = [(target, sheet), *importing.matching_bodies(paths.SPRITES, target, sheet)]
    frames = [one[box] for box in target.frames.values() for one in (target.sheet, sheet)]
    outputs.write(args.output, as_png(contact_sheet.enlarged(frames, target.palette[0])))
    print(f"Wrote {args.output}: a preview, with the former picture on the left.")
    if not args.dry_run:
        kept = importing.replace(paths.SPRITES, changes)
        print("Changed " + " and ".join(str(one.entry.path) for one, _ in changes) + ".")
        print(f"To undo that, copy the former pictures back from {kept}.")


def _preview(args: argparse.Namespace) -> None:
    pixels = read_photo(args.image, MAX_SIDE)
    if has_white_ground(pixels):
        warn(
            f"{args.image}: nothing is clear, and its rim is white. "
            "If the export filled the background, export it with transparency."
        )
    if args.folder:
        palette = list(_palette_of(args.folder).values())
        _write(args, to_pixels(colours.nearest(pixels, palette) * (pixels[..., 3] > 0), palette))
        return
    count = colours.count_colours(pixels)
    if count > colours.OPAQUE_COLOURS:
        warn(
            f"{args.image} has {count:,} opaque colours; "
            f"reduced to at most {colours.OPAQUE_COLOURS}."
        )
    _write(args, colours.as_displayed(pixels))
    print("These are its own colours. For a sprite, use `sprites import`, or add --folder.")


def _sheet(args: argparse.Namespace) -> None:
    _write(args, contact_sheet.contact_sheet(sprites.load()))


def _palette(args: argparse.Namespace) -> None:
    palette = _palette_of(args.folder)
    if args.output.suffix.lower() == ".png":
        outputs.write(args.output, as_png(np.array([list(palette.values())], np.uint8)))
    elif args.output.suffix.lower() == ".gpl":
        rows = [f"{r:3} {g:3} {b:3}\t{name}\n" for name, (r, g, b) in palette.items()]
        outputs.write(args.output, f"GIMP Palette\nName: pocketgames\n#\n{''.join(rows)}".encode())
    else:
        raise UserError(f"{args.output}: a palette's name must end in .gpl or .png. Change it.")
    print(f"Wrote {args.output}: {len(palette)} colours, of which the first counts as clear.")


def _palette_of(folder: str | None) -> Palette:
    manifest = read_manifest(paths.SPRITES)
    palettes = manifest.palettes
    if folder and folder not in palettes:
        raise UserError(f"there is no folder named '{folder}'. {suggest(folder, palettes)}")
    return palettes[folder] if folder else manifest.palette


def _write(args: argparse.Namespace, pixels: Pixels) -> None:
    seen = vision.simulate(pixels, args.vision) if args.vision else pixels
    outputs.write(args.output, as_png(seen))
    print(f"Wrote {args.output}: a PNG of {pixels.shape[1]}×{pixels.shape[0]} pixels.")
