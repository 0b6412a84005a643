"""A talent, which only a class or the GM can give."""

from collections.abc import Iterator
from dataclasses import replace

from honk.model.pick import Pick
from honk.model.talent import Talent, TalentPool
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.boost import TRADE_TYPES
from honk.rules.picks.kind import ConceptTarget, PickKind
from honk.rules.problems import Problem
from honk.text import normalize_name


def resolve_talent(pick: Pick, book: Rulebook) -> Talent:
    """Return the talent in `book` that `pick` names, with any price, pool size or text that `pick` overrides."""
    talent = book.talents.get(normalize_name(pick.name)) or Talent(pick.name.strip())
    if pick.pool is not None:
        talent = replace(talent, pool=replace(talent.pool or TalentPool(), size=pick.pool) if pick.pool else None)
    if pick.cost is not None:
        talent = replace(talent, cost=pick.cost)
    return replace(talent, text=pick.text) if pick.text else talent


class TalentKind(PickKind):
    """Names one of the book's talents, or describes a simple one itself."""

    type, label, rule = "talent", "Talent", "talents"
    fields = ("name", "cost", "pool", "text")
    shop_category, sheet_section, name_section = "gm", None, "talents"
    is_gm_only = True
    class_only_fields = ("cost",)

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "talent", normalize_name(pick.name)

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        return resolve_talent(entry.pick, ledger.book).cost

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        book = ledger.book
        yield from self.check_duplicate(entry, ledger)
        if not (entry.is_fixed or entry.is_granted):
            cause = f"{entry.title} is a talent, which only a class or the GM can give."
            yield Problem("not-allowed", self.rule, cause, "Remove it, or have the GM grant it.")
        if entry.is_fixed and entry.pick.cost is None and entry.key not in book.talents:
            yield Problem(
                "value-missing",
                self.rule,
                f"There is no talent called “{entry.title}”.",
                "Give it a price here, or remove it.",
            )
        is_name_taken = entry.key in book.skills or entry.key == "combat" or entry.key.split(":")[0] in TRADE_TYPES
        if is_name_taken and resolve_talent(entry.pick, book).pool:
            cause = f"Another kind of pool is called {entry.title}."
            yield Problem("not-allowed", self.rule, cause, "Give the talent a name of its own.")

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type, talent.name) for talent in ledger.book.talents.values()]
