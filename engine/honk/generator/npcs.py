"""Generating non-player characters on a point budget."""

from dataclasses import replace

from honk.errors import InputError
from honk.generator.characters import create_blank_character, generate_from_blank
from honk.model.character import Character, Npc
from honk.model.limits import MAX_NUMBER
from honk.rulebook.book import Rulebook


def generate_npc(
    book: Rulebook,
    seed: int,
    *,
    points: int,
    class_name: str | None = None,
    level: int = 1,
    concept: str = "",
    name: str = "",
) -> Character:
    """Return a legal NPC with a level 1 budget of `points`. The other arguments are as for `generate_character`.

    If `points` is below the cost of the class, the NPC is classless and buys what the class has most need of.
    Raises `InputError` for an unknown or illegal class, and for an argument beyond its limit.
    """
    if not 1 <= points <= MAX_NUMBER:
        raise InputError(f"Points is {points:,}; it must be from 1 to {MAX_NUMBER:,}.")
    blank = replace(create_blank_character(book, level, concept), name=name, npc=Npc(points))
    return generate_from_blank(blank, class_name, book, seed)
