"""The three lists of a character's inventory, and the ids of their entries."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from honk.errors import InputError
from honk.model.character import Character
from honk.model.ids import derive_item_ids
from honk.model.inventory import Gear, Spell, Weapon

type InventoryKind = Literal["weapon", "spell", "gear"]
type InventoryItem = Weapon | Spell | Gear


class ListSpec(NamedTuple):
    """A list: its field in `Character`, the type of its entries, and what one is called."""

    field: str
    item_type: type[InventoryItem]
    noun: str


LIST_SPECS: dict[InventoryKind, ListSpec] = {
    "weapon": ListSpec("weapons", Weapon, "a weapon"),
    "spell": ListSpec("known_spells", Spell, "a spell"),
    "gear": ListSpec("gear", Gear, "gear"),
}


def get_items(character: Character, kind: InventoryKind) -> tuple[InventoryItem, ...]:
    """Return the list of `kind`."""
    items: tuple[InventoryItem, ...] = getattr(character, LIST_SPECS[kind].field)
    return items


def list_item_ids(items: Sequence[InventoryItem]) -> list[str]:
    """Return the id of each of `items`. It leaves out a quantity, so that fast taps on a stepper all find the item."""
    return derive_item_ids(repr(replace(item, quantity=1) if isinstance(item, Gear) else item) for item in items)


def find_item_index(items: Sequence[InventoryItem], item_id: str) -> int:
    """Return the index of the item with `item_id`. Raises `InputError` if it is no longer in `items`."""
    item_ids = list_item_ids(items)
    if item_id not in item_ids:
        raise InputError("That entry was changed or removed, perhaps in another tab.")
    return item_ids.index(item_id)
