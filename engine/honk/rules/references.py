"""The names by which a character or a pack refers to the entries of packs."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, cast

from honk.caching import memoize
from honk.model.character import Character
from honk.model.fields import FieldSpec, ValueSpec, get_field_specs
from honk.model.inventory import Gear, Spell, Weapon
from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.rulebook.book import Setting
from honk.rulebook.settings import get_name_key, replace_entry_fields
from honk.rules.picks import PICK_KINDS, SLOT_KINDS

type NameMapper = Callable[[tuple[str, ...], str], str]  # from the sections that a name may be in, and the name


def _can_hold_references(spec: ValueSpec) -> bool:
    return bool(spec.references) or spec.kind == "entity" or any(map(_can_hold_references, spec.members))


@cache
def _list_reference_fields(model_class: Any) -> list[FieldSpec]:
    # Embedded packs are definitions with references of their own, and logs hold only text.
    skipped = ("packs", "honour", "play", "money", "sync") if model_class is Character else ("sync",)
    fields = get_field_specs(model_class).values()
    return [field for field in fields if field.name not in skipped and _can_hold_references(field.value)]


def _map_value(value: Any, sections: tuple[str, ...], map_name: NameMapper) -> Any:
    if isinstance(value, str):
        return map_name(sections, value) if value and sections else value
    if isinstance(value, tuple):
        items = tuple(_map_value(item, sections, map_name) for item in value)
        return value if all(new is old for new, old in zip(items, value, strict=True)) else items
    return None if value is None else map_references(value, map_name)


def _get_field_sections(owner: Any) -> dict[str, tuple[str, ...]]:
    sections = {field.name: field.value.references for field in _list_reference_fields(owner.__class__)}
    if isinstance(owner, Pick) and (kind := PICK_KINDS.get(owner.type)) and kind.name_section:
        sections["name"] = (kind.name_section,)
    elif isinstance(owner, Slot):
        slot_kind = SLOT_KINDS.get(owner.type)
        sections["among"] = (slot_kind.name_section,) if slot_kind and slot_kind.has_slot_candidates else ()
    return sections


def map_references[T](value: T, map_name: NameMapper) -> T:
    """Return a model object with `map_name` applied to each name that it refers to.

    Parts in which no name changes keep their identity. A character's embedded packs are left as they are.
    """
    changes = {}
    for name, sections in _get_field_sections(value).items():
        current = getattr(value, name)
        if (mapped := _map_value(current, sections, map_name)) is not current:
            changes[name] = mapped
    if isinstance(value, Character):
        spells = changes.get("known_spells", value.known_spells)
        mapped_spells = tuple(_map_known_spell(spell, map_name) for spell in spells)
        if mapped_spells != spells:
            changes["known_spells"] = mapped_spells
    if not changes:
        return value
    if isinstance(value, Gear | Weapon):
        return replace_entry_fields("inventory", value, **changes)
    return cast("T", replace(cast("Any", value), **changes))


def _map_known_spell(spell: Spell, map_name: NameMapper) -> Spell:
    if not spell.is_reference:
        return spell
    return replace_entry_fields("spells", spell, name=map_name(("spells",), spell.name))


@memoize(4_096)
def list_references(value: object) -> set[Setting]:
    """Return the section and name key of everything that a model object refers to. Magic is keyed by style."""
    references: set[Setting] = set()

    def record_name(sections: tuple[str, ...], name: str) -> str:
        references.update((section, get_name_key(section, name)) for section in sections)
        return name

    map_references(value, record_name)
    return references
