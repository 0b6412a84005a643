"""The dialog about a character's rules."""

from dataclasses import dataclass

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class RuleUpdateDialog(DialogState):
    """The rules of the character at `key`."""

    key: str
