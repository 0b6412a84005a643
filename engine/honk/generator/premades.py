"""The ready-made characters. Each is a character file of its own, and an index lists them."""

from functools import cache
from typing import NamedTuple

from honk.errors import InputError
from honk.formats.convert import structure_data
from honk.formats.rulebook import load_data_file
from honk.model.character import Character
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import embed_packs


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
    """Return the ready-made character with `key`, with the book's packs. Raises `InputError` if it is not listed."""
    if all(premade.key != key for premade in list_premades(book)):
        raise InputError(f"There is no ready-made character “{key[:60]}” on this site.")
    return embed_packs(structure_data(load_data_file(f"premades/{key}"), Character), book)
