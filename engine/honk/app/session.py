"""The part of a tab's state that survives a reload, as the text that the page keeps in web storage."""

import json
from dataclasses import fields
from typing import Any

from honk.app.state import Selection, TabState
from honk.formats.convert import unstructure_value
from honk.formats.serialization import dump_json


def write_session(tab: TabState, character_name: str) -> str:
    """Return the session text of `tab`. The home page reads `character_name` from it."""
    states = {
        type(state).__name__: unstructure_value(state) for state in tab.states.values() if state.lifetime == "tab"
    }
    selection = {field.name: getattr(tab.selection, field.name) for field in fields(Selection)}
    return dump_json(
        {"character_name": character_name, "selection": selection, "states": {**tab.saved_states, **states}}
    )


def read_session(text: str) -> TabState:
    """Return the state in the session `text`. What cannot be read starts from its default."""
    try:
        data = json.loads(text)
        values, states = data["selection"], dict(data["states"])
        defaults = {field.name: field.default for field in fields(Selection)}
        valid: dict[str, Any] = {
            name: value for name, value in values.items() if type(value) is type(defaults.get(name))
        }
        return TabState(Selection(**valid), saved_states=states)
    except ValueError, TypeError, KeyError, AttributeError:
        return TabState()
