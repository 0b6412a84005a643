"""Which view of honour is open."""

from dataclasses import dataclass

from honk.app.state import ToolState
from honk.views.controls import MenuItem


@dataclass(frozen=True, slots=True)
class HonourPageState(ToolState):
    """Whether the page shows the group in place of one record, and whether it shows the whole log."""

    shows_group: bool = False
    shows_all_entries: bool = False


def list_honour_sections(current: str) -> list[MenuItem]:
    """Return the tabs between the honour tools, with the one labelled `current` marked."""
    addresses = {"Record": "honour/#record", "Group": "honour/#group", "Forecast": "odds/"}
    return [MenuItem(label, href=address, is_current=label == current) for label, address in addresses.items()]
