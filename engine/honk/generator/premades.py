"""The ready-made characters. Each is a character file of its own, and an index lists them."""

from functools import cache
from typing import NamedTuple

from honk.caching import memoize
from honk.errors import InputError
from honk.formats.convert import structure_data
from honk.formats.rulebook import load_data_file
from honk.model.character import Character
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import embed_packs
from honk.rules.career import evaluate_character


class Premade(NamedTuple):
    """A ready-made character's card. `class_name` is empty for a classless one."""

    key: str
    name: str
    class_name: str
    pitch: str


@cache
def _load_index() -> tuple[Premade, ...]:
    return tuple(Premade(**entry) for entry in load_data_file("premades")["premades"])


def list_premades(book: Rulebook) -> list[Premade]:
    """Return the ready-made characters that are classless or whose class is in `book`."""
    return [premade for premade in _load_index() if not premade.class_name or book.find_class(premade.class_name)]


def load_premade(key: str, book: Rulebook) -> Character:
    """Return the ready-made character with `key`, fitted to `book`. Raises `InputError` if it is not listed."""
    if all(premade.key != key for premade in list_premades(book)):
        raise InputError(f"There is no ready-made character “{key[:60]}” on this site.")
    character = embed_packs(structure_data(load_data_file(f"premades/{key}"), Character), book)
    return _fit_to_rules(character, book) if any(not pack.example for pack in book.packs) else character


def _fit_to_rules(character: Character, book: Rulebook) -> Character:
    """Drop the picks that house rules forbid, and then the last purchases until the rest can be paid for."""
    for _ in character.get_level(1).picks:
        career, picks = evaluate_character(character, book), character.get_level(1).picks
        if career.get_verdict() != "illegal":
            break
        choices = career.list_choices(1)
        broken = [entry for entry in choices if any(problem.is_illegal for problem in entry.problems)]
        if not (candidates := broken or [entry for entry in choices if entry.pick.payer == "points"]):
            break
        position = candidates[-1].position
        character = character.replace_picks(1, (*picks[:position], *picks[position + 1 :]))
    if evaluate_character(character, book).get_verdict() != "incomplete":
        return character
    from honk.generator.characters import finish_character  # few house rules leave a choice open

    return finish_character(character, book, 0)


@memoize(64)
def is_premade_playable(key: str, book: Rulebook) -> bool:
    """Return whether the ready-made character with `key` can be made legal under the rules of `book`."""
    return evaluate_character(load_premade(key, book), book).get_verdict() == "legal"
