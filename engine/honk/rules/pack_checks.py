"""Checking what a pack holds against the rules."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from honk.caching import memoize
from honk.errors import FieldPath
from honk.model.inventory import Spell
from honk.model.pack import CharacterClass, Pack, PackEntry, Ruling, Skill, Specialty
from honk.model.talent import Talent
from honk.rulebook.book import Rulebook
from honk.rulebook.settings import LIST_SECTIONS
from honk.rules.classes import evaluate_class
from honk.rules.ledger import Ledger
from honk.rules.locations import FieldLocation, Location, PickLocation, SlotLocation
from honk.rules.problems import Problem
from honk.rules.references import list_references
from honk.rules.talents.actions import check_action
from honk.text import normalize_name

MAX_PACK_PROBLEMS = 50
_DELETABLE_SECTIONS = ("talents", "skills", "equipment")


class EntryProblem(NamedTuple):
    """A problem in one field of a pack's entry."""

    path: FieldPath
    problem: Problem


def _get_class_path(location: Location | None) -> FieldPath:
    match location:
        case PickLocation(position=position):
            return "picks", position
        case SlotLocation(position=position):
            return "slots", position
        case FieldLocation(field="counts_as"):
            return ("counts_as",)
    return ("picks",)


def check_pack_entry(entry: PackEntry, book: Rulebook) -> Iterator[EntryProblem]:
    """Yield what is wrong with `entry` under the rules of `book`, with the path of each field within the entry."""
    ledger = Ledger(book, None)
    if isinstance(entry, Skill | Specialty) and entry.attribute.strip() and not book.find_attribute(entry.attribute):
        problem = ledger.report_unknown_name("attribute", entry.attribute, book.attributes, "attributes")
        yield EntryProblem(("attribute",), problem)
    match entry:
        case CharacterClass():
            for problem in evaluate_class(entry, book).problems:
                yield EntryProblem(_get_class_path(problem.location), problem)
        case Specialty() if entry.skill.strip():
            yield from (EntryProblem(("skill",), problem) for problem in ledger.check_skill_name(entry.skill))
        case Skill() if normalize_name(entry.name) == "combat" or ":" in entry.name:
            cause = "That name would be taken for another kind of pool."
            yield EntryProblem(("name",), Problem("not-allowed", "skills", cause, "Rename it."))
        case Talent():
            for index, action in enumerate(entry.actions):
                for field, problem in check_action(entry, action, book):
                    yield EntryProblem(("actions", index, field), problem)
        case Spell() if not entry.style.strip():
            problem = Problem("value-missing", "spells", f"{entry.name} has no style of magic.", "Name one.")
            yield EntryProblem(("style",), problem)
        case Ruling() if entry.rule.strip() and normalize_name(entry.rule) not in book.rules:
            yield EntryProblem(("rule",), ledger.report_unknown_name("rule", entry.rule, book.rules, "house-rules"))


def _iterate_pack_problems(pack: Pack, book: Rulebook) -> Iterator[Problem]:
    for section in LIST_SECTIONS:
        for number, entry in enumerate(getattr(pack, section), 1):
            for path, problem in check_pack_entry(entry, book):
                fields = "".join(f" #{step + 1}" if isinstance(step, int) else f" › {step}" for step in path)
                cause = f"{section} #{number} “{entry.name}”{fields}: {problem.cause}"
                yield problem._replace(cause=cause, level=None)


def check_pack(pack: Pack, book: Rulebook) -> list[Problem]:
    """Return the first `MAX_PACK_PROBLEMS` problems of a pack that is in `book`, each starting with its path."""
    return list(islice(_iterate_pack_problems(pack, book), MAX_PACK_PROBLEMS))


@memoize(256)
def find_missing_entry(entry: PackEntry, book: Rulebook) -> Problem | None:
    """Return the first problem of `entry` about something that is missing, such as a talent deleted from `book`."""
    references = list_references(entry)
    if all(key in book.get_section(section) for section, key in references if section in _DELETABLE_SECTIONS):
        return None  # much quicker than evaluating a class
    problems = (problem for _, problem in check_pack_entry(entry, book))
    return next((problem for problem in problems if problem.code in ("unknown-name", "value-missing")), None)
