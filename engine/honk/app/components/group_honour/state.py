"""What the group's table remembers."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from honk.app.state import ToolState


@dataclass(frozen=True, slots=True)
class AwardDraft(ToolState):
    """The awards as typed, by `get_field_name`. Those of players who are not on screen are kept."""

    lifetime: ClassVar[Literal["page", "tab"]] = "tab"
    adventure: str = ""
    fields: dict[str, str] = field(default_factory=dict)

    def get_text(self, key: str, part: str) -> str:
        """Return what is typed in the field `part` of the player at `key`."""
        return self.fields.get(get_field_name(key, part), "")


@dataclass(frozen=True, slots=True)
class AdventureChoice(ToolState):
    """The normalized name of the adventure whose results are shown, or None for the latest."""

    name_key: str | None = None


def get_field_name(key: str, part: str) -> str:
    """Return the name and id of the field `part` of the player at `key`."""
    return f"{part}@{key}"
