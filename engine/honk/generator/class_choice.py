"""Choosing the class of a generated character."""

from functools import lru_cache
from random import Random

from honk.errors import InputError
from honk.generator.concepts import (
    COMBAT,
    ConceptProfile,
    compute_pick_weight,
    list_class_targets,
    parse_concept,
    rank_classes,
    score_class_words,
)
from honk.model.pack import CharacterClass
from honk.rulebook.book import Rulebook
from honk.rules.classes import ClassReport, evaluate_class
from honk.rules.problems import report_unknown_name
from honk.text import normalize_name

CLASSLESS = "none"
KEY_SKILL_COUNT = 4
MIN_SKILL_COVERAGE = 0.8  # of the weight of a concept's key Skills, for a class that no word points to
MIN_RELATED_SKILL_COVERAGE = 0.5  # for a class whose words share a concept with the player's


@lru_cache(maxsize=64)
def get_class_report(class_key: str, book: Rulebook) -> ClassReport:
    """Return the cost and the problems of the book's class with `class_key`."""
    return evaluate_class(book.classes[class_key], book)


def resolve_class(class_name: str | None, concept: str, book: Rulebook, rng: Random) -> CharacterClass | None:
    """Return the class called `class_name`, or None for "none" or "". For None, choose one for `concept`.

    Raises `InputError` if there is no such class, or no member of it can be legal.
    """
    if class_name is None:
        return _choose_class(parse_concept(concept, book), book, rng)
    key = normalize_name(class_name)
    if key not in book.classes:
        if key in ("", CLASSLESS):
            return None
        known_names = (known.name for known in book.classes.values())
        raise InputError(report_unknown_name("class", class_name, known_names, "classes").message)
    if problems := get_class_report(key, book).problems:
        raise InputError(f"No legal {book.classes[key].name} can be made. {problems[0].message}")
    return book.classes[key]


def _choose_class(profile: ConceptProfile, book: Rulebook, rng: Random) -> CharacterClass | None:
    """Return the best legal class for the concept, or None if it fits poorly. Without a concept, any or None."""
    options: list[CharacterClass | None]
    if profile.weights:
        options = list(rank_classes(profile, book))
    else:
        options = [None, *book.classes.values()]
        rng.shuffle(options)
    for option in options:
        if option and _contradicts_concept(option, profile, book):
            continue
        if option is None or not get_class_report(normalize_name(option.name), book).problems:
            return option if option and (not profile.weights or _is_close_fit(option, profile, book)) else None
    return None


def _contradicts_concept(character_class: CharacterClass, profile: ConceptProfile, book: Rulebook) -> bool:
    """Return whether the class has something that the concept excludes, or lacks the magic that a word calls for."""
    if any(normalize_name(match.word) == normalize_name(character_class.name) for match in profile.words):
        return False
    excluded_weights = dict.fromkeys(profile.excluded, 1.0)
    if any(compute_pick_weight(pick, excluded_weights, book) >= 1 for pick in character_class.picks):
        return True
    needs_magic = any(kind == "style" and weight >= 1 for (kind, _), weight in profile.weights.items())
    return needs_magic and not any(pick.type == "magic" for pick in character_class.picks)


def _is_close_fit(character_class: CharacterClass, profile: ConceptProfile, book: Rulebook) -> bool:
    """Return whether a word names the class, or else the class has the concept's key Skills and nothing at odds."""
    word_score = score_class_words(character_class, profile, book)
    if any(target in profile.weights for target in list_class_targets(character_class)):
        return True
    pools = (book.find_combat_pool(pick.name) for pick in character_class.picks if pick.type == "combat")
    has_unrelated_pool = COMBAT not in profile.weights and any(pool and pool.is_advanced for pool in pools)
    styles = [("style", normalize_name(pick.name)) for pick in character_class.picks if pick.type == "magic"]
    if has_unrelated_pool or (styles and not any(style in profile.weights for style in styles)):
        return False
    skill_weights = {key: weight for (kind, key), weight in profile.weights.items() if kind == "skill"}
    key_skills = sorted(skill_weights, key=lambda key: -skill_weights[key])[:KEY_SKILL_COUNT]
    class_skills = {normalize_name(pick.name) for pick in character_class.picks if pick.type == "skill"}
    for slot in character_class.slots:
        if slot.type == "skill":
            choices = [key for key in key_skills if key in map(normalize_name, slot.among) and key not in class_skills]
            class_skills.update(choices[: slot.count])
    covered_weight = sum(skill_weights[key] for key in key_skills if key in class_skills)
    minimum_coverage = MIN_RELATED_SKILL_COVERAGE if word_score else MIN_SKILL_COVERAGE
    return covered_weight >= minimum_coverage * sum(skill_weights[key] for key in key_skills)
