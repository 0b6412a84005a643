"""A Boost makes one pool larger, once."""

from collections.abc import Iterator

from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.combat import COMBAT_TARGET
from honk.rules.picks.kind import ConceptTarget, PickKind
from honk.rules.problems import Problem
from honk.text import normalize_name

TRADE_TYPES = ("craft", "vocation")
BOOSTABLE_TYPES = ("skill", "combat", *TRADE_TYPES)


def _parse_trade(name: str) -> tuple[str, str] | None:
    kind, colon, trade = name.partition(":")
    return (normalize_name(kind), trade.strip()) if colon and normalize_name(kind) in TRADE_TYPES else None


def _format_pool_name(name: str, book: Rulebook) -> str:
    if trade := _parse_trade(name):
        return trade[1]
    return "Combat" if normalize_name(name) == "combat" else book.get_skill_name(name)


def _format_boost_name(entry: LedgerEntry) -> str:
    kind, name = entry.pick.type, entry.pick.name.strip()
    return f"{kind}:{name}" if kind in TRADE_TYPES else "Combat" if kind == "combat" else entry.title


class BoostKind(PickKind):
    """Its name is the key of a pool, such as `Stealth`, `Combat` or `craft:Smith`."""

    type, label, rule = "boost", "Boost", "boosts"
    shop_category, sheet_section = "boosts", None
    name_section, has_custom_name = "skills", False
    explanation_factor = 0.0

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        trade = _parse_trade(pick.name)
        return f"{trade[0]}:{normalize_name(trade[1])}" if trade else normalize_name(pick.name)

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return f"{_format_pool_name(pick.name, book)} Boost"

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        key = normalize_name(pick.name)
        _, separator, trade_key = key.partition(":")
        if separator:
            return "trade", trade_key
        return COMBAT_TARGET if key == "combat" else ("skill", key)

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        book, name = ledger.book, entry.pick.name
        if any(ledger.get_held(kind, entry.key, by=entry.stage) for kind in BOOSTABLE_TYPES):
            yield from self.check_duplicate(entry, ledger, self.rule)
        elif entry.key in book.skills or entry.key == "combat" or _parse_trade(name):
            pool = _format_pool_name(name, book)
            cause = f"You have no {pool} pool to Boost at level {entry.level}."
            yield Problem("missing-prerequisite", "what-takes-a-boost", cause, f"Buy {pool}, or remove the Boost.")
        elif entry.key in book.talents or ledger.get_held("talent", entry.key):
            cause = f"{name.strip()} is a talent, and a talent takes no Boost."
            yield Problem("not-allowed", "talents", cause, "Remove the Boost.")
        else:
            problem = ledger.report_unknown_name(
                "pool", name, [*(skill.name for skill in book.skills.values()), "Combat"], self.rule
            )
            trades = [trade for kind in TRADE_TYPES for trade in ledger.get_held(kind, f"{kind}:{entry.key}")]
            yield problem._replace(fix=f"Did you mean “{_format_boost_name(trades[0])}”?") if trades else problem

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [
            Pick(self.type, _format_boost_name(entry)) for kind in BOOSTABLE_TYPES for entry in ledger.get_held(kind)
        ]
