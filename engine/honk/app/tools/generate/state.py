"""The generator's dialogs. Their fields are read when the form is sent, so none outlives its dialog."""

from dataclasses import dataclass

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class RollOptionsDialog(DialogState):
    """The class, level and seed of a new character."""

    concept: str = ""


@dataclass(frozen=True, slots=True)
class RerollDialog(DialogState):
    """The parts of the open character to keep. `locked` are ticked at first."""

    locked: tuple[str, ...] = ()
