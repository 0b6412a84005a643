"""Turning typed awards into log entries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from honk.app.components.group_honour.state import AwardDraft
from honk.app.components.honour_log.log_edits import get_honour_record, parse_entry_number
from honk.app.context import ActionContext
from honk.app.form_parsing import parse_number
from honk.formats.validation import validate_entity
from honk.model.honour import SIDES, HonourEntry, HonourRecord
from honk.text import normalize_name


def list_adventure_names(context: ActionContext, keys: Sequence[str]) -> dict[str, str]:
    """Return the name of each adventure in the players' logs by its normalized name, newest first."""
    entries = [entry for key in keys for entry in get_honour_record(context.get_character(key)).log]
    entries.sort(key=lambda entry: entry.sequence)
    deeds = [entry for entry in entries if entry.type == "deed"]
    names = {name: normalize_name(name) for name in dict.fromkeys(deed.adventure.strip() for deed in reversed(deeds))}
    return {name_key: name for name, name_key in names.items()}


def create_adventure_name(adventures: dict[str, str]) -> str:
    """Return a name that none of `adventures` has."""
    names = (f"Adventure {number}" for number in count(len(adventures) + 1))
    return next(name for name in names if normalize_name(name) not in adventures)


def apply_typed_spirit(record: HonourRecord, draft: AwardDraft, key: str) -> HonourRecord:
    """Return `record` with the Spirit that is typed in the table, if it has none."""
    if record.spirit or any(entry.spirit for entry in record.log):
        return record
    spirit = parse_entry_number("spirit", draft.get_text(key, "spirit"))
    return replace(record, spirit=spirit) if spirit else record


def iterate_typed_deeds(draft: AwardDraft, key: str, adventure: str) -> Iterator[HonourEntry]:
    """Yield the deeds typed for the player at `key`. A bonus of 0 is no award."""
    for side in SIDES:
        if bonus := parse_number(draft.get_text(key, side), side.capitalize(), 0):
            note = draft.get_text(key, "note").strip()
            yield validate_entity(HonourEntry("deed", side, bonus, adventure=adventure, note=note))
