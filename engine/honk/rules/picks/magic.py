"""A Magical Aptitude: one level of one style."""

from collections.abc import Iterator

from honk.model.limits import Range
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook, get_magic_key
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import ConceptTarget, PickKind
from honk.rules.problems import Problem
from honk.text import normalize_name


def is_priced_by_player(entry: LedgerEntry, book: Rulebook) -> bool:
    """Return whether `entry` is an aptitude that `book` has no price for."""
    return entry.pick.type == "magic" and not entry.is_granted and entry.key not in book.magic


class MagicKind(PickKind):
    """Each level of a style needs the one before it."""

    type, label, rule = "magic", "Magical Aptitude", "aptitudes"
    shop_category, sheet_section, name_section = "magic", "Magic", "magic"
    fields = ("name", "level", "cost")
    has_independent_offers = True
    name_label = "Style"

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        return get_magic_key(pick.name, pick.level)

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        priced = book.magic.get(self.get_key(pick, book))
        return f"{pick.name.strip()} {pick.level}" + (f" ({priced.title})" if priced and priced.title else "")

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "style", normalize_name(pick.name)

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        priced = ledger.book.magic.get(entry.key)
        return priced.cost if priced else entry.pick.cost or 0

    def get_price_range(self, book: Rulebook) -> Range:
        return Range(book.numbers["min_magic_price"], book.numbers["max_magic_price"])

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        yield from self.check_duplicate(entry, ledger)
        if not is_priced_by_player(entry, ledger.book):
            return
        minimum, maximum = self.get_price_range(ledger.book)
        fix = f"Enter your GM's price, from {minimum} to {maximum}."
        if entry.pick.cost is None:
            yield Problem("value-missing", "magic-prices", f"{entry.title} has no price.", fix)
        elif not minimum <= entry.pick.cost <= maximum:
            yield Problem("not-allowed", "magic-prices", f"{entry.title} cannot cost {entry.pick.cost}.", fix)

    def check_prerequisites(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        style, before = entry.pick.name.strip(), entry.pick.level - 1
        if before and not ledger.get_held(self.type, get_magic_key(style, before), by=entry.stage):
            cause = f"{entry.title} needs {style} {before}."
            yield Problem("missing-prerequisite", self.rule, cause, f"Buy {style} {before} first.")

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type, magic.name, level=magic.level) for magic in ledger.book.magic.values()]
