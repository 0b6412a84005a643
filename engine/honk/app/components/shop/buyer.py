"""Whoever is buying: a character at one level, or a class."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from honk.app.components.shop.state import ShopState
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.career import Career
from honk.rules.ledger import LedgerEntry
from honk.rules.offers import Offer, evaluate_class_offer, evaluate_offer, find_available_level
from honk.rules.picks import PICK_KINDS
from honk.views.controls import Action


class ShopActions(NamedTuple):
    """Makes the actions of the tool that shows the shop, each from a text and a level.

    `buy` takes an encoded pick, `buy_from_form` the type of the pick that a form describes, and `remove` a pick's id.
    """

    buy: Callable[[str, int], Action]
    buy_from_form: Callable[[str, int], Action]
    remove: Callable[[str, int], Action]


class Buyer(NamedTuple):
    """`picks` is the list that purchases go into. `menu_book` has the talents and suggestions on offer."""

    career: Career
    level: int
    picks: tuple[Pick, ...]
    actions: ShopActions
    menu_book: Rulebook
    is_class: bool = False

    def owns_entry(self, entry: LedgerEntry) -> bool:
        """Return whether `entry` is one of `picks`."""
        return self.is_class or (entry.level == self.level and not entry.is_fixed)

    def assign_payer(self, pick: Pick, state: ShopState) -> Pick:
        """Return `pick` as the GM's grant, if the shop is set to that or nobody else can give it."""
        if self.is_class or pick.payer != "points" or not (state.is_grant or PICK_KINDS[pick.type].is_gm_only):
            return pick
        return replace(pick, payer=pick.payer if pick.is_from_gm else "gm", why=state.grant_reason)

    def evaluate_offer(self, pick: Pick) -> Offer:
        """Return the price of `pick`, and what stands in its way."""
        if self.is_class:
            return evaluate_class_offer(self.career, pick)
        return evaluate_offer(self.career, pick, self.level)

    def find_later_level(self, offer: Offer) -> int | None:
        """Return the level that an unavailable pick can be planned for."""
        return None if self.is_class else find_available_level(self.career, offer)
