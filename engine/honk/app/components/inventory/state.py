"""The inventory's dialog."""

from dataclasses import dataclass

from honk.app.components.inventory.items import InventoryItem, InventoryKind
from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class ItemDialog(DialogState):
    """Edits the entry with `item_id`, or for "" adds one. The form starts from `item`."""

    kind: InventoryKind
    item: InventoryItem
    item_id: str = ""
