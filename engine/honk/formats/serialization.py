"""Model objects as JSON text."""

import json

from honk.formats.convert import unstructure_entity

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def dump_json(data: object) -> str:
    """Return plain `data` as compact JSON, on one line."""
    return _ENCODER.encode(data)


def serialize_entity(entity: object) -> str:
    """Return the model object `entity` as compact JSON, without the fields that have their defaults."""
    return dump_json(unstructure_entity(entity))
