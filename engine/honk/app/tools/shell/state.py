"""The shell's dialogs."""

from dataclasses import dataclass

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class SwitcherDialog(DialogState):
    """The list of characters to switch to, filtered by `query`."""

    query: str = ""
