"""+1 to attacks with a weapon, a style, a maneuver or a standard weapon group."""

from collections.abc import Iterator

from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rulebook.catalog import Item
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import check_minimum_level
from honk.rules.picks.proficiency import CatalogKind
from honk.rules.problems import Problem


def get_attack_level(ledger: Ledger) -> int:
    """Return the first level at which the class of `ledger` can buy attack bonuses."""
    numbers = ledger.book.numbers
    return numbers["early_attack_level" if ledger.matches_class(numbers["early_attackers"]) else "attack_level"]


def accepts_attack_bonus(item: Item) -> bool:
    """Return whether an attack bonus can be bought for `item`."""
    if item.tier == "single":
        return item.kind not in ("armour", "shield")
    return item.tier == "standard" and item.kind == "weapon"


class AttackKind(CatalogKind):
    """One pick is +1."""

    type, label, rule = "attack", "Attack bonus", "attack-bonuses"
    shop_category, sheet_section = "attacks", None
    is_offered_to_classes = False
    is_found_by_concept = False

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return f"{super().format_title(pick, book)} attack +1"

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        item = ledger.book.catalog.items.get(entry.key)
        return ledger.book.prices["group_attack" if item and item.tier != "single" else "attack"]

    def check_level(self, entry: LedgerEntry, ledger: Ledger) -> Problem | None:
        return check_minimum_level(entry, get_attack_level(ledger), "attack-levels")

    def check_item(self, item: Item, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        cap = ledger.book.numbers["attack_cap" if item.tier == "single" else "group_attack_cap"]
        if not accepts_attack_bonus(item):
            fix = "Choose a weapon, style, maneuver or standard weapon group."
            yield Problem("not-allowed", self.rule, f"{item.name} cannot take an attack bonus.", fix)
        elif len(ledger.get_held(self.type, item.key)) >= cap:
            cause = f"The attack bonus for {item.name} stops at +{cap}, which you have."
            yield Problem("over-cap", self.rule, cause, "Put this one on something else.")

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type, item.name) for item in ledger.book.catalog.items.values() if accepts_attack_bonus(item)]
