"""A character as independently versioned units: four sections, and one unit for each honour entry and grant.

The roll log and the portrait belong to no unit, because links leave them out.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from honk.model.character import Character, Level, Npc
from honk.model.entry_ids import SECTIONS
from honk.model.honour import HonourEntry, HonourRecord
from honk.model.pack import Pack
from honk.model.pick import Pick
from honk.model.play import Play
from honk.rulebook.settings import merge_settings

SECTION_FIELDS = {
    "build": ("class_name", "level", "npc", "attributes", "vitality_roll", "levels", "packs"),
    "story": ("name", "player", "alignment", "concept", "description", "notes"),
    "play": ("play", "weapons", "known_spells", "gear", "money", "equipment", "spells"),
}
# Entries of these sections are embedded when a grant or a known spell names them, which is not a change of the build.
ON_DEMAND_SECTIONS = ("talents", "spells")

type Units = dict[str, Any]  # by section name, or by the id of an honour entry or a grant


class BuildUnit(NamedTuple):
    """The choices that decide the sheet. `levels` has no grants with ids, and is None for an honour record alone."""

    class_name: str
    level: int
    npc: Npc | None
    attributes: dict[str, int]
    vitality_roll: int | None
    levels: tuple[Level, ...] | None
    packs: tuple[Pack, ...]


class GrantUnit(NamedTuple):
    """A grant or an adjustment, with the level that it was made at."""

    level: int
    pick: Pick


def _strip_grants(level: Level) -> Level:
    if not any(pick.id for pick in level.picks):
        return level
    return replace(level, picks=tuple(pick for pick in level.picks if not pick.id))


def _extract_build(character: Character) -> BuildUnit:
    levels = [_strip_grants(level) for level in character.levels or ()]
    while levels and levels[-1] == Level():
        levels.pop()
    return BuildUnit(
        character.class_name,
        character.current_level,
        character.npc,
        character.attributes,
        character.vitality_roll,
        None if character.is_honour_only else tuple(levels),
        character.packs,
    )


def extract_section(character: Character, section: str) -> Any:
    """Return the value of one of `SECTIONS`. A part that is absent equals one that is empty."""
    if section == "build":
        return _extract_build(character)
    if section == "honour":
        return replace(character.honour or HonourRecord(), log=())
    values = {name: getattr(character, name) for name in SECTION_FIELDS[section]}
    if section == "play":
        values["play"] = replace(character.play or Play(), log=())
    return values


def extract_honour_entries(character: Character) -> dict[str, HonourEntry]:
    """Return the entries of the honour log by id."""
    return {entry.id: entry for entry in character.honour.log if entry.id} if character.honour else {}


def extract_grants(character: Character) -> dict[str, GrantUnit]:
    """Return the picks that have an id, by id."""
    levels = enumerate(character.levels or (), 1)
    return {pick.id: GrantUnit(number, pick) for number, level in levels for pick in level.picks if pick.id}


def extract_units(character: Character) -> Units:
    """Return all units of `character`, whose entries must have ids."""
    sections = {section: extract_section(character, section) for section in SECTIONS}
    return sections | extract_grants(character) | extract_honour_entries(character)


def _are_packs_equivalent(first: tuple[Pack, ...], second: tuple[Pack, ...]) -> bool:
    if first == second:
        return True
    first_settings, second_settings = merge_settings(first), merge_settings(second)
    unshared = first_settings.keys() ^ second_settings.keys()
    shared = first_settings.keys() & second_settings.keys()
    return all(section in ON_DEMAND_SECTIONS for section, _ in unshared) and all(
        first_settings[setting] == second_settings[setting] for setting in shared
    )


def are_units_equal(first: Any, second: Any) -> bool:
    """Return whether two values of one unit have the same content. None stands for an absent entry."""
    if isinstance(first, BuildUnit) and isinstance(second, BuildUnit):
        same_choices = first._replace(packs=()) == second._replace(packs=())
        return same_choices and _are_packs_equivalent(first.packs, second.packs)
    return bool(first == second)


def _assemble_levels(build: BuildUnit, grants: list[GrantUnit]) -> tuple[Level, ...] | None:
    if build.levels is None and not grants:
        return None
    levels = list(build.levels or ())
    for number, pick in sorted(grants, key=lambda grant: grant.pick.id):
        levels += [Level()] * (number - len(levels))
        levels[number - 1] = replace(levels[number - 1], picks=(*levels[number - 1].picks, pick))
    return tuple(levels)


def assemble_units(template: Character, units: Mapping[str, Any]) -> Character:
    """Return the character that has `units`. Its id, versions, roll log and portrait are those of `template`."""
    build: BuildUnit = units["build"]
    grants = {unit: value for unit, value in units.items() if isinstance(value, GrantUnit)}
    changes: dict[str, Any] = {**units["story"], **units["play"]}
    if build != _extract_build(template) or grants != extract_grants(template):
        changes |= build._asdict() | {"levels": _assemble_levels(build, list(grants.values()))}
    elif template.levels is None and not template.is_honour_only:
        changes["levels"] = ()  # an honour record without levels would make this an honour record alone

    play = replace(changes["play"], log=template.play.log if template.play else ())
    changes["play"] = play if template.play or play != Play() else None

    entries = (value for value in units.values() if isinstance(value, HonourEntry))
    honour = replace(units["honour"], log=tuple(sorted(entries, key=lambda entry: (entry.sequence, entry.id))))
    changes["honour"] = honour if template.honour or build.levels is None or honour != HonourRecord() else None
    return replace(template, **changes)
