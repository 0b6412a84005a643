"""Model objects as JSON text."""

import json
from typing import Any

from honk.caching import cache_by_identity
from honk.formats.convert import unstructure_entity
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.fields import get_field_specs
from honk.model.honour import HonourRecord
from honk.model.merging import SyncState
from honk.model.pack import Pack
from honk.model.play import Play

# These are written field by field, so that the text of each unchanged part is reused from the previous edit.
_CONTAINERS = (Character, Pack, Encounter, HonourRecord, Play, SyncState)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def dump_json(data: object) -> str:
    """Return plain `data` as compact JSON, on one line."""
    return _ENCODER.encode(data)


@cache_by_identity(4_096)
def _serialize_part(entity: object) -> str:
    return dump_json(unstructure_entity(entity))


@cache_by_identity(32)
def _serialize_list(entities: tuple[object, ...]) -> str:
    return f"[{','.join(map(serialize_entity, entities))}]"


def _serialize_field(value: Any, is_entity: bool) -> str:
    if not is_entity:
        return dump_json(value)
    return _serialize_list(value) if isinstance(value, tuple) else serialize_entity(value)


def serialize_entity(entity: object) -> str:
    """Return the same text as `dump_json(unstructure_entity(entity))`."""
    if not isinstance(entity, _CONTAINERS):
        return _serialize_part(entity)
    fields = []
    for spec in get_field_specs(type(entity)).values():
        if (value := getattr(entity, spec.name)) != spec.default:
            item_spec = spec.value.members[0] if spec.value.kind == "list" else spec.value
            fields.append(f'"{spec.key}":{_serialize_field(value, item_spec.kind == "entity")}')
    return f"{{{','.join(fields)}}}"
