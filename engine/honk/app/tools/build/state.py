"""The builder's state."""

from dataclasses import dataclass

from honk.app.context import ActionContext
from honk.app.state import DialogState, ToolState


@dataclass(frozen=True, slots=True)
class BuildState(ToolState):
    """`level` is the level on view, or 0 for the one being played."""

    level: int = 0


@dataclass(frozen=True, slots=True)
class ClassChoiceDialog(DialogState):
    """The class cards."""


@dataclass(frozen=True, slots=True)
class ClassDetailsDialog(DialogState):
    """The page of the open character's class."""


@dataclass(frozen=True, slots=True)
class CareerDialog(DialogState):
    """All of the levels."""


@dataclass(frozen=True, slots=True)
class PickDialog(DialogState):
    """The form that changes one pick."""

    level: int
    pick_id: str


def get_viewed_level(context: ActionContext) -> int:
    """Return the level on view, which need not be the one being played."""
    return context.get_state(BuildState).level or context.character.current_level
