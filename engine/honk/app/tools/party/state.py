"""The state of the Party page."""

from dataclasses import dataclass

from honk.app.state import DialogState, ToolState

PAGE_SIZE = 40


@dataclass(frozen=True, slots=True)
class PartyPaging(ToolState):
    """How many rows are shown when a whole roster stands in for a party."""

    limit: int = PAGE_SIZE


@dataclass(frozen=True, slots=True)
class MemberDialog(DialogState):
    """The problems, approvals, rule difference and private notes of the character at `key`."""

    key: str
