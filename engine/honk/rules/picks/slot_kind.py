"""The additional members of a kind of pick for which a class can have a slot."""

from collections.abc import Iterable

from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger
from honk.rules.picks.kind import PickKind
from honk.rules.problems import Problem
from honk.text import join_words


class SlotKind(PickKind):
    """A kind whose `type` can also be that of a `Slot`."""

    slot_price_key: str
    """The key of the price that a class pays for each pick or point of a slot."""
    has_slot_candidates = False
    """Whether a slot is filled from the list that `list_slot_names` returns, which `Slot.among` can restrict."""

    def describe_slot(self, slot: Slot, book: Rulebook) -> str:
        """Return `slot` in words, as in "2 Skills from Lore or Nature". A kind may take spellings from `book`."""
        raise NotImplementedError

    def fits_slot(self, pick: Pick, slot: Slot, book: Rulebook) -> bool:
        """Return whether `pick` meets the restrictions of `slot` in `book`. Both are of this kind."""
        return True

    def list_slot_names(self, book: Rulebook) -> Iterable[str]:
        """Return the names in `book` from which `fits_slot` selects a slot's candidates."""
        return ()

    def check_slot_names(self, slot: Slot, ledger: Ledger) -> Iterable[Problem]:
        """Return a problem for each name in `slot` that the book of `ledger` does not have."""
        return ()


def format_slot_restriction(slot: Slot) -> str:
    """Return `slot.among` as a suffix, as in " from Lore or Nature", or "" if it is empty."""
    return f" from {join_words(slot.among, 'or')}" if slot.among else ""
