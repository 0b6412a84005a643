"""The size of each pool at a level."""

from collections.abc import Iterator
from typing import NamedTuple

from honk.rules.explained_values import ExplainedValue, sum_terms
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks import PICK_KINDS
from honk.rules.picks.boost import TRADE_TYPES
from honk.rules.picks.combat import get_combat_pool
from honk.rules.picks.talent import resolve_talent
from honk.text import get_sort_key


class Pool(NamedTuple):
    """A pool at one level. `type` is that of the pick that brought it."""

    key: str
    name: str
    type: str
    size: ExplainedValue

    @property
    def is_check_pool(self) -> bool:
        """Whether a check can name this pool as its Skill."""
        return PICK_KINDS[self.type].has_check_pool


def list_pools(ledger: Ledger, level: int) -> Iterator[Pool]:
    """Yield the pools held at `level`: Combat, Skills, Crafts, Vocations and talents."""
    numbers = ledger.book.numbers

    def create_pool(entry: LedgerEntry, name: str, base: int, growth: int, cap: int = numbers["pool_cap"]) -> Pool:
        boost = numbers["boost_size"] if ledger.get_held("boost", entry.key, by=level) else 0
        terms = [(base, "base"), ((level - entry.level) * growth, "from levels"), (boost, "Boost")]
        return Pool(entry.key, name, entry.pick.type, sum_terms(terms, cap))

    def create_skill_pool(entry: LedgerEntry, name: str) -> Pool:
        base = numbers["pool_start" if entry.level == 1 else "late_pool_start"]
        return create_pool(entry, name, base, numbers["pool_growth"])

    if combat := get_combat_pool(ledger, level):
        entry = ledger.get_held("combat")[0]
        if combat.is_advanced:
            base, cap = numbers["advanced_pool_start"], numbers["advanced_pool_cap"]
            yield create_pool(entry, combat.title, base, numbers["pool_growth"], cap)
        else:
            yield create_skill_pool(entry, combat.title)
    for entry in sorted(ledger.get_held("skill", by=level), key=lambda entry: get_sort_key(entry.title)):
        yield create_skill_pool(entry, entry.title)
    for pick_type in TRADE_TYPES:
        for entry in ledger.get_held(pick_type, by=level):
            yield create_pool(entry, entry.title, numbers["trade_pool"], 0)
    for entry in ledger.get_held("talent", by=level):
        if pool := resolve_talent(entry.pick, ledger.book).pool:
            yield create_pool(entry, entry.title, pool.size, pool.growth)
