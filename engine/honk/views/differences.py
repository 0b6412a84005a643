"""What differs between two copies of a document, in words. Previews, conflicts and Versions all use this."""

from collections.abc import Iterator
from typing import Any

from honk.model.campaign import CampaignPack
from honk.model.character import Character, Grant, Level
from honk.model.encounter import Combatant, Encounter
from honk.model.honour import HonourEntry
from honk.model.inventory import Gear
from honk.model.merging import Merge
from honk.model.money import Money
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import NAMED_SECTIONS
from honk.rulebook.pack_changes import PackChange, compare_settings
from honk.rulebook.settings import TABLE_SECTIONS, merge_settings
from honk.sync.conflicts import Conflict
from honk.sync.units import UnitSpec, get_unit_spec, split_changed_units
from honk.text import format_count
from honk.views.field_changes import Difference, compare_fields, compare_values, format_value, list_field_values
from honk.views.formatting import get_attribute_name
from honk.views.pack_changes import SECTION_NOUNS, format_entry_name, list_pack_differences

_ENTRY_NOUNS = SECTION_NOUNS | {"weapons": "weapon", "known_spells": "spell", "gear": "gear", "combatants": "combatant"}
_PRESENCE_LABELS = {"honour": "Has an honour record", "npc": "Is an NPC", "levels": "Is a HoNK character"}


def _describe_entry(spec: UnitSpec, entry: Any, book: Rulebook, article: str = "the ") -> str:
    """Return the words that name `entry`. Gear and money have only their name; the rest start with `article`."""
    match entry:
        case HonourEntry():
            titles = {"deed": f"{entry.side} deed +{entry.bonus}", "tally": "tally roll", "set": "honour correction"}
            return f"{article}{titles[entry.type]}" + (f" in {entry.adventure}" if entry.adventure.strip() else "")
        case Grant():
            return f"{article}grant {format_value(entry.pick, book)} at level {entry.level}"
        case Gear() | Money():
            return entry.name
    return f"{article}{_ENTRY_NOUNS.get(spec.field.name, 'entry')} {format_entry_name(entry)}"


def _list_entry_details(entry: Any, book: Rulebook) -> tuple[str, ...]:
    if isinstance(entry, Grant):
        return ()
    named_fields = (
        ("type", "adventure", "bonus", *["side"] * (entry.type == "deed"))
        if isinstance(entry, HonourEntry)
        else ("name",)
    )
    return tuple(list_field_values(entry, book, *named_fields, *["play"] * isinstance(entry, Combatant)))


def _compare_entries(spec: UnitSpec, before: Any, after: Any, book: Rulebook) -> Iterator[Difference]:
    if spec.value_type is Money:
        old_amount, new_amount = (money.amount if money else 0 for money in (before, after))
        if old_amount != new_amount:
            yield Difference(f"Money, {(after or before).name}: {old_amount:,} → {new_amount:,}")
        return
    if before is None or after is None:
        entry = before or after
        yield Difference(
            f"{'Adds' if after else 'Removes'} {_describe_entry(spec, entry, book)}", _list_entry_details(entry, book)
        )
        return
    details = tuple(line.removeprefix("Play › ") for line in compare_fields(before, after, book, "name"))
    if getattr(before, "name", "") != getattr(after, "name", ""):
        yield Difference(f"Renames {_describe_entry(spec, before, book)} to {format_entry_name(after)}", details)
    elif details:
        yield Difference(f"Changes {_describe_entry(spec, before, book)}", details)


def get_unit_label(spec: UnitSpec, path: str, book: Rulebook) -> str:
    """Return what the page calls the unit at `path`, which is not an entry."""
    key = path.removeprefix(spec.path)
    if spec.field.name in TABLE_SECTIONS and (setting := book.setting_specs.get((spec.field.name, key))):
        return f"Price of {setting.label}" if spec.field.name == "prices" else setting.label
    if not key:
        return _PRESENCE_LABELS.get(path, spec.field.label) if spec.value_type is bool else spec.field.label
    if spec.field.name == "attributes":
        return get_attribute_name(key, book) or key
    if spec.value_type is Level:
        return f"Level {key}"
    return spec.field.label if spec.field.name == "approved" else f"{spec.field.label}, {key.replace('-', ' ').title()}"


def _describe_campaign_pack(before: CampaignPack | None, after: CampaignPack | None) -> str:
    was_in_force, is_in_force = (bool(pack and not pack.is_withdrawn) for pack in (before, after))
    if was_in_force == is_in_force:
        return "Changes the priority of a pack"
    return "Puts a pack in force" if is_in_force else "Takes a pack out of force"


