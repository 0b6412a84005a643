"""What the forecast remembers."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from honk.app.state import ToolState

# The sign, bonus and weight of each row of the form. A contrary deed has the sign -1.
DEED_ROWS = ((1, 2, 1), (1, 4, 0), (1, 6, 0), (-1, 2, 0), (-1, 5, 0))
DEFAULT_FIELDS = {
    "spirit": "9",
    "side": "honour",
    "adds": "0",
    "tally": "0",
    "adventures": "20",
    "quiet": "0",
    **{f"bonus-{index}": str(bonus) for index, (_, bonus, _) in enumerate(DEED_ROWS)},
    **{f"weight-{index}": str(weight) for index, (_, _, weight) in enumerate(DEED_ROWS)},
}


@dataclass(frozen=True, slots=True)
class ForecastForm(ToolState):
    """The form as typed. With a `character_key`, the forecast uses that character's house rules."""

    lifetime: ClassVar[Literal["page", "tab"]] = "tab"
    fields: dict[str, str] = field(default_factory=dict)
    character_key: str = ""
