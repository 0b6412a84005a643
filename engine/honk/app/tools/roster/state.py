"""The state of the Characters page and its dialogs."""

from dataclasses import dataclass

from honk.app.state import DialogState, ToolState
from honk.model.record import Record

CARDS_PER_PAGE = 24


@dataclass(frozen=True, slots=True)
class RosterState(ToolState):
    """The search, the order, and how many cards are shown."""

    query: str = ""
    order: str = "newest"
    card_limit: int = CARDS_PER_PAGE


@dataclass(frozen=True, slots=True)
class VersionsDialog(DialogState):
    """The readable earlier versions of the record at `key`, by their own keys, newest first."""

    key: str
    versions: dict[str, Record]
