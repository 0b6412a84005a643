"""Picks as controls send them: as JSON, as a form, or by id."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from honk.app.form_parsing import parse_number
from honk.caching import memoize
from honk.errors import InputError
from honk.formats.convert import structure_data
from honk.formats.serialization import serialize_entity
from honk.formats.suggestions import load_suggestions
from honk.formats.validation import validate_entity
from honk.model.fields import get_field_specs
from honk.model.ids import derive_item_ids
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.picks import PICK_KINDS
from honk.text import normalize_name


@lru_cache(maxsize=1024)
def encode_pick(pick: Pick) -> str:
    """Return `pick` as the argument of a control."""
    return serialize_entity(pick)


@memoize(32)
def list_pick_ids(picks: Sequence[Pick]) -> list[str]:
    """Return an id for each pick, from what it is. A pick keeps its id while others come and go."""
    return derive_item_ids(
        pick.id or f"{pick.type}|{normalize_name(pick.name)}|{pick.payer}|{pick.limit}|{pick.level}|{pick.roll}"
        for pick in picks
    )


def find_pick_position(picks: Sequence[Pick], pick_id: str) -> int:
    """Return the index of the pick with `pick_id`. Raises `InputError` if it has gone."""
    if pick_id not in (pick_ids := list_pick_ids(picks)):
        raise InputError("That pick is no longer there.")
    return pick_ids.index(pick_id)


def parse_pick_field(name: str, text: str) -> Any:
    """Return the value of the pick's field `name` that a form's `text` stands for."""
    spec = get_field_specs(Pick)[name]
    if spec.value.kind == "number":
        number = parse_number(text, spec.label)
        return spec.default if number is None else number
    return bool(text) if spec.value.kind == "flag" else text.strip() if name == "name" else text


def add_usual_skill(pick: Pick, book: Rulebook) -> Pick:
    """Return a Specialty that names no Skill with the Skill that is suggested for it."""
    is_unplaced = "skill" in PICK_KINDS[pick.type].fields and not pick.skill
    suggestion = load_suggestions(book).specialties.get(normalize_name(pick.name)) if is_unplaced else None
    return replace(pick, skill=suggestion.skill) if suggestion else pick


def parse_ordered_pick(pick: str, pick_type: str, fields: Mapping[str, str], book: Rulebook) -> Pick:
    """Return the pick that a row sent as JSON in `pick`, or else the one of `pick_type` that `fields` describe."""
    if pick:
        return structure_data(json.loads(pick), Pick)
    values = {name: parse_pick_field(name, fields.get(name, "")) for name in PICK_KINDS[pick_type].fields}
    return add_usual_skill(validate_entity(Pick(pick_type, **values)), book)
