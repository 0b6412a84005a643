"""An extra die of Vitality."""

from collections.abc import Iterator

from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import ConceptTarget
from honk.rules.picks.slot_kind import SlotKind
from honk.rules.problems import Problem, check_die_roll
from honk.text import format_count


def _has_class_dice(ledger: Ledger) -> bool:
    if not (character_class := ledger.character_class):
        return False
    return any(item.type == "vitality" for items in (character_class.slots, character_class.picks) for item in items)


class VitalityDieKind(SlotKind):
    """One pick is one die."""

    type, label, rule = "vitality", "Vitality die", "vitality-dice"
    shop_category, sheet_section, has_custom_name = "vitality", None, False
    keywords = "extra hit points health hp"
    fields = ("roll",)
    has_cap_per_level = True
    is_offered_to_classes = False
    explanation_factor = 0.0
    slot_price_key = "vitality_die"

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return "Extra Vitality die"

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "attribute", "HT"

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        return ledger.book.prices["vitality_die"]

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        numbers = ledger.book.numbers
        if entry.is_fixed and entry.pick.roll is None:
            cause = "Each player rolls a class's Vitality dice, so they cannot be fixed picks."
            yield Problem("not-allowed", "slots", cause, "Give the class a Vitality slot instead.")
        elif problem := check_die_roll("An extra Vitality die", entry.pick.roll, numbers["vitality_die"], self.rule):
            yield problem
        if entry.stage == 1 and not entry.is_granted and _has_class_dice(ledger):
            cause = "The class gives Vitality dice, so no more can be bought at level 1."
            yield Problem("doubles-class", "doubling", cause, "Buy it at level 2 or later.")

        once = entry.level > 1 and ledger.book.options["later_vitality_dice"] == "once"
        cap = numbers["first_vitality_dice" if entry.level == 1 else "later_vitality_dice"]
        if sum(ledger.totals[self.type, level] for level in (ledger.book.levels[1:] if once else [entry.level])) >= cap:
            when = "after level 1" if once else f"at level {entry.level}"
            cause = f"You can have only {format_count(cap, 'extra Vitality die', 'extra Vitality dice')} {when}."
            yield Problem("over-cap", self.rule, cause, "Remove this one.")

    def update_totals(self, entry: LedgerEntry, ledger: Ledger) -> None:
        ledger.totals[self.type, entry.level] += 1

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type)]

    def describe_slot(self, slot: Slot, book: Rulebook) -> str:
        return format_count(slot.count, "Vitality die", "Vitality dice")