def _compare_unit(spec: UnitSpec, path: str, before: Any, after: Any, book: Rulebook) -> Iterator[Difference]:
    if spec.value_type is CampaignPack:
        yield Difference(_describe_campaign_pack(before, after))
        return
    if spec.field.name == "campaign":
        yield Difference(
            "Moves to another campaign" if before and after else "Joins a campaign" if after else "Leaves its campaign"
        )
        return
    if spec.merge is Merge.MAP:
        yield from _compare_entries(spec, before, after, book)
        return
    label = get_unit_label(spec, path, book)
    before, after = (spec.default if value is None else value for value in (before, after))
    if spec.field.name in TABLE_SECTIONS:
        yield from list_pack_differences(
            [PackChange(spec.field.name, path.removeprefix(spec.path), before, after)], book
        )
    elif spec.field.value.syntax == "portrait":
        yield Difference(f"{'Replaces' if before and after else 'Adds' if after else 'Removes'} the portrait")
    elif spec.value_type is Level:
        lines = compare_values(label, before.picks, after.picks, book)
        yield from map(Difference, lines + compare_values(f"{label}, attempt", before.attribute, after.attribute, book))
    else:
        before, after = (bool(before), bool(after)) if spec.value_type is bool else (before, after)
        yield from map(Difference, compare_values(label, before, after, book))


def _compare_embedded_rules(before: tuple[Pack, ...], after: tuple[Pack, ...], book: Rulebook) -> list[Difference]:
    """A class, talent or spell is embedded when the character takes it, which is listed as that choice."""
    changes = compare_settings(merge_settings(before), merge_settings(after))
    return list_pack_differences(
        [item for item in changes if item.section not in NAMED_SECTIONS or item.kind == "changed"], book
    )


def _get_combatant_name(encounter: Encounter, combatant_id: str) -> str:
    return next((row.name for row in encounter.combatants if row.id == combatant_id), "")


def _compare_logs(before: Any, after: Any) -> Iterator[Difference]:
    old_log, new_log = (getattr(getattr(entity, "play", entity), "log", ()) for entity in (before, after))
    if count := len({entry.id for entry in new_log} - {entry.id for entry in old_log}):
        yield Difference(f"Roll log: adds {format_count(count, 'entry', 'entries')}")


def list_differences(before: Any, after: Any, book: Rulebook) -> list[Difference]:
    """Return all that changes from `before` to `after`, which are documents of one kind or records' metadata."""
    old_units, new_units = split_changed_units(before, after)
    differences: list[Difference] = []
    for path in new_units | old_units:
        spec, old_value, new_value = get_unit_spec(type(after), path), old_units.get(path), new_units.get(path)
        if path == "turn" and isinstance(after, Encounter):
            old_value, new_value = _get_combatant_name(before, before.turn), _get_combatant_name(after, after.turn)
        if spec.field.merge is not Merge.RULES:
            differences += _compare_unit(spec, path, old_value, new_value, book)
    if isinstance(after, Character) and before.packs is not after.packs:
        differences += _compare_embedded_rules(before.packs, after.packs, book)
    return [*differences, *_compare_logs(before, after)]


def describe_conflict(conflict: Conflict, entity: Any, book: Rulebook) -> tuple[str, dict[str, list[str]]]:
    """Return the subject of a `conflict` in the merged `entity`, and lines for the value of each of its sides."""
    spec, options = get_unit_spec(type(entity), conflict.path), conflict.options
    if conflict.field_path:
        field_spec = get_unit_spec(spec.value_type, conflict.field_path)
        subject = _describe_entry(spec, conflict.entry, book, article="")
        title = f"{subject[:1].upper()}{subject[1:]} › {get_unit_label(field_spec, conflict.field_path, book)}"
        return title, {side: [format_value(value, book)] for side, value in options.items()}
    if spec.merge is Merge.MAP:
        subject = _describe_entry(spec, options["local"], book, article="")
        details = {
            side: list(_list_entry_details(entry, book)) or ["Keep it"] for side, entry in options.items() if entry
        }
        return subject[:1].upper() + subject[1:], {side: details.get(side, ["Remove it"]) for side in options}
    lines = {side: _describe_side(spec, conflict, side, entity, book) for side in options}
    return get_unit_label(spec, conflict.path, book), dict(lines.items())


def _describe_side(spec: UnitSpec, conflict: Conflict, side: Any, entity: Any, book: Rulebook) -> list[str]:
    """Return one side's value. Of a long value, only what the other side does not have is given."""
    sides = conflict.options[side], conflict.options["incoming" if side == "local" else "local"]
    value, other = (spec.default if option is None else option for option in sides)
    if side == "both":
        return ["Keeps the lines of both."]
    if spec.field.merge is Merge.RULES:
        return [line for title, details in _compare_embedded_rules(other, value, book) for line in (title, *details)]
    if spec.value_type is Level:
        own_picks = [format_value(pick, book) for pick in value.picks if pick not in other.picks]
        attempt = [f"Attempt: {format_value(value.attribute, book)}"] if value.attribute != other.attribute else []
        return [*own_picks, *attempt] or ["Nothing that the other lacks"]
    if spec.merge is Merge.TEXT and value:
        other_lines = set(other.split("\n"))
        return [f"“{line}”" for line in value.split("\n") if line not in other_lines] or [
            "Nothing that the other lacks"
        ]
    if spec.field.value.syntax == "portrait":
        return ["This portrait" if value else "No portrait"]
    if conflict.path == "turn" and isinstance(entity, Encounter):
        value = _get_combatant_name(entity, value)
    return [format_value(value, book)]
