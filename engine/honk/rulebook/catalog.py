"""The catalog: weapons, armour, shields, styles and maneuvers, as a tree of groups."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, get_args

from honk.errors import InputError
from honk.model.pack import Equipment, ItemKind, Tier
from honk.text import normalize_term, suggest_name

TIERS: tuple[Tier, ...] = get_args(Tier)


class Item(NamedTuple):
    """An item or a group, with its tier and kind resolved."""

    key: str
    name: str
    kind: ItemKind
    tier: Tier
    groups: tuple[str, ...]  # the keys of its groups, nearest first
    needs: tuple[str, ...]  # some of any one of these must be held
    dice: str
    note: str


class CatalogError(InputError):
    """A mistake in one field of an equipment entry."""

    def __init__(self, entry_name: str, field: str, predicate: str) -> None:
        super().__init__(f"equipment “{entry_name}” › {field} {predicate}")
        self.key, self.field, self.predicate = normalize_term(entry_name), field, predicate


class Catalog:
    """Merges equipment entries in order: a later entry changes only the fields that it gives."""

    def __init__(self, entries: Iterable[Equipment] = ()) -> None:
        self.entries: dict[str, Equipment] = {}
        for entry in entries:
            self._merge_entry(entry)
        self.items = {key: self._resolve_item(entry) for key, entry in self.entries.items()}
        self._descendants: dict[str, list[Item]] = {key: [] for key in self.items}
        for item in self.items.values():
            for group_key in item.groups:
                self._descendants[group_key].append(item)

    def find_item(self, name: str) -> Item | None:
        """Return the item or group called `name`. A group's name may be singular."""
        key = normalize_term(name)
        return self.items.get(key) or self.items.get(key + "s")

    def get_descendants(self, group: Item) -> list[Item]:
        """Return every item and group inside `group`."""
        return self._descendants[group.key]

    def list_single_items(self, item: Item) -> list[Item]:
        """Return `item` if it is a single item, or else the single items inside it."""
        return [member for member in (item, *self.get_descendants(item)) if member.tier == "single"]

    def iterate_names(self) -> Iterator[str]:
        """Yield the name of every item and group."""
        return (item.name for item in self.items.values())

    def _merge_entry(self, entry: Equipment) -> None:
        key = normalize_term(entry.name)
        previous = self.entries.get(key, entry)
        self.entries[key] = replace(
            previous,
            kind=entry.kind or previous.kind,
            tier=entry.tier or previous.tier or ("standard" if entry.items else "single"),
            group=entry.group or previous.group,
            needs=previous.needs if entry.needs is None else entry.needs,
            dice=entry.dice or previous.dice,
            note=entry.note or previous.note,
            items=(),
        )
        for name in entry.items:
            self._merge_entry(Equipment(name, group=entry.name))

    def _get_referenced_entry(self, entry: Equipment, field: str, name: str) -> Equipment:
        if referenced := self.entries.get(normalize_term(name)):
            return referenced
        suggestion = suggest_name(name, (known.name for known in self.entries.values()))
        raise CatalogError(entry.name, field, f"is “{name}”, which is not in the catalog. {suggestion}".strip())

    def _resolve_item(self, entry: Equipment) -> Item:
        chain = [entry]
        while (member := chain[-1]).group:
            group = self._get_referenced_entry(member, "group", member.group)
            if TIERS.index(group.tier or "single") <= TIERS.index(member.tier or "single"):
                raise CatalogError(member.name, "group", f"is “{group.name}”, which is not a larger group than this.")
            chain.append(group)
        kind = next((link.kind for link in chain if link.kind), None)
        if kind is None:
            raise CatalogError(entry.name, "kind", "is missing. Give a kind, or a group that has one.")
        needs = (self._get_referenced_entry(entry, "needs", name).name for name in entry.needs or ())
        return Item(
            key=normalize_term(entry.name),
            name=entry.name,
            kind=kind,
            tier=entry.tier or "single",
            groups=tuple(normalize_term(group.name) for group in chain[1:]),
            needs=tuple(map(normalize_term, needs)),
            dice=next((link.dice for link in chain if link.dice), ""),
            note=entry.note,
        )
