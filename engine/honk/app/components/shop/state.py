"""What the shop shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from honk.app.state import ToolState


@dataclass(frozen=True, slots=True)
class ShopState(ToolState):
    """With `is_grant`, the next pick is the GM's gift. `form` has what is typed for a pick of `form_type`."""

    query: str = ""
    category: str = ""
    is_grant: bool = False
    grant_reason: str = ""
    form_type: str = ""
    form: Mapping[str, str] = field(default_factory=dict)
