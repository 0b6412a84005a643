"""Attributes: the starting scores, the GM's adjustments and the attempts to raise them."""

from collections.abc import Iterator

from honk.model.character import Character
from honk.rulebook.book import Rulebook
from honk.rules.explained_values import ExplainedValue, sum_terms
from honk.rules.ledger import Ledger
from honk.rules.locations import FieldLocation, LevelLocation
from honk.rules.picks.adjust import list_adjustments
from honk.rules.problems import Problem, check_die_roll
from honk.text import join_words, normalize_name

type Rises = dict[int, str]  # the code of the attribute that rose, by level


def is_rise(roll: int, score: int, book: Rulebook) -> bool:
    """Return whether `roll` raises an attribute that has `score`."""
    return roll > score and score < book.numbers["rise_cap"]


def compute_rise_probability(score: int, book: Rulebook) -> float:
    """Return the probability that an attempt raises `score`."""
    sides = book.numbers["rise_die"]
    return sum(is_rise(roll, score, book) for roll in range(1, sides + 1)) / sides


def compute_score(character: Character, ledger: Ledger, rises: Rises, code: str, level: int) -> ExplainedValue | None:
    """Return the attribute with `code` at `level`, or None if it has no starting score."""
    if code not in character.attributes:
        return None
    terms = [(character.attributes[code], "at the start")]
    for rise_level, rise_code in rises.items():
        if rise_code == code and rise_level <= level:
            terms.append((ledger.book.numbers["rise_size"], f"raised at level {rise_level}"))
    return sum_terms(terms + list_adjustments(ledger, code, level))


def _report_unknown_attribute(name: str, ledger: Ledger) -> Problem:
    known_names = (text for attribute in ledger.book.attributes.values() for text in (attribute.name, attribute.code))
    return ledger.report_unknown_name("attribute", name, known_names, "attributes")


def check_starting_scores(character: Character, ledger: Ledger) -> Iterator[Problem]:
    """Yield the problems with the starting attributes and the Vitality die."""
    book = ledger.book
    minimum, maximum = book.numbers["min_score"], book.numbers["max_score"]
    if missing := [attribute for code, attribute in book.attributes.items() if code not in character.attributes]:
        names = join_words((attribute.name for attribute in missing), "or")
        cause = f"There is no score for {'any attribute' if len(missing) == len(book.attributes) else names}."
        location = FieldLocation("attribute", missing[0].code)
        yield Problem("value-missing", "attributes", cause, "Roll, or type your own.", 1, location)
    for name, score in character.attributes.items():
        location = FieldLocation("attribute", name)
        if name not in book.attributes:
            yield _report_unknown_attribute(name, ledger)._replace(level=1, location=location)
        elif not minimum <= score <= maximum:
            cause = f"{book.attributes[name].name} cannot start at {score}."
            yield Problem("not-allowed", "starting-scores", cause, f"Enter {minimum} to {maximum}.", 1, location)
    if problem := check_die_roll("The Vitality die", character.vitality_roll, book.numbers["vitality_die"], "vitality"):
        yield problem._replace(level=1, location=FieldLocation("vitality_roll"))


def resolve_attempts(character: Character, ledger: Ledger) -> tuple[Rises, list[Problem]]:
    """Return the attributes that rose, and the problems with the attempts."""
    book, rule = ledger.book, "attribute-rises"
    rises: Rises = {}
    all_problems = []
    for level, choices in enumerate(character.levels or (), 1):
        if not (attempt := choices.attribute):
            continue
        attribute = book.find_attribute(attempt.name)
        problems = [check_die_roll("The attribute attempt", attempt.roll, book.numbers["rise_die"], rule)]
        if level not in book.numbers["rise_levels"]:
            cause = f"An attribute can be raised only at level {join_words(book.numbers['rise_levels'], 'or')}."
            problems = [Problem("not-allowed", rule, cause, f"Remove the attempt at level {level}.")]
        if not normalize_name(attempt.name):
            problems.append(Problem("value-missing", rule, "The attempt names no attribute.", "Choose one."))
        elif not attribute:
            problems.append(_report_unknown_attribute(attempt.name, ledger))
        elif attempt.roll and not any(problems):
            score = compute_score(character, ledger, rises, attribute.code, level)
            if score and is_rise(attempt.roll, score.value, book):
                rises[level] = attribute.code
        location = LevelLocation(level, "attempt")
        all_problems += [problem._replace(level=level, location=location) for problem in problems if problem]
    return rises, all_problems
