"""Which view of honour is open."""

from dataclasses import dataclass
from typing import Literal

from honk.app.state import ToolState
from honk.views.controls import MenuItem

type HonourSection = Literal["record", "group", "forecast"]


@dataclass(frozen=True, slots=True)
class HonourPageState(ToolState):
    """Whether the page shows the group in place of one record, and whether it shows the whole log."""

    shows_group: bool = False
    shows_all_entries: bool = False


def list_honour_sections(current: HonourSection) -> list[MenuItem]:
    """Return the tabs between the honour tools, with the section `current` marked."""
    return [
        MenuItem("Record", href="honour/#record", is_current=current == "record"),
        MenuItem("Group", href="honour/#group", is_current=current == "group"),
        MenuItem("Forecast", href="odds/", is_current=current == "forecast"),
    ]
