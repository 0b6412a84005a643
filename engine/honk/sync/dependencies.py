"""The entries of packs that a class or a character depends on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from honk.model.pack import Equipment
from honk.rulebook.book import Setting
from honk.rulebook.settings import LIST_SECTIONS, get_name_key
from honk.rules.references import list_references


def _index_by_name(settings: Mapping[Setting, Any]) -> dict[Setting, list[Setting]]:
    """Return the entries that a name brings with it: all levels of a style, or an item's group and a group's items."""
    index: dict[Setting, list[Setting]] = defaultdict(list)
    for (section, key), entry in settings.items():
        if section in LIST_SECTIONS:
            related_names = (*entry.items, entry.group) if isinstance(entry, Equipment) else ()
            for name in (entry.name, *related_names):
                index[section, get_name_key(section, name)].append((section, key))
    return index


def collect_dependencies(roots: Iterable[Setting], settings: Mapping[Setting, Any]) -> set[Setting]:
    """Return the entries of `settings` that `roots` name, and those that they refer to, directly or not."""
    index = _index_by_name(settings)
    dependencies: set[Setting] = set()
    pending = list(roots)
    while pending:
        for setting in index.pop(pending.pop(), ()):
            if setting not in dependencies:
                dependencies.add(setting)
                # A class that `counts_as` another needs only that name, not its definition.
                pending += (reference for reference in list_references(settings[setting]) if reference[0] != "classes")
    return dependencies
