"""Specialties and Skill bonuses: fixed bonuses to a target, cheaper with a limitation."""

from collections.abc import Iterator

from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import CLASS_STAGE, Ledger, LedgerEntry
from honk.rules.picks.kind import ConceptTarget
from honk.rules.picks.slot_kind import SlotKind
from honk.rules.problems import Problem
from honk.text import format_count, normalize_name

_LARGEST = None  # in the ledger's totals, in place of a limitation


def is_discounted(pick: Pick) -> bool:
    """Return whether `pick` has a significant limitation."""
    return bool(normalize_name(pick.limit)) and not pick.minor


def _compute_bonus_totals(entry: LedgerEntry, ledger: Ledger) -> tuple[int, int]:
    """With this pick: its name's unlimited total, and the largest total under any one limitation."""
    name, limit, totals = (entry.pick.type, entry.key), normalize_name(entry.pick.limit), ledger.totals
    own, largest = totals[name, limit] + entry.pick.bonus, totals[name, _LARGEST]
    return (totals[name, ""], max(own, largest)) if limit else (own, largest)


def _doubles_class(own: LedgerEntry, class_entry: LedgerEntry) -> bool:
    if class_entry.stage != CLASS_STAGE or own.level > 1 or own.is_fixed or own.is_granted:
        return False
    return own.stage > CLASS_STAGE or class_entry.is_fixed


class SpecialtyKind(SlotKind):
    """A bonus on a name that the player chooses."""

    type, label, rule = "specialty", "Specialty", "specialties"
    shop_category, sheet_section, name_section = "specialties", None, "specialties"
    is_stackable = True
    slot_price_key = "specialty"
    fields: tuple[str, ...] = ("name", "amount", "skill", "limit", "minor")

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        limit = f" ({pick.limit.strip()})" if normalize_name(pick.limit) else ""
        return f"{self.format_name(pick, book)} +{pick.bonus}{limit}"

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "specialty", normalize_name(pick.name)

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        return entry.pick.bonus * ledger.book.prices["limited_bonus" if is_discounted(entry.pick) else "specialty"]

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        pick, book = entry.pick, ledger.book
        name = self.format_name(pick, book)
        if normalize_name(pick.skill):
            yield from ledger.check_skill_name(pick.skill)
        if normalize_name(pick.limit) and pick.payer in ("free", "class"):
            cause = f"{name} has a limitation, which free points and class slots cannot take."
            yield Problem("not-allowed", "free-specialties", cause, "Remove the limitation, or pay with points.")
        others = ledger.get_held(self.type, entry.key) if entry.level == 1 else ()
        if any(_doubles_class(entry, other) or _doubles_class(other, entry) for other in others):
            cause = f"At level 1 nothing can be added to the {name} that the class gives."
            yield Problem("doubles-class", "doubling", cause, "Choose another, or improve it from level 2.")
        reached, cap = sum(_compute_bonus_totals(entry, ledger)), book.options["bonus_cap"]
        if reached > cap:
            cause = f"{name} would come to +{reached}, and the cap is +{cap}."
            yield Problem("over-cap", "bonus-cap", cause, f"Lower it by {reached - cap}.")

    def update_totals(self, entry: LedgerEntry, ledger: Ledger) -> None:
        name = (self.type, entry.key)
        _, ledger.totals[name, _LARGEST] = _compute_bonus_totals(entry, ledger)
        ledger.totals[name, normalize_name(entry.pick.limit)] += entry.pick.bonus

    def describe_slot(self, slot: Slot, book: Rulebook) -> str:
        minimum, maximum = slot.name_range
        spread = ""
        if slot.spread or maximum == 1:
            spread = f"{maximum} " if minimum == maximum else f"{minimum} to {maximum} "
        skill = f"{book.get_skill_name(slot.skill)} " if normalize_name(slot.skill) else ""
        noun = "Specialty" if maximum == 1 else "Specialties"
        return f"{format_count(slot.points, 'point')} in {spread}{skill}{noun}"

    def fits_slot(self, pick: Pick, slot: Slot, book: Rulebook) -> bool:
        return normalize_name(slot.skill) in ("", normalize_name(pick.skill))

    def check_slot_names(self, slot: Slot, ledger: Ledger) -> Iterator[Problem]:
        if normalize_name(slot.skill):
            yield from ledger.check_skill_name(slot.skill)


class SkillBonusKind(SpecialtyKind):
    """A bonus on a whole Skill, which needs a significant limitation."""

    type, label, rule = "skill-bonus", "Skill bonus", "skill-bonuses"
    name_section = "skills"
    fields = ("name", "amount", "limit", "minor")

    def format_name(self, pick: Pick, book: Rulebook) -> str:
        return book.get_skill_name(pick.name)

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "skill", normalize_name(pick.name)

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        yield from ledger.check_skill_name(entry.pick.name)
        if not is_discounted(entry.pick):
            cause = f"A bonus to all of {self.format_name(entry.pick, ledger.book)} needs a significant limitation."
            yield Problem("not-allowed", self.rule, cause, "Give it one, or buy a Specialty instead.")
        yield from super().check_pick(entry, ledger)
