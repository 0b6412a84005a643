"""What differs between two sets of rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from honk.model.pack import Pack
from honk.rulebook.book import Rulebook, Setting
from honk.rulebook.settings import LIST_SECTIONS, get_entry_id, merge_settings

type Renames = Mapping[Setting, str]  # the new name, by section and the key of the old name


class PackChange(NamedTuple):
    """One setting or entry that differs. `before` or `after` is None where it is absent."""

    section: str
    key: str
    before: Any
    after: Any

    @property
    def kind(self) -> Literal["added", "removed", "changed"]:
        """How the setting differs."""
        return "added" if self.before is None else "removed" if self.after is None else "changed"


def compare_settings(before: Mapping[Setting, Any], after: Mapping[Setting, Any]) -> list[PackChange]:
    """Return the differences. Entries are paired by id, and else by key, so a rename is one change."""
    removed = {
        (section, get_entry_id(section, entry)): key
        for (section, key), entry in before.items()
        if section in LIST_SECTIONS and (section, key) not in after
    }
    changes = []
    renamed: set[Setting] = set()
    for (section, key), value in after.items():
        previous = before.get((section, key))
        if section in LIST_SECTIONS:
            if previous is None and removed and (old_key := removed.pop((section, get_entry_id(section, value)), None)):
                previous = before[section, old_key]
                renamed.add((section, old_key))
            if previous is not None and previous.id != value.id:
                previous = replace(previous, id=value.id)
        if previous != value:
            changes.append(PackChange(section, key, previous, value))
    missing = (setting for setting in before if setting not in after and setting not in renamed)
    return changes + [PackChange(*setting, before[setting], None) for setting in missing]


def compare_books(packs: Iterable[Pack], before: Rulebook, after: Rulebook) -> list[PackChange]:
    """Return what differs between two books, among the things that `packs` set."""
    settings = merge_settings(packs)

    def select_values(book: Rulebook) -> Iterator[tuple[Setting, Any]]:
        for section, key in settings:
            if (value := book.get_section(section).get(key)) is not None:
                yield (section, key), value

    return compare_settings(dict(select_values(before)), dict(select_values(after)))
