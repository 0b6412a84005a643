"""What the honour page remembers."""

from dataclasses import dataclass

from honk.app.state import DialogState, ToolState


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
