"""`honk random`"""

import secrets
import sys
from argparse import Namespace

from honk.cli.books import RulebookProvider, validate_level
from honk.cli.terminal import print_json, print_lines
from honk.errors import InputError
from honk.formats.convert import unstructure_entity
from honk.generator.characters import generate_character
from honk.generator.concepts import MAX_CONCEPT_LENGTH, parse_concept
from honk.generator.npcs import generate_npc
from honk.model.limits import MAX_NUMBER
from honk.text import join_words

MAX_COUNT = 10_000


def run_command(options: Namespace) -> int:
    """Print `--count` generated characters, one line of JSON each. Unknown concept words go to standard error."""
    book, level = RulebookProvider(options.pack).get_full_book(), validate_level(options.level) or 1
    _validate_options(options)
    if unknown_words := parse_concept(options.concept, book).unknown_words:
        quoted_words = join_words(f"“{word}”" for word in unknown_words)
        print_lines(f"--concept has unknown words, which are ignored: {quoted_words}.", file=sys.stderr)
    first_seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    arguments = {"class_name": options.class_name, "level": level, "concept": options.concept}
    for seed in range(first_seed, first_seed + options.count):
        if options.npc:
            points = options.points or max(1, book.options["starting_points"])
            character = generate_npc(book, seed, points=points, **arguments)
        else:
            character = generate_character(book, seed, **arguments)
        print_json(unstructure_entity(character))
    return 0


def _validate_options(options: Namespace) -> None:
    if not 1 <= options.count <= MAX_COUNT:
        raise InputError(f"--count is {options.count:,}; it must be from 1 to {MAX_COUNT:,}.")
    if options.points is not None and not options.npc:
        raise InputError("--points is the budget of an NPC; add --npc.")
    if options.points is not None and not 1 <= options.points <= MAX_NUMBER:
        raise InputError(f"--points is {options.points:,}; it must be from 1 to {MAX_NUMBER:,}.")
    if len(options.concept) > MAX_CONCEPT_LENGTH:
        raise InputError(f"--concept has {len(options.concept):,} characters; the maximum is {MAX_CONCEPT_LENGTH}.")
    if not " ".join(options.concept.split()).isprintable():
        raise InputError("--concept has a control character or a byte that is not UTF-8; remove it.")
