"""Changes of rules, in words."""

from collections import Counter
from collections.abc import Sequence

from honk.model.fields import get_field_specs
from honk.model.pack import CharacterClass, Magic, PackEntry
from honk.rulebook.book import Rulebook
from honk.rulebook.pack_changes import PackChange
from honk.rulebook.settings import TABLE_SECTIONS
from honk.rules.picks import PICK_KINDS
from honk.rules.slots import describe_slot
from honk.text import join_words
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


def _count_class_contents(character_class: CharacterClass, book: Rulebook) -> Counter[str]:
    titles = (PICK_KINDS[pick.type].format_title(pick, book) for pick in character_class.picks)
    return Counter([*titles, *(describe_slot(slot, book) for slot in character_class.slots)])


def _list_entry_differences(before: PackEntry, after: PackEntry, book: Rulebook) -> list[str]:
    differences, described = [], {"name", "id"}
    if isinstance(before, CharacterClass) and isinstance(after, CharacterClass):
        old_contents, new_contents = _count_class_contents(before, book), _count_class_contents(after, book)
        differences += [f"gains {title}" for title in new_contents - old_contents]
        differences += [f"loses {title}" for title in old_contents - new_contents]
        described |= {"picks", "slots"} if differences else set()
    other_labels = []
    for name, spec in get_field_specs(type(after)).items():
        old_value, new_value = getattr(before, name), getattr(after, name)
        if name not in described and old_value != new_value:
            if type(old_value) is type(new_value) is int:
                differences.append(f"{spec.label.lower()} {new_value}, not {old_value}")
            else:
                other_labels.append(spec.label.lower())
    return [*differences, f"new {join_words(other_labels)}"] if other_labels else differences


def describe_pack_change(change: PackChange, book: Rulebook) -> str:
    """Return one change, as in "Boost costs 5, not 6" or "Adds the class Warden"."""
    if change.section in TABLE_SECTIONS:
        spec = book.setting_specs[change.section, change.key]
        before, after = (spec.default if value is None else value for value in (change.before, change.after))
        label = spec.label + (" costs" if change.section == "prices" else ":")
        return f"{label} {format_setting(after)}, not {format_setting(before)}"
    noun = SECTION_NOUNS[change.section]
    if change.kind != "changed":
        return f"{'Adds' if change.after else 'Removes'} the {noun} {format_entry_name(change.after or change.before)}"
    old_name, new_name = format_entry_name(change.before), format_entry_name(change.after)
    subject = (
        f"Changes the {noun} {new_name}" if old_name == new_name else f"Renames the {noun} {old_name} to {new_name}"
    )
    differences = _list_entry_differences(change.before, change.after, book)
    return f"{subject}: {'; '.join(differences)}" if differences else subject


def describe_pack_changes(changes: Sequence[PackChange], book: Rulebook) -> list[str]:
    """Return a line for each of the first `MAX_CHANGES_SHOWN` changes, and one that counts the rest."""
    lines = [describe_pack_change(change, book) for change in changes[:MAX_CHANGES_SHOWN]]
    return [*lines, f"And {len(changes) - len(lines):,} more changes"] if len(changes) > len(lines) else lines
