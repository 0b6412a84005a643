"""Calling an action with the arguments of a control and the fields of its form."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from honk.app.context import ActionContext
from honk.app.results import ActionResult
from honk.app.state import DialogState

_RESERVED_NAMES = ("context", "state", "fields", "return")


@cache
def get_argument_types(action: Callable[..., ActionResult]) -> dict[str, Any]:
    """Return the type of each parameter of `action` that a control can fill, by name."""
    return {name: hint for name, hint in action.__annotations__.items() if name not in _RESERVED_NAMES}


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
    """Call `action` with a control's `arguments`, and with those of its form's `fields` that it has parameters for.

    A parameter named `fields` gets the whole form. An action of a closed dialog does nothing. Raises `TypeError` for
    an argument that `action` has no parameter for.
    """
    types = get_argument_types(action)
    if unknown_names := arguments.keys() - types.keys():
        raise TypeError(f"{action.__name__} has no parameter for the arguments {sorted(unknown_names)}.")
    values = {**fields, **arguments}
    keywords = {name: _convert_value(values[name], hint) for name, hint in types.items() if name in values}
    if "fields" in action.__annotations__:
        keywords["fields"] = fields
    if state_type := action.__annotations__.get("state"):
        is_dialog = issubclass(state_type, DialogState)
        if is_dialog and not isinstance(context.tab.dialog, state_type):
            return ActionResult()
        keywords["state"] = context.tab.dialog if is_dialog else context.get_state(state_type)
    return action(context, **keywords)
