"""A character's weapons and spells, completed from the rulebook."""

from dataclasses import replace

from honk.model.inventory import Spell, Weapon
from honk.rulebook.book import Rulebook
from honk.rules.pools import Pool
from honk.rules.sheet import Sheet
from honk.text import normalize_name


def resolve_weapon(weapon: Weapon, book: Rulebook) -> Weapon:
    """Return `weapon` with `counts_as` set to its catalog name, and the catalog's dice and note where it has none."""
    if not (item := book.catalog.find_item(weapon.counts_as.strip() or weapon.name)):
        return weapon
    return replace(weapon, counts_as=item.name, dice=weapon.dice or item.dice, note=weapon.note or item.note)


def resolve_spell(spell: Spell, book: Rulebook) -> Spell:
    """Return the book's spell for an entry that is only a name, and any other entry as it is."""
    return book.spells.get(normalize_name(spell.name), spell) if spell.is_reference else spell


def list_paying_pools(sheet: Sheet, spell: Spell) -> list[Pool]:
    """Return the talent pools whose points can pay for `spell` in place of Vitality."""
    style = normalize_name(spell.style)
    return [
        sheet.pools[key]
        for key, talent in sheet.talents.items()
        if style and key in sheet.pools and style in map(normalize_name, talent.styles)
    ]
