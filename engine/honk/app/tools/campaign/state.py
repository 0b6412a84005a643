"""The dialogs about campaigns."""

from dataclasses import dataclass

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class BringDialog(DialogState):
    """The user's characters that are not in the active campaign."""


@dataclass(frozen=True, slots=True)
class MoveDialog(DialogState):
    """What moving the character at `key` to the campaign called `reference` would change."""

    key: str
    reference: str
