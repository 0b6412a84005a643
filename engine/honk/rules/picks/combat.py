"""The one Combat Pool, and its upgrades."""

from collections.abc import Iterator

from honk.model.pick import Pick
from honk.rulebook.book import CombatPool, Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import ConceptTarget, Gloss, PickKind, check_minimum_level
from honk.rules.picks.skill import NewPoolKind
from honk.rules.problems import Problem
from honk.text import normalize_name

COMBAT_TARGET: ConceptTarget = ("combat", "")


def get_combat_pool(ledger: Ledger, stage: int) -> CombatPool | None:
    """Return the Combat Pool that `ledger` holds at `stage`, upgrades included."""
    first = ledger.get_held("combat", by=stage)
    steps = [*first, *ledger.get_held("upgrade", by=stage)]
    return ledger.book.find_combat_pool(steps[-1].pick.name) if first else None


def get_upgrade_level(ledger: Ledger) -> int:
    """Return the first level at which the class of `ledger` can upgrade its pool."""
    numbers = ledger.book.numbers
    return numbers["early_upgrade_level" if ledger.matches_class(numbers["early_upgraders"]) else "upgrade_level"]


def _format_pool_title(pick: Pick, book: Rulebook) -> str:
    return pool.title if (pool := book.find_combat_pool(pick.name)) else pick.name.strip()


def _find_pool_gloss(pick: Pick, book: Rulebook) -> Gloss | None:
    pool = book.find_combat_pool(pick.name)
    return Gloss(pool.gloss, f"combat:{normalize_name(pool.name)}") if pool else None


def _report_unknown_pool(pick: Pick, ledger: Ledger) -> Problem:
    known_names = (pool.name for pool in ledger.book.combat_pools.values())
    return ledger.report_unknown_name("Combat Pool", pick.name, known_names, "combat-pools")


class CombatKind(NewPoolKind):
    """A first Combat Pool."""

    type, label, rule = "combat", "Combat Pool", "combat-pools"
    shop_category, has_custom_name = "combat", False
    has_check_pool = False
    has_independent_offers = True

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        return "combat"

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return _format_pool_title(pick, book)

    def get_gloss(self, pick: Pick, book: Rulebook) -> Gloss:
        return _find_pool_gloss(pick, book) or super().get_gloss(pick, book)

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return COMBAT_TARGET

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        pool = ledger.book.find_combat_pool(entry.pick.name)
        return ledger.book.prices[pool.price] if pool else 0

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        if not ledger.book.find_combat_pool(entry.pick.name):
            yield _report_unknown_pool(entry.pick, ledger)
        for other in ledger.get_held(self.type):
            cause = f"You can have only one Combat Pool, and you have {other.title} {other.source_description}."
            yield Problem("already-held", self.rule, cause, "Remove one, or buy an upgrade instead.")

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type, pool.name) for pool in ledger.book.combat_pools.values()]


class UpgradeKind(PickKind):
    """Trades the Combat Pool for a better one, for the difference in price."""

    type, label, rule = "upgrade", "Upgrade", "upgrades"
    shop_category, sheet_section, has_custom_name = "combat", None, False
    has_level_dependent_price = True
    has_independent_offers = True
    is_offered_to_classes = False

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return f"Upgrade to {_format_pool_title(pick, book)}"

    def get_gloss(self, pick: Pick, book: Rulebook) -> Gloss:
        return _find_pool_gloss(pick, book) or super().get_gloss(pick, book)

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return COMBAT_TARGET

    def get_order(self, pick: Pick, book: Rulebook) -> int:
        return pool.rank if (pool := book.find_combat_pool(pick.name)) else 0

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        book = ledger.book
        new, old = book.find_combat_pool(entry.pick.name), get_combat_pool(ledger, entry.stage)
        paid = book.prices[old.price] if old else book.prices["simple_combat"]
        return max(0, book.prices[new.price] - paid) if new else 0

    def check_level(self, entry: LedgerEntry, ledger: Ledger) -> Problem | None:
        return check_minimum_level(entry, get_upgrade_level(ledger), self.rule)

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        book = ledger.book
        new, old = book.find_combat_pool(entry.pick.name), get_combat_pool(ledger, entry.stage)
        if not new:
            yield _report_unknown_pool(entry.pick, ledger)
        elif not old:
            cause = f"You have no Combat Pool to upgrade at level {entry.level}."
            yield Problem("missing-prerequisite", self.rule, cause, "Buy a Combat Pool first.")
        elif new.rank <= old.rank:
            cause = f"{new.title} is no step up from {old.title}, which you have."
            yield Problem("not-allowed", "upgrade-size", cause, "Remove the upgrade.")
        else:
            for later in ledger.get_held(self.type):
                if later.stage > entry.stage and self.get_order(later.pick, book) <= new.rank:
                    cause = f"You already have an upgrade planned, {later.source_description}."
                    yield Problem("already-held", self.rule, cause, "Move that one instead.")

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type, pool.name) for pool in ledger.book.combat_pools.values() if pool.is_advanced]
