"""What has been read but not yet stored, and the user's decisions about it."""

from dataclasses import dataclass, field
from typing import ClassVar

from honk.app.state import DialogState
from honk.sync.imports.items import Decisions, ImportItem


@dataclass(frozen=True, slots=True)
class ImportDialog(DialogState):
    """The preview of `items`, and the `errors` for what could not be read."""

    clears_hash: ClassVar[bool] = True

    items: tuple[ImportItem, ...]
    errors: tuple[str, ...] = ()
    decisions: Decisions = field(default_factory=Decisions)


@dataclass(frozen=True, slots=True)
class PasteDialog(DialogState):
    """The box that takes any text with links in it."""
