"""For the entries that have a `type`: the keys of the other fields that each type takes."""

from collections.abc import Collection, Mapping

from honk.model.honour import HONOUR_ENTRY_FIELDS, HonourEntry
from honk.model.pack import SLOT_FIELDS, Slot
from honk.model.pick import Pick
from honk.rules.picks import PICK_KINDS

VARIANT_FIELDS: dict[type, Mapping[str, Collection[str]]] = {
    Pick: {pick_type: (*kind.fields, "from", "why", "id") for pick_type, kind in PICK_KINDS.items()},
    HonourEntry: HONOUR_ENTRY_FIELDS,
    Slot: SLOT_FIELDS,
}
