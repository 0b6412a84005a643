"""The play sheet's dialogs."""

from dataclasses import dataclass

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class PoolDialog(DialogState):
    """Sets the points that are left in the pool with the key `pool`."""

    subject: str
    pool: str
