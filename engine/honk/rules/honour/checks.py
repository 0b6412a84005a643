"""The honour rule itself: which check a deed calls for, and what comes of it."""

from typing import Literal, NamedTuple

from honk.model.honour import HonourEntry, Side
from honk.rulebook.book import Rulebook
from honk.rules.explained_values import ExplainedValue, sum_terms


class Standing(NamedTuple):
    """Where a character stands at one point of the log."""

    spirit: int
    side: Side | None = None
    adds: int = 0
    tally: int = 0

    @property
    def skill(self) -> int | None:
        """Spirit plus adds, or None with no adds."""
        return self.spirit + self.adds if self.adds else None


class HonourSwitches(NamedTuple):
    """The house rules that affect a check."""

    category_size: int
    is_first_add_unskilled: bool


class HonourCheck(NamedTuple):
    """A check that is due. `deed_bonus` is 0 where the deed's bonus does not count."""

    rule: Literal["first-add", "add-check", "tally", "losing-adds"]
    side: Side
    skill: int
    deed_bonus: int = 0
    is_unskilled: bool = False

    @property
    def base(self) -> int:
        """The check's value before the Rolled Bonus."""
        return self.skill + self.deed_bonus

    def explain_base(self) -> ExplainedValue:
        """Return `base` with its terms."""
        return sum_terms([(self.skill, "Spirit" if self.rule == "first-add" else "skill"), (self.deed_bonus, "deed")])

    def explain_total(self, rolled_bonus: int) -> ExplainedValue:
        """Return the check's total with its terms."""
        return ExplainedValue(self.base + rolled_bonus, (*self.explain_base().terms, (rolled_bonus, "Rolled Bonus")))


def get_switches(book: Rulebook, entry: HonourEntry | None = None) -> HonourSwitches:
    """Return the switches that `entry` was rolled under, or where it has none, the book's."""
    category_size = (entry and entry.category_size) or book.options["honour_category_size"]
    is_unskilled = book.options["first_add_unskilled"] if not entry or entry.unskilled is None else entry.unskilled
    return HonourSwitches(category_size, is_unskilled)


def is_success(base: int, rolled_bonus: int, book: Rulebook) -> bool:
    """Return whether a check with `base` reaches the target."""
    return base + rolled_bonus >= book.numbers["honour_target"]


def get_reroll_faces(check: HonourCheck, book: Rulebook) -> tuple[int, ...]:
    """Return the faces on which the d20 of `check` is rolled again."""
    return tuple(book.numbers["unskilled_roll_again" if check.is_unskilled else "roll_again"])


def get_tally_threshold(standing: Standing, book: Rulebook) -> int:
    """Return the number that the tally must exceed for a tally roll."""
    return book.numbers["tally_factor"] * standing.adds


def find_deed_check(standing: Standing, side: Side, bonus: int, switches: HonourSwitches) -> HonourCheck | None:
    """Return the check that a deed calls for. With None, the deed goes on the tally."""
    skill = standing.spirit + standing.adds
    if not standing.side:
        return HonourCheck("first-add", side, skill, bonus, switches.is_first_add_unskilled)
    if side != standing.side:
        return HonourCheck("losing-adds", standing.side, skill, bonus)
    if bonus > standing.adds:
        category_maximum = standing.adds + -standing.adds % switches.category_size
        return HonourCheck("add-check", side, skill, bonus if bonus > category_maximum else 0)
    return None


def add_to_tally(standing: Standing, bonus: int) -> Standing:
    """Return `standing` with `bonus` on its tally."""
    return Standing(standing.spirit, standing.side, standing.adds, standing.tally + bonus)


def find_tally_check(standing: Standing, book: Rulebook) -> HonourCheck | None:
    """Return the tally roll, if one is due."""
    if standing.side and standing.tally > get_tally_threshold(standing, book):
        return HonourCheck("tally", standing.side, standing.spirit + standing.adds)
    return None


def apply_check(standing: Standing, check: HonourCheck, has_passed: bool) -> Standing:
    """Return the standing after `check`."""
    spirit, side, adds, tally = standing
    if check.rule == "tally":
        tally = 0
    if not has_passed:
        return Standing(spirit, side, adds, tally)
    adds += -1 if check.rule == "losing-adds" else 1
    return Standing(spirit, check.side, adds, tally) if adds else Standing(spirit)
