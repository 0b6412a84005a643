"""A class on its own: priced and checked by the code that checks characters."""

from collections.abc import Iterator
from typing import NamedTuple

from honk.model.character import Character, Level
from honk.model.limits import FORMAT_VERSION
from honk.model.pack import CharacterClass
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules import slots
from honk.rules.career import Career, evaluate_with_class
from honk.rules.locations import FieldLocation, PickLocation, SlotLocation
from honk.rules.offers import evaluate_offer
from honk.rules.picks import SLOT_KINDS
from honk.rules.points import compute_class_cost
from honk.rules.problems import Problem, report_unknown_name
from honk.text import join_words, normalize_name


class ClassReport(NamedTuple):
    """A class's cost and problems. `career` is that of a character who has the class and nothing else."""

    career: Career
    cost: int
    free_points: int
    problems: list[Problem]


def evaluate_class_only(character_class: CharacterClass, book: Rulebook, *choices: Pick) -> Career:
    """Evaluate a character who has `character_class` and `choices`, and nothing else."""
    character = Character(FORMAT_VERSION, class_name=character_class.name, levels=(Level(choices),))
    return evaluate_with_class(character, character_class, book)


def list_martial_classes(book: Rulebook) -> list[str]:
    """Return the classes that open attack bonuses or upgrades early, which others can count as."""
    return list(dict.fromkeys(book.numbers["early_attackers"] + book.numbers["early_upgraders"]))


def evaluate_class(character_class: CharacterClass, book: Rulebook) -> ClassReport:
    """Price `character_class`, and find what would keep every member from being legal."""
    career = evaluate_class_only(character_class, book)
    cost = compute_class_cost(career.ledger)
    problems = [problem for problem in career.problems if _is_class_problem(problem)]
    if any(problem.code == "missing-prerequisite" for problem in problems):
        # A choice for a slot may meet a prerequisite of the class's own picks.
        unmet = evaluate_class_only(character_class, book, *_list_candidates(character_class, book)).problems
        problems = [problem for problem in problems if problem.code != "missing-prerequisite" or problem in unmet]
    problems += _check_slots_fillable(character_class, career)
    martial_classes = list_martial_classes(book)
    counts_as = normalize_name(character_class.counts_as)
    if counts_as and counts_as not in book.classes and counts_as not in map(normalize_name, martial_classes):
        problem = report_unknown_name("class", character_class.counts_as, (), "attack-details")
        fix = f"A class can count as {join_words(martial_classes, 'or')}."
        problems.append(problem._replace(fix=fix, location=FieldLocation("counts_as")))
    return ClassReport(career, cost, book.options["starting_points"] - cost, problems)


def _is_class_problem(problem: Problem) -> bool:
    match problem.location:
        case FieldLocation(field="class") | PickLocation(is_fixed=True) | SlotLocation(payer="class"):
            return problem.code != "slot-unfilled"
    return False


def _list_candidates(character_class: CharacterClass, book: Rulebook) -> list[Pick]:
    return list(
        dict.fromkeys(pick for slot in character_class.slots for pick in slots.list_slot_candidates(slot, book))
    )


def _check_slots_fillable(character_class: CharacterClass, career: Career) -> Iterator[Problem]:
    """Try the choices that a player has, and yield a problem for each slot that still has room."""
    book, class_slots = career.book, character_class.slots
    # A slot with as many choices as all slots need can always be filled, so no more of them are evaluated.
    needed_count = sum(slot.count for slot in class_slots if SLOT_KINDS[slot.type].has_slot_candidates)
    choices: dict[Pick, None] = {}
    for slot in class_slots:
        available_count = 0
        for pick in slots.list_slot_candidates(slot, book):
            if pick in choices or evaluate_offer(career, pick, 1).is_available:
                choices[pick] = None
                available_count += 1
            if available_count == needed_count:
                break
    dice_count = book.numbers["first_vitality_dice"] - len(career.ledger.get_held("vitality"))
    assignment = slots.assign_picks(class_slots, [*choices, *[Pick("vitality", payer="class")] * dice_count], book)
    for index, slot in enumerate(class_slots):
        if slot.type != "specialty" and (filled_count := assignment.count(index)) < slot.count:
            cause = f"The slot for {slots.describe_slot(slot, book)} can be given only {filled_count}."
            fix = "Make it smaller, or widen the choice."
            yield Problem("slot-mismatch", "slots", cause, fix, 1, SlotLocation("class", index))
