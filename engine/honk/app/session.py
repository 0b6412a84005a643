"""The part of a tab's state that survives a reload, as the text that the page keeps in web storage."""

import json
from dataclasses import fields
from typing import Any

from honk.app.state import Selection, TabState
from honk.formats.serialization import dump_json, serialize_entity

_FORMAT_1_KEYS = {"character": "character", "tab": "step", "party": "party", "design": "pack"}


def write_session(tab: TabState, character_name: str) -> str:
    """Return the session text. The home page reads `character_name` from it."""
    states = {name: dump_json(data) for name, data in tab.saved_states.items()}
    states |= {
        type(state).__name__: serialize_entity(state) for state in tab.states.values() if state.lifetime == "tab"
    }
    selection = {field.name: getattr(tab.selection, field.name) for field in fields(Selection)}
    header = dump_json({"character_name": character_name, "selection": selection})
    return f'{header[:-1]},"states":{{{",".join(f'"{name}":{text}' for name, text in states.items())}}}}}'


def read_session(text: str) -> TabState:
    """Return the state in a session text of either format. What cannot be read starts from its default."""
    try:
        data = json.loads(text)
        if "selection" in data:
            values, states = data["selection"], dict(data["states"])
        else:
            values = {name: data[key] for key, name in _FORMAT_1_KEYS.items() if key in data}
            values, states = values | {"is_character_new": not data.get("character")}, {}
        defaults = {field.name: field.default for field in fields(Selection)}
        valid: dict[str, Any] = {
            name: value for name, value in values.items() if type(value) is type(defaults.get(name))
        }
        return TabState(Selection(**valid), saved_states=states)
    except ValueError, TypeError, KeyError, AttributeError:
        return TabState()
