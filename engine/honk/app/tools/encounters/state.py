"""The state of the Encounters page."""

from dataclasses import dataclass

from honk.app.state import DialogState, ToolState

PAGE_SIZE = 24


@dataclass(frozen=True, slots=True)
class OpenRow(ToolState):
    """The id of the combatant whose stat block is open."""

    combatant_id: str = ""


@dataclass(frozen=True, slots=True)
class NpcForm(ToolState):
    """What the NPC form keeps for the next group."""

    level: int = 1
    strength: str = "Regular"


@dataclass(frozen=True, slots=True)
class StatBlockFilter(ToolState):
    """Which NPCs the list of stat blocks shows."""

    query: str = ""
    limit: int = PAGE_SIZE


@dataclass(frozen=True, slots=True)
class AddDialog(DialogState):
    """Adding players' characters and saved NPCs, or making new NPCs."""

    query: str = ""


@dataclass(frozen=True, slots=True)
class LogDialog(DialogState):
    """The whole roll log of the open encounter."""
