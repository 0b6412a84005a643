"""What the shop shows. Buying is the buyer's own action."""

from collections.abc import Mapping
from dataclasses import replace

from honk.app.components.shop.state import ShopState
from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult


def search_shop(context: ActionContext, state: ShopState, value: str) -> ActionResult:
    """List what matches `value`."""
    return ActionResult(replace(state, query=value))


def show_category(context: ActionContext, state: ShopState, value: str) -> ActionResult:
    """List the category `value`, which may name a group after a colon."""
    return ActionResult(replace(state, query="", category=value))


def set_grant(context: ActionContext, state: ShopState, is_grant: bool = False, reason: str = "") -> ActionResult:
    """Set whether the next pick is the GM's gift, and the GM's reason."""
    return ActionResult(replace(state, is_grant=is_grant, grant_reason=reason))


def update_form(context: ActionContext, state: ShopState, pick_type: str, fields: Mapping[str, str]) -> ActionResult:
    """Keep what is typed in the form for `pick_type`, so that its price can be shown."""
    return ActionResult(replace(state, form_type=pick_type, form=dict(fields)))


SPEC = ToolSpec(
    {"search": search_shop, "show_category": show_category, "set_grant": set_grant, "update_form": update_form}
)
