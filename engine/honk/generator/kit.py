"""A draft's kit: weapons that it can use, armour, the tools of its Specialties, money and spells."""

from dataclasses import replace

from honk.generator.draft import Draft
from honk.generator.equipment import find_usable_item, is_two_handed, list_usable_weapons
from honk.generator.story import rank_held_specialties
from honk.model.character import Character
from honk.model.inventory import ARMOUR_NOTE, Gear, Spell, Weapon
from honk.model.money import Money
from honk.rulebook.book import get_magic_key
from honk.rules.dice import roll_dice

MAX_TOOLS = 3
AMMUNITION_COUNT = 20
SPELLS_PER_APTITUDE = 3
MAX_SPELLS = 12


def add_kit(draft: Draft, character: Character) -> Character:
    """Return `character` with weapons, gear and money, for each of those that is empty."""
    level = character.current_level
    items = list_usable_weapons(draft, level)
    weapons = character.weapons or tuple(Weapon(item.name) for item in items)
    gear = []
    if armour := find_usable_item(draft, "armour", level):
        # "Leather" and "Hide" do not say what they are, and the name has to stay the catalog's.
        gear.append(Gear(armour.name, note="" if " " in armour.name or armour.note else ARMOUR_NOTE))
    if (shield := find_usable_item(draft, "shield", level)) and not (items and is_two_handed(draft, items[0])):
        gear.append(Gear(shield.name))
    ammunition = (draft.ideas.ammunition.get(weapon.counts_as or weapon.name) for weapon in weapons)
    gear += (Gear(name, AMMUNITION_COUNT) for name in dict.fromkeys(filter(None, ammunition)))
    gear += map(Gear, _list_tools(draft)[: 1 if draft.is_minion else MAX_TOOLS])
    if not draft.is_minion:
        gear.append(Gear(draft.rng.choice(draft.ideas.keepsakes)))
    coin_count = sum(roll_dice(draft.rng, 6, 1 if draft.is_minion else 2 + level))
    money = character.money if character.money or character.money_note else (Money("silver", coin_count),)
    return replace(character, weapons=weapons, gear=character.gear or tuple(gear), money=money)


def _list_tools(draft: Draft) -> list[str]:
    ideas = draft.ideas
    tools = [ideas.skill_gear.get(name, "") for name in draft.list_held_skills(draft.character.current_level)]
    # A class's first Specialty is its trade, such as a thief's Pick Locks.
    names = [entry.pick.name for entry in draft.career.ledger.get_held("specialty")[:1] if entry.is_fixed]
    tools += (
        ideas.specialties[name].gear for name in names + rank_held_specialties(draft) if name in ideas.specialties
    )
    return list(dict.fromkeys(filter(None, tools)))


def choose_spells(draft: Draft) -> tuple[Spell, ...]:
    """Return references to some of the book's spells of each Magical Aptitude held, the concept's first."""
    held_keys = [entry.key for entry in draft.career.ledger.get_held("magic", by=draft.character.current_level)]
    spell_keys: dict[str, list[str]] = {key: [] for key in held_keys}
    for key, spell in draft.book.spells.items() if held_keys else ():
        spell_keys.get(get_magic_key(spell.style, spell.level), []).append(key)
    chosen = []
    for keys in spell_keys.values():
        ordered = sorted(draft.rng.sample(keys, len(keys)), key=lambda key: -draft.get_weight("spell", key))
        chosen += ordered[:SPELLS_PER_APTITUDE]
    return tuple(Spell(draft.book.spells[key].name) for key in chosen[:MAX_SPELLS])
