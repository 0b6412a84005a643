"""What differs between two copies of a character, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from honk.model.character import Character, Level
from honk.model.fields import get_field_specs
from honk.model.honour import HonourEntry
from honk.model.play import Play
from honk.rulebook.book import Rulebook
from honk.rulebook.pack_changes import compare_settings
from honk.rulebook.settings import merge_settings
from honk.rules.picks import PICK_KINDS
from honk.sync.units import BuildUnit, GrantUnit, are_units_equal, extract_units
from honk.text import format_count, join_words
from honk.views.pack_changes import describe_pack_change

SECTION_LABELS = {
    "build": "Build",
    "story": "Name and story",
    "play": "Play and inventory",
    "honour": "Starting honour",
}
MAX_EXCERPT_LENGTH = 240
MAX_INLINE_LENGTH = 40
MAX_LISTED_NAMES = 6
MAX_SUMMARY_PARTS = 12


class Difference(NamedTuple):
    """One thing that differs. `change` describes going from `before` to `after`; either of those may be empty."""

    change: str
    before: str
    after: str


def _join_names(names: Iterable[str]) -> str:
    all_names = list(names)
    shown = all_names[:MAX_LISTED_NAMES]
    return join_words([*shown, f"{len(all_names) - len(shown)} more"] if len(all_names) > len(shown) else shown)


def _compare_values(label: str, before: object, after: object) -> Iterator[Difference]:
    if before != after:
        old, new = ("none" if value in (None, "") else value for value in (before, after))
        summary = f"{label} set to {new}" if before in (None, "") else f"{label} {old} to {new}"
        yield Difference(summary, f"{label}: {old}", f"{label}: {new}")


def _compare_texts(label: str, before: str, after: str) -> Iterator[Difference]:
    if before == after:
        return
    # The excerpts start just before the first character that differs.
    mismatches = (index for index, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    start = max(0, next(mismatches, min(len(before), len(after))) - MAX_INLINE_LENGTH)

    def quote_excerpt(text: str) -> str:
        end = start + MAX_EXCERPT_LENGTH
        return f"“{'…' if start else ''}{text[start:end]}{'…' if len(text) > end else ''}”" if text else "empty"

    is_short = max(len(before), len(after)) <= MAX_INLINE_LENGTH
    change = f"{label} {quote_excerpt(before)} to {quote_excerpt(after)}" if is_short else f"{label} changed"
    yield Difference(change, f"{label}: {quote_excerpt(before)}", f"{label}: {quote_excerpt(after)}")


def _compare_lists(label: str, before: list[str], after: list[str]) -> Iterator[Difference]:
    """Compare lists of titles. `label` names the list if only its details differ."""
    gained, lost = Counter(after) - Counter(before), Counter(before) - Counter(after)
    if gained:
        yield Difference(f"gains {_join_names(gained)}", "", f"Has {_join_names(gained)}")
    if lost:
        yield Difference(f"loses {_join_names(lost)}", f"Has {_join_names(lost)}", "")
    if not gained and not lost:
        yield Difference(f"details of {label} changed", f"Its own details of {label}", f"Other details of {label}")


def _list_choice_titles(levels: Iterable[Level] | None, book: Rulebook) -> list[str]:
    titles: list[str] = []
    for level in levels or ():
        titles += (PICK_KINDS[pick.type].format_title(pick, book) for pick in level.picks)
        if attempt := level.attribute:
            titles.append(f"an attempt at {attempt.name or 'an attribute'} (rolled {attempt.roll or 'nothing'})")
    return titles


def _compare_builds(before: BuildUnit, after: BuildUnit, book: Rulebook) -> Iterator[Difference]:
    yield from _compare_values("Class", before.class_name, after.class_name)
    yield from _compare_values("Level", before.level, after.level)
    for code in {**before.attributes, **after.attributes}:
        yield from _compare_values(code, before.attributes.get(code), after.attributes.get(code))
    yield from _compare_values("Vitality die", before.vitality_roll, after.vitality_roll)
    if before.npc != after.npc:
        yield Difference("NPC settings changed", "Its own NPC settings", "Other NPC settings")
    if before.levels != after.levels:
        titles = (_list_choice_titles(build.levels, book) for build in (before, after))
        yield from _compare_lists("picks", *titles)
    if before.class_name == after.class_name:
        for change in compare_settings(merge_settings(before.packs), merge_settings(after.packs))[:MAX_LISTED_NAMES]:
            description = describe_pack_change(change, book)
            yield Difference(description, "", description)


def _compare_play_states(before: Play, after: Play) -> Iterator[Difference]:
    differences = [
        *_compare_values("Damage", before.damage, after.damage),
        *_compare_values("Round", before.round, after.round),
        *_compare_texts("Conditions", before.conditions, after.conditions),
    ]
    for key in {**before.spent, **after.spent}:
        label = f"{key.replace('-', ' ').title()} points spent"
        differences += _compare_values(label, before.spent.get(key, 0), after.spent.get(key, 0))
    yield from differences or _compare_lists("play", [], [])


def _compare_fields(before: dict[str, Any], after: dict[str, Any]) -> Iterator[Difference]:
    for name, old_value in before.items():
        label, new_value = get_field_specs(Character)[name].label, after[name]
        if isinstance(old_value, str):
            yield from _compare_texts(label, old_value, new_value)
        elif isinstance(old_value, Play) and old_value != new_value:
            yield from _compare_play_states(old_value, new_value)
        elif old_value != new_value:
            titles = ([item.name for item in items] for items in (old_value, new_value))
            yield from _compare_lists(label.lower(), *titles)


def describe_entry_unit(value: HonourEntry | GrantUnit, book: Rulebook) -> str:
    """Return an honour entry or a grant, with all that could tell it from another copy of it."""
    if isinstance(value, GrantUnit):
        title = PICK_KINDS[value.pick.type].format_title(value.pick, book)
        return f"{title} from the GM at level {value.level}" + (f" ({value.pick.why})" if value.pick.why else "")
    titles = {"deed": f"{value.side} deed +{value.bonus}", "tally": "tally roll", "set": "correction"}
    roll = " + ".join(map(str, value.roll)) if isinstance(value.roll, tuple) else value.roll
    numbers = {"rolled": roll, "Spirit": value.spirit, "adds": value.adds, "tally": value.tally}
    details = [f"{label} {number}" for label, number in numbers.items() if number is not None]
    details += filter(None, [value.adventure, value.note])
    return titles[value.type] + (f" ({', '.join(details)})" if details else "")


def list_unit_differences(unit: str, before: Any, after: Any, book: Rulebook) -> list[Difference]:
    """Return what differs between two values of `unit`, of which None is an absent entry."""
    if unit == "build":
        return list(_compare_builds(before, after, book))
    if unit == "honour":
        labels = {"spirit": "Spirit", "side": "Starting side", "adds": "Starting adds", "tally": "Starting tally"}
        pairs = ((label, getattr(before, name), getattr(after, name)) for name, label in labels.items())
        return [difference for pair in pairs for difference in _compare_values(*pair)]
    if unit in SECTION_LABELS:
        return list(_compare_fields(before, after))
    old, new = (describe_entry_unit(value, book) if value else "" for value in (before, after))
    change = f"{old} becomes {new}" if old and new else f"gains {new}" if new else f"loses {old}"
    if old == new:
        change = f"details of {new} changed"
    return [Difference(change, old or "Not there", new or "Not there")]


def summarize_units(changes: Iterable[tuple[str, Any, Any]], book: Rulebook) -> str:
    """Return `changes`, each a unit with its old and new value, as in "Level 1 to 2; gains Stealth; 1 new deed"."""
    parts: list[str] = []
    new_entries: Counter[str] = Counter()
    for unit, before, after in changes:
        if before is None and isinstance(after, HonourEntry):
            new_entries[{"deed": "deed", "tally": "tally roll", "set": "honour correction"}[after.type]] += 1
        else:
            parts += (difference.change for difference in list_unit_differences(unit, before, after, book))
    if len(parts) > MAX_SUMMARY_PARTS:
        parts[MAX_SUMMARY_PARTS:] = [format_count(len(parts) - MAX_SUMMARY_PARTS, "more change")]
    summary = "; ".join([*parts, *(format_count(count, f"new {noun}") for noun, count in new_entries.items())])
    return summary[:1].upper() + summary[1:]


def summarize_characters(before: Character, after: Character, book: Rulebook) -> str:
    """Return all that changes from `before` to `after`, or "" if nothing does."""
    old_units, new_units = extract_units(before), extract_units(after)
    changes = ((unit, old_units.get(unit), new_units.get(unit)) for unit in old_units | new_units)
    return summarize_units((change for change in changes if not are_units_equal(*change[1:])), book)
