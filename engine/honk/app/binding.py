"""Calling an action with the arguments of a control and the fields of its form."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from honk.app.context import ActionContext
from honk.app.results import ActionResult
from honk.app.state import DialogState


@cache
def _get_parameters(action: Callable[..., ActionResult]) -> dict[str, Any]:
    return {name: hint for name, hint in action.__annotations__.items() if name not in ("context", "return")}


def _convert_value(value: Any, hint: Any) -> Any:
    """Convert a form's text for a parameter that is not text. Numbers that users type stay text."""
    if isinstance(value, str) and hint is bool:
        return bool(value)
    if isinstance(value, str) and hint in (int, int | None):
        return int(value) if value else None if hint is not int else 0
    return value


def call_action(
    action: Callable[..., ActionResult], context: ActionContext, arguments: Mapping[str, Any], fields: Mapping[str, str]
) -> ActionResult:
    """Call `action`. A parameter named `fields` gets the whole form. An action of a closed dialog does nothing."""
    values = {**fields, **arguments, "fields": fields}
    keywords = {}
    for name, hint in _get_parameters(action).items():
        if name != "state":
            if name in values:
                keywords[name] = _convert_value(values[name], hint)
        elif not issubclass(hint, DialogState):
            keywords[name] = context.get_state(hint)
        elif isinstance(context.tab.dialog, hint):
            keywords[name] = context.tab.dialog
        else:
            return ActionResult()
    return action(context, **keywords)
