"""The forecast's actions."""

from collections.abc import Mapping
from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.odds.state import ForecastForm
from honk.app.tools.odds.view import render_forecast_page
from honk.errors import InputError


def set_form(context: ActionContext, state: ForecastForm, fields: Mapping[str, str]) -> ActionResult:
    """Remember the form."""
    return ActionResult(replace(state, fields={**state.fields, **fields}))


def start_from_character(context: ActionContext, state: ForecastForm) -> ActionResult:
    """Go to a forecast from the open character's standing."""
    if not (chronicle := context.career.honour) or not chronicle.standing.spirit:
        raise InputError("The record has no Spirit score. Enter one first.")
    spirit, side, adds, tally = chronicle.standing
    fields = {"spirit": str(spirit), "side": side or "honour", "adds": str(adds), "tally": str(tally)}
    return ActionResult(ForecastForm(state.fields | fields, context.character_key), effects=Effects(go="odds/"))


def reset_form(context: ActionContext) -> ActionResult:
    """Return to the first form, and to this browser's house rules."""
    return ActionResult(ForecastForm())


SPEC = ToolSpec(
    actions={"set_form": set_form, "start_from_character": start_from_character, "reset": reset_form},
    pages={"odds": render_forecast_page},
)
