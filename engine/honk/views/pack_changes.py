"""Changes of rules, in words."""

from collections.abc import Sequence

from honk.model.pack import Magic, PackEntry
from honk.rulebook.book import Rulebook
from honk.rulebook.pack_changes import PackChange
from honk.rulebook.settings import TABLE_SECTIONS
from honk.views.field_changes import Difference, compare_fields
from honk.views.formatting import format_setting

MAX_CHANGES_SHOWN = 40
SECTION_NOUNS = {
    "skills": "Skill",
    "equipment": "equipment",
    "magic": "magic",
    "spells": "spell",
    "specialties": "Specialty",
    "talents": "talent",
    "classes": "class",
    "rulings": "ruling",
    "concepts": "concept",
}


def format_entry_name(entry: PackEntry) -> str:
    """Return an entry's name, with its level for magic."""
    return f"{entry.name} {entry.level}" if isinstance(entry, Magic) else entry.name


def describe_pack_change(change: PackChange, book: Rulebook) -> str:
    """Return the title of one change, as in "Boost costs 5, not 6" or "Adds the class Warden"."""
    if change.section in TABLE_SECTIONS:
        spec = book.setting_specs[change.section, change.key]
        before, after = (spec.default if value is None else value for value in (change.before, change.after))
        label = spec.label + (" costs" if change.section == "prices" else ":")
        return f"{label} {format_setting(after)}, not {format_setting(before)}"
    noun = SECTION_NOUNS[change.section]
    if change.kind != "changed":
        return f"{'Adds' if change.after else 'Removes'} the {noun} {format_entry_name(change.after or change.before)}"
    old_name, new_name = format_entry_name(change.before), format_entry_name(change.after)
    return f"Changes the {noun} {new_name}" if old_name == new_name else f"Renames the {noun} {old_name} to {new_name}"


def describe_pack_changes(changes: Sequence[PackChange], book: Rulebook) -> list[str]:
    """Return a line for each of the first `MAX_CHANGES_SHOWN` changes, and one that counts the rest."""
    lines = [describe_pack_change(change, book) for change in changes[:MAX_CHANGES_SHOWN]]
    return [*lines, f"And {len(changes) - len(lines):,} more changes"] if len(changes) > len(lines) else lines


def list_pack_differences(changes: Sequence[PackChange], book: Rulebook) -> list[Difference]:
    """Return `changes`, each with the old and the new value of every field that differs."""
    return [
        Difference(
            describe_pack_change(change, book),
            tuple(compare_fields(change.before, change.after, book, "name"))
            if change.kind == "changed" and change.section not in TABLE_SECTIONS
            else (),
        )
        for change in changes
    ]
