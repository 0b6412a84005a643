"""How an action's result changes a tab's state."""

from collections.abc import Sequence
from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.results import ActionResult
from honk.app.state import DialogState, TabState, ToolState
from honk.app.storage.writes import Values


def _list_states(result: ActionResult) -> Sequence[ToolState | DialogState]:
    return [result.state] if isinstance(result.state, ToolState | DialogState) else result.state


def get_tool_states(result: ActionResult) -> dict[type, ToolState]:
    """Return the states in `result`, other than a dialog's, by type."""
    return {type(state): state for state in _list_states(result) if isinstance(state, ToolState)}


def apply_result_to_tab(context: ActionContext, result: ActionResult, values: Values) -> TabState:
    """Return the tab of `context` after an action with `result`, which writes `values`."""
    selection = result.selection or context.selection
    character_key = selection.character or context.character_key
    if values.get(character_key):
        selection = replace(selection, character=character_key, is_character_new=False)
    tab = context.tab._replace(selection=selection)
    if result.close_dialog:
        tab = tab._replace(dialog=None)
    if character_key != context.character_key:
        tab = tab.drop_page_states()
    dialog = next((state for state in _list_states(result) if isinstance(state, DialogState)), tab.dialog)
    return tab._replace(states={**tab.states, **get_tool_states(result)}, dialog=dialog)
