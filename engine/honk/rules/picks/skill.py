"""Skills, Crafts and Vocations: the picks that bring a pool, at level 1 or late in a career."""

from collections.abc import Iterator

from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import PickKind, check_minimum_level
from honk.rules.problems import Problem
from honk.text import normalize_name


class NewPoolKind(PickKind):
    """A pick that brings a pool: open at level 1, and again later with a reason."""

    level_rule = "late-pools"
    sheet_section = None

    def check_level(self, entry: LedgerEntry, ledger: Ledger) -> Problem | None:
        if entry.level == 1:
            return None
        return check_minimum_level(entry, ledger.book.numbers["late_skill_level"], self.level_rule)

    def requires_reason(self, entry: LedgerEntry) -> bool:
        return entry.is_granted or entry.level > 1

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        yield from self.check_duplicate(entry, ledger)


class SkillKind(NewPoolKind):
    """One of the rulebook's Skills."""

    type, label, rule = "skill", "Skill", "skills"
    shop_category, name_section, has_custom_name = "skills", "skills", False
    level_rule = "late-skills"

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return book.get_skill_name(pick.name)

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        yield from ledger.check_skill_name(entry.pick.name)
        yield from self.check_duplicate(entry, ledger)

    def list_options(self, ledger: Ledger) -> list[Pick]:
        return [Pick(self.type, skill.name) for skill in ledger.book.skills.values()]


class CraftKind(NewPoolKind):
    """A Craft, which the player names."""

    type, label, rule = "craft", "Craft", "crafts"

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        return f"{self.type}:{normalize_name(pick.name)}"

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return f"{pick.name.strip()} ({self.label})"


class VocationKind(CraftKind):
    """A Vocation, which the player names."""

    type, label = "vocation", "Vocation"
