"""The GM's adjustment of points, Vitality or an attribute."""

from collections.abc import Iterator

from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.explained_values import Term
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import PickKind
from honk.rules.problems import Problem
from honk.text import normalize_name


def list_adjustable_values(book: Rulebook) -> dict[str, str]:
    """Return the label of each value that the GM can adjust under `book`, by key."""
    attributes = {code: attribute.name for code, attribute in book.attributes.items()}
    return {"points": "Points", "vitality": "Vitality"} | attributes


def list_adjustments(ledger: Ledger, key: str, level: int) -> list[Term]:
    """Return the adjustments in `ledger` to the value with `key` that hold at `level`."""
    return [(entry.pick.amount or 0, f"GM, level {entry.level}") for entry in ledger.get_held("adjust", key, by=level)]


class AdjustmentKind(PickKind):
    """Raises or lowers one value, for free, with a reason."""

    type, label, rule = "adjust", "Adjustment", "adjustments"
    shop_category, sheet_section = "gm", None
    fields = ("name", "amount")
    has_signed_amount = True
    is_gm_only = True
    is_offered_to_classes = False
    is_form_expanded = True
    name_label = "What changes"

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        return attribute.code if (attribute := book.find_attribute(pick.name)) else normalize_name(pick.name)

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return f"{list_adjustable_values(book).get(self.get_key(pick, book), pick.name)} {pick.amount or 0:+}"

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        return 0

    def compute_required_points(self, entry: LedgerEntry) -> int:
        return -(entry.pick.amount or 0) if entry.key == "points" else entry.price

    def requires_reason(self, entry: LedgerEntry) -> bool:
        return True

    def get_reason_rule(self, entry: LedgerEntry) -> str:
        return self.rule

    def list_name_choices(self, book: Rulebook) -> dict[str, str]:
        return list_adjustable_values(book)

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        known = list_adjustable_values(ledger.book)
        if entry.key not in known:
            yield ledger.report_unknown_name("adjustable number", entry.pick.name, known.values(), self.rule)
        if entry.is_fixed:
            cause = "Only the GM makes adjustments; a class cannot."
            yield Problem("not-allowed", self.rule, cause, "Remove it from the class.")
        if entry.pick.amount is None:
            yield Problem("value-missing", self.rule, "An adjustment has no amount.", "Enter one.")
