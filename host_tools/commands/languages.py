"""`pocketgames languages`: what each language lacks, and what does not fit."""

import argparse
import io
import json
import sys

from host_tools import outputs, paths, sprites
from host_tools.build import words
from host_tools.errors import UserError, suggest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "code",
        nargs="?",
        type=str.lower,
        help="one language, such as fr: print the texts that it lacks, ready to be translated",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write them to a new file instead")


def run(args: argparse.Namespace) -> int:
    survey = words.survey(paths.SOURCE / "firmware", sprites.load().font)
    known = {language.code: language for language in survey.languages}
    if args.code and not words.is_code(args.code):
        raise UserError(f"'{args.code}' is not a language's code. {suggest(args.code, known)}")
    chosen = [known.get(args.code, words.Language(args.code, ""))] if args.code else known.values()
    lines = []
    for language in chosen:
        lines += _findings(survey, language)
        lines += _blanks_to_fill(survey, language) if args.code else []
    if args.output:
        outputs.create(args.output, "\n".join([*lines, ""]).encode())
        print(f"Wrote {args.output}.")
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # Windows would fill a file in its code page
        print(*lines, sep="\n")
    return 1 if any(language.all_faults() for language in chosen) else 0


def _findings(survey: words.Words, language: words.Language) -> list[str]:
    """As comments, so that the whole output can be saved as a language's file."""
    missing, faults = survey.missing(language), language.all_faults()
    unused = [f"'{name}' is not used. {suggest(name, survey.written)}" for name in language.unknown]
    heading = f"# {language.code}: {len(missing)} missing, {len(faults)} faulty"
    return [heading, *(f"#   {line}" for line in faults + [line[:160] for line in unused])]


def _blanks_to_fill(survey: words.Words, language: words.Language) -> list[str]:
    examples = language.examples()
    own_name = (language.locale.language_name or language.code).capitalize()
    head = [
        f"format = {words.LANGUAGE_FORMAT}",
        f'name = "{own_name}"',
        f'keyboard = ""  # the small letters for names, up to {words.MOST_KEYS}',
        "# Plural forms: " + "; ".join(f"{form} for {some}" for form, some in examples.items()),
    ]
    lines, folder = [] if language.name else head, ""
    for name in survey.missing(language):
        its_folder, key = name.split(".", 1)
        if its_folder != folder:
            folder = its_folder
            lines += ["", f"[{folder}]"]
        english, blank = survey.written[name], '""'
        if isinstance(english, dict):
            english = english[words.OTHER]
            blank = "{ " + ", ".join(f'{form} = ""' for form in examples) + " }"
        key = f'"{key}"' if " " in key else key
        place = survey.places.get(name)
        room = f", in {place.lines} × {place.width} pixels" if place else ""
        lines.append(f"{key} = {blank}  # {json.dumps(english, ensure_ascii=False)}{room}")
    return lines
