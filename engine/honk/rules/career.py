"""Evaluating a character: all of its levels at once, played and planned."""

from collections.abc import Iterable
from typing import NamedTuple

from honk.model.character import Character
from honk.model.pack import CharacterClass
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules import attributes, points, slots
from honk.rules.honour.chronicle import Chronicle, compute_chronicle
from honk.rules.inventory_checks import check_inventory
from honk.rules.ledger import CLASS_STAGE, Ledger, LedgerEntry
from honk.rules.locations import FieldLocation
from honk.rules.picks import PICK_KINDS, check_prerequisites, evaluate_pick, record_entry
from honk.rules.problems import Problem, Verdict, compute_verdict
from honk.text import normalize_name

_KIND_ORDER = {pick_type: index for index, pick_type in enumerate(PICK_KINDS)}


class Career(NamedTuple):
    """A character, evaluated by one rulebook."""

    character: Character
    ledger: Ledger
    assignments: list[slots.SlotAssignment]
    balances: dict[int, points.PointBalance]
    rises: attributes.Rises
    honour: Chronicle | None
    problems: list[Problem]

    @property
    def book(self) -> Rulebook:
        """The rulebook that the character was evaluated by."""
        return self.ledger.book

    def list_problems(self, level: int | None = None) -> list[Problem]:
        """Return the problems up to `level`, by default the level being played."""
        last_level = level or self.character.current_level
        return [problem for problem in self.problems if (problem.level or 1) <= last_level]

    def list_planned_problems(self, level: int | None = None) -> list[Problem]:
        """Return the problems after `level`, by default the level being played."""
        last_level = level or self.character.current_level
        return [problem for problem in self.problems if (problem.level or 1) > last_level]

    def get_verdict(self, level: int | None = None) -> Verdict:
        """Return the verdict at `level`, by default the level being played."""
        return compute_verdict(self.list_problems(level))

    def list_choices(self, level: int) -> list[LedgerEntry]:
        """Return the player's own picks at `level`, as listed."""
        entries = (entry for entry in self.ledger.entries if entry.level == level and not entry.is_fixed)
        return sorted(entries, key=lambda entry: entry.position)

    def list_unassigned_choices(self) -> list[LedgerEntry]:
        """Return the choices for slots or free points that are in no slot."""
        assigned = {entry.position for assignment in self.assignments for entry in assignment.entries}
        choices = (entry for entry in self.list_choices(1) if entry.pick.payer in ("class", "free"))
        return [entry for entry in choices if entry.position not in assigned]


def get_stage(pick: Pick, level: int) -> int:
    """Return when `pick` is applied: with the class if it fills a slot, and otherwise at its level."""
    return CLASS_STAGE if level == 1 and pick.payer == "class" else level


def evaluate_character(character: Character, book: Rulebook) -> Career:
    """Evaluate `character` by exactly this rulebook. The caller lays packs over it first."""
    return evaluate_with_class(character, book.find_class(character.class_name), book)


def evaluate_with_class(character: Character, character_class: CharacterClass | None, book: Rulebook) -> Career:
    """Evaluate `character` as a member of `character_class`, which need not be in `book`."""
    ledger = Ledger(book, character_class)
    honour = compute_chronicle(character.honour, book) if character.honour else None
    honour_problems = honour.problems if honour else []
    if character.is_honour_only:
        return Career(character, ledger, [], {}, {}, honour, honour_problems)

    problems = []
    is_class_unknown = bool(normalize_name(character.class_name)) and not character_class
    if is_class_unknown:
        known_names = (known.name for known in book.classes.values())
        problem = ledger.report_unknown_name("class", character.class_name, known_names, "classes")
        problems.append(problem._replace(level=1, location=FieldLocation("class")))

    stages: list[list[tuple[int, Pick]]] = [[] for _ in range(len(book.levels) + 1)]
    stages[CLASS_STAGE] += enumerate(character_class.picks if character_class else ())
    for level, choices in enumerate(character.levels or (), 1):
        for position, pick in enumerate(choices.picks):
            stages[get_stage(pick, level)].append((position, pick))
    for stage, picks in enumerate(stages):
        _apply_stage(picks, stage, ledger)

    assignments = _assign_slots(ledger, is_class_unknown)
    starting_points = (character.npc and character.npc.points) or book.options["starting_points"]
    balances = points.compute_balances(ledger, starting_points)
    rises, attempt_problems = attributes.resolve_attempts(character, ledger)

    problems += attributes.check_starting_scores(character, ledger)
    for assignment in assignments:
        location = assignment.location
        problems += (problem._replace(level=1, location=location) for problem in slots.check_slot(assignment, ledger))
    problems += (problem for entry in ledger.entries for problem in entry.problems)
    problems += [*points.check_budget(ledger, balances), *attempt_problems, *check_inventory(character, book)]
    problems.sort(key=lambda problem: problem.level or 1)
    return Career(character, ledger, assignments, balances, rises, honour, problems + honour_problems)


def _apply_stage(picks: Iterable[tuple[int, Pick]], stage: int, ledger: Ledger) -> None:
    def get_order(positioned_pick: tuple[int, Pick]) -> tuple[int, int]:
        pick = positioned_pick[1]
        return _KIND_ORDER[pick.type], PICK_KINDS[pick.type].get_order(pick, ledger.book)

    first_index = len(ledger.entries)
    for position, pick in sorted(picks, key=get_order):
        record_entry(evaluate_pick(pick, stage, position, ledger), ledger)
    for entry in ledger.entries[first_index:]:
        check_prerequisites(entry, ledger)


def _assign_slots(ledger: Ledger, is_class_unknown: bool) -> list[slots.SlotAssignment]:
    book = ledger.book
    entries: dict[str, list[LedgerEntry]] = {"class": [], "free": []}
    for entry in ledger.entries:
        if entry.pick.payer in entries:
            if entry.level > 1:
                entry.add_problem(slots.report_slot_mismatch(entry, (), book))
            else:
                entries[entry.pick.payer].append(entry)
    class_slots = ledger.character_class.slots if ledger.character_class else ()
    # The slots of an unknown class are unknown too, so the choices for them are left unmarked.
    assignments = [] if is_class_unknown else slots.fill_slots(class_slots, "class", entries["class"], book)
    return assignments + slots.fill_slots([slots.create_free_slot(book)], "free", entries["free"], book)
