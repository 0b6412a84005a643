"""Skills, Crafts and Vocations: the picks that bring a pool, at level 1 or late in a career."""

from collections.abc import Iterator
from functools import lru_cache

from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import ConceptTarget, Gloss, PickKind, check_minimum_level
from honk.rules.picks.slot_kind import SlotKind, format_slot_restriction
from honk.rules.problems import Problem
from honk.text import format_count, normalize_name


@lru_cache(maxsize=512)
def _get_skill_keys(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(normalize_name, names))


class NewPoolKind(PickKind):
    """A pick that brings a pool: open at level 1, and again later with a reason."""

    level_rule = "late-pools"
    sheet_section = None
    has_check_pool = True

    def check_level(self, entry: LedgerEntry, ledger: Ledger) -> Problem | None:
        if entry.level == 1:
            return None
        return check_minimum_level(entry, ledger.book.numbers["late_skill_level"], self.level_rule)

    def requires_reason(self, entry: LedgerEntry) -> bool:
        return entry.is_granted or entry.level > 1

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        yield from self.check_duplicate(entry, ledger)


class SkillKind(NewPoolKind, SlotKind):
    """One of the rulebook's Skills."""

    type, label, rule = "skill", "Skill", "skills"
    shop_category, name_section, has_custom_name = "skills", "skills", False
    level_rule = "late-skills"
    slot_price_key = "skill"
    has_slot_candidates = True

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return book.get_skill_name(pick.name)

    def get_gloss(self, pick: Pick, book: Rulebook) -> Gloss:
        key = normalize_name(pick.name)
        return Gloss(book.skills[key].text, f"skill:{key}") if key in book.skills else super().get_gloss(pick, book)

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "skill", normalize_name(pick.name)

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        yield from ledger.check_skill_name(entry.pick.name)
        yield from self.check_duplicate(entry, ledger)

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type, skill.name) for skill in ledger.book.skills.values()]

    def describe_slot(self, slot: Slot, book: Rulebook) -> str:
        return format_count(slot.count, "Skill") + format_slot_restriction(slot)

    def fits_slot(self, pick: Pick, slot: Slot, book: Rulebook) -> bool:
        return not slot.among or normalize_name(pick.name) in _get_skill_keys(slot.among)

    def list_slot_names(self, book: Rulebook) -> list[str]:
        return [skill.name for skill in book.skills.values()]

    def check_slot_names(self, slot: Slot, ledger: Ledger) -> Iterator[Problem]:
        for name in slot.among:
            yield from ledger.check_skill_name(name)


class CraftKind(NewPoolKind):
    """A Craft, which the player names."""

    type, label, rule = "craft", "Craft", "crafts"

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        return f"{self.type}:{normalize_name(pick.name)}"

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return f"{pick.name.strip()} ({self.label})"

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "trade", normalize_name(pick.name)


class VocationKind(CraftKind):
    """A Vocation, which the player names."""

    type, label = "vocation", "Vocation"
