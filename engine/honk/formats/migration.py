"""The migrations of plain data from earlier formats. Format 2 only added fields to format 1.

A stored record of format 1 also needs ids and new metadata: see `record_migration`.
"""

from collections.abc import Callable
from typing import Any

from honk.formats.convert import normalize_key, unstructure_value
from honk.model.character import Character
from honk.model.messages import Awards
from honk.model.money import parse_money

MAX_GRANT_LEVEL = 9


def _migrate_character(data: dict[str, Any]) -> dict[str, Any]:
    """`money` was text until format 3, and may still be typed as text."""
    key = next((key for key in data if normalize_key(key) == "money" and isinstance(data[key], str)), None)
    if key is None:
        return data
    text, migrated = data[key], {name: value for name, value in data.items() if name != key}
    if amounts := parse_money(text[:2_000]):
        return migrated | {"money": unstructure_value(amounts)}
    notes = [migrated.get("money_note"), text if text.strip() else ""]
    return migrated | {"money_note": "; ".join(str(note) for note in notes if note)}


def _migrate_award(award: Any) -> Any:
    """A format 2 award had an honour record and grants in place of a partial character."""
    if not isinstance(award, dict) or "character" in award:
        return award
    character = {"honk": 2} | {key: award[key] for key in ("id", "honour", "versions", "packs") if key in award}
    grants = (
        [grant for grant in award["grants"] if isinstance(grant, dict)] if isinstance(award.get("grants"), list) else []
    )
    if award.get("complete"):
        character["name"] = award.get("name")
    else:
        levels = range(1, MAX_GRANT_LEVEL + 1)
        character["levels"] = [
            {"picks": [grant.get("pick") for grant in grants if grant.get("level") == level]} for level in levels
        ]
    return {"character": character, "name": award.get("name"), "complete": award.get("complete")}


def _migrate_awards(data: dict[str, Any]) -> dict[str, Any]:
    awards = data.get("awards")
    return data | {"awards": list(map(_migrate_award, awards))} if isinstance(awards, list) else data


_MIGRATIONS: dict[type, Callable[[dict[str, Any]], dict[str, Any]]] = {
    Character: _migrate_character,
    Awards: _migrate_awards,
}


def migrate_data(data: dict[str, Any], model_class: type) -> dict[str, Any]:
    """Return the plain `data` of a `model_class`, in any format, in the shape of the current one."""
    migrate = _MIGRATIONS.get(model_class)
    return migrate(data) if migrate else data
