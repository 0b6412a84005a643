"""What the honour page remembers."""

from dataclasses import dataclass

from honk.app.state import DialogState, ToolState
from honk.views.controls import MenuItem


@dataclass(frozen=True, slots=True)
class HonourPageState(ToolState):
    """Whether the page shows the group in place of one record, and whether it shows the whole log."""

    shows_group: bool = False
    shows_all_entries: bool = False


@dataclass(frozen=True, slots=True)
class DeedDraft(ToolState):
    """The deed form, as typed. An empty `side` is the character's own."""

    side: str = ""
    bonus: str = ""
    adventure: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class EntryDialog(DialogState):
    """The form for the entry `entry_id` of the character at `key`, or for "" a new correction."""

    key: str
    entry_id: str = ""


def list_honour_sections(current: str) -> list[MenuItem]:
    """Return the tabs between the honour tools, with the one labelled `current` marked."""
    addresses = {"Record": "honour/#record", "Group": "honour/#group", "Forecast": "odds/"}
    return [MenuItem(label, href=address, is_current=label == current) for label, address in addresses.items()]
