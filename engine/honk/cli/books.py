"""Which rulebook a command uses."""

from collections.abc import Sequence

from honk.errors import InputError
from honk.formats.disk import load_pack_files
from honk.formats.rulebook import load_example_pack, load_published_book
from honk.model.character import Character
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook, Setting
from honk.rulebook.embedded_packs import list_named_entries
from honk.rulebook.overlay import overlay_packs
from honk.text import normalize_name


class RulebookProvider:
    """The rulebook with the packs of the `--pack` options over it."""

    def __init__(self, pack_files: Sequence[str]) -> None:
        _, packs_by_path = load_pack_files(load_published_book(), pack_files)
        self.packs = tuple(packs_by_path.values())

    def get_full_book(self, *extra_packs: Pack) -> Rulebook:
        """Return the rulebook with the examples, the `--pack` files and `extra_packs`."""
        return overlay_packs(load_published_book(), (load_example_pack(), *self.packs, *extra_packs))

    def get_character_book(self, character: Character) -> Rulebook:
        """Return the rulebook that judges `character`. The `--pack` files overrule its embedded packs."""
        packs = self.packs or character.packs
        book = overlay_packs(load_published_book(), packs)
        # Reading the examples takes time, so they are loaded only if the character may name one.
        if all(key in book.get_section(section) for section, key in _list_named_settings(character, book)):
            return book
        return overlay_packs(load_published_book(), (load_example_pack(), *packs))


def _list_named_settings(character: Character, book: Rulebook) -> set[Setting]:
    named = list_named_entries(character, book.find_class(character.class_name))
    class_key = normalize_name(character.class_name)
    return named | {("classes", class_key)} if class_key else named


def validate_level(level: int | None) -> int | None:
    """Return the value of `--level`. Raises `InputError` if it is not a level of the game."""
    levels = load_published_book().levels
    if level is not None and level not in levels:
        raise InputError(f"--level is {level}; it must be from 1 to {len(levels)}.")
    return level
