"""Weapons and spells that refer to an entry which the rulebook does not have."""

from collections.abc import Iterator

from honk.model.character import Character
from honk.model.inventory import Spell
from honk.rulebook.book import Rulebook
from honk.rules.locations import InventoryLocation
from honk.rules.problems import Problem
from honk.text import normalize_name


def check_known_spell(spell: Spell, book: Rulebook) -> Problem | None:
    """Return the problem with `spell` if it is only a name, and `book` has no spell of that name."""
    if not spell.is_reference or normalize_name(spell.name) in book.spells:
        return None
    cause = f"The spell “{spell.name}” is not in these rules, and has no figures of its own."
    return Problem("value-missing", "spells", cause, "Enter its style and cost, or remove it.")


def check_inventory(character: Character, book: Rulebook) -> Iterator[Problem]:
    """Yield a problem for each spell and weapon of `character` whose entry in `book` is missing."""
    for position, spell in enumerate(character.known_spells):
        if problem := check_known_spell(spell, book):
            yield problem._replace(level=1, location=InventoryLocation("spell", position))
    for position, weapon in enumerate(character.weapons):
        if weapon.counts_as.strip() and not weapon.dice and not book.catalog.find_item(weapon.counts_as):
            cause = f"{weapon.name} counts as “{weapon.counts_as}”, which is not in the catalog."
            location = InventoryLocation("weapon", position)
            yield Problem("value-missing", "catalog", cause, "Choose another, or enter its dice.", 1, location)
