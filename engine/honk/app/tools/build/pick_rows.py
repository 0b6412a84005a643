"""The rows of picks that have been made."""

from collections.abc import Iterable
from typing import NamedTuple

from honk.app.components.shop.picks import list_pick_ids
from honk.app.context import ActionContext
from honk.app.tools.build.locations import get_pick_element_id
from honk.rules.ledger import LedgerEntry
from honk.rules.picks import PICK_KINDS
from honk.rules.picks.magic import is_priced_by_player


class PickRow(NamedTuple):
    """A pick with its controls."""

    entry: LedgerEntry
    element_id: str
    pick_id: str
    character_key: str
    price: str
    is_stackable: bool
    has_roll: bool
    has_reason: bool
    has_price_field: bool


def list_pick_rows(context: ActionContext, entries: Iterable[LedgerEntry]) -> list[PickRow]:
    """Return a row for each of the open character's `entries`."""
    character, book = context.character, context.career.book
    rows = []
    for entry in entries:
        pick, kind = entry.pick, PICK_KINDS[entry.pick.type]
        pick_id = list_pick_ids(character.get_level(entry.level).picks)[entry.position]
        rows.append(
            PickRow(
                entry=entry,
                element_id=get_pick_element_id(entry.level, pick_id),
                pick_id=pick_id,
                character_key=context.character_key,
                price="GM" if pick.is_from_gm else f"{entry.price} pt" if pick.payer == "points" else "",
                is_stackable=kind.is_stackable,
                has_roll=kind.is_rolled,
                has_reason=bool(pick.why) or kind.requires_reason(entry),
                has_price_field=is_priced_by_player(entry, book),
            )
        )
    return rows
