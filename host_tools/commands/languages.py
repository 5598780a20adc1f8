"""`pocketgames languages`: what each language lacks, and what does not fit."""

import argparse
import json

from host_tools import paths, sprites
from host_tools.build import words
from host_tools.errors import UserError, suggest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "code",
        nargs="?",
        type=str.lower,
        help="one language, such as fr: print the texts that it lacks, ready to be translated",
    )


def run(args: argparse.Namespace) -> int:
    survey = words.survey(paths.SOURCE / "firmware", sprites.load().font)
    known = {language.code: language for language in survey.languages}
    if args.code and not words.is_code(args.code):
        raise UserError(f"'{args.code}' is not a language's code. {suggest(args.code, known)}")
    chosen = [known.get(args.code, words.Language(args.code, ""))] if args.code else known.values()
    for language in chosen:
        print(*_findings(survey, language), sep="\n")
        if args.code:
            print(*_blanks_to_fill(survey, language), sep="\n")
    return 1 if any(language.faults for language in chosen) else 0


def _findings(survey: words.Words, language: words.Language) -> list[str]:
    """As comments, so that the whole output can be saved as a language's file."""
    missing = survey.missing(language)
    lines = [f"{language.code}: {len(missing)} missing, {len(language.faults)} faulty"]
    lines += [f"  {fault}" for fault in language.faults]
    lines += [
        f"  '{name}' is not used. {suggest(name, survey.places)}"[:160] for name in language.unknown
    ]
    return [f"# {line}" for line in lines]


def _blanks_to_fill(survey: words.Words, language: words.Language) -> list[str]:
    lines = [] if language.name else [f"format = {words.LANGUAGE_FORMAT}", 'name = ""']
    folder = ""
    for name in survey.missing(language):
        its_folder, key = name.split(".", 1)
        if its_folder != folder:
            folder = its_folder
            lines += ["", f"[{folder}]"]
        key = f'"{key}"' if " " in key else key
        place = survey.places.get(name)
        room = f", in {place.lines} × {place.width} pixels" if place else ""
        lines.append(f'{key} = ""  # {json.dumps(survey.written[name], ensure_ascii=False)}{room}')
    return lines
