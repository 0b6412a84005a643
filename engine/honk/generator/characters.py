"""Generating, finishing and re-rolling characters. Every purchase is one that the rules offer.

The same arguments and `seed` always give the same character.
"""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from honk.errors import InputError
from honk.generator.attributes import complete_attempts, roll_missing_attributes
from honk.generator.class_choice import get_class_report, resolve_class
from honk.generator.concepts import MAX_CONCEPT_LENGTH
from honk.generator.draft import Draft
from honk.generator.first_level import fill_first_level
from honk.generator.kit import add_kit, choose_spells
from honk.generator.later_levels import fill_later_level, spend_leftover_points
from honk.generator.story import choose_name, compose_hook
from honk.generator.vocabulary import derive_class_concept
from honk.model.character import Character, Level
from honk.model.limits import FORMAT_VERSION
from honk.model.pack import CharacterClass, Concept
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import embed_entries, embed_named_entries, embed_packs
from honk.rules.career import evaluate_character
from honk.text import normalize_name

LOCKABLE_PARTS = {
    "name": "Name",
    "class": "Class",
    "attributes": "Attributes",
    "purchases": "Purchases",
    "kit": "Weapons, gear, money and spells",
    "hook": "Description",
}


def generate_character(
    book: Rulebook, seed: int, *, class_name: str | None = None, level: int = 1, concept: str = ""
) -> Character:
    """Return a legal character. `class_name` is a class, "none" for classless, or None for the best for `concept`.

    Raises `InputError` for an unknown or illegal class, and for a `level` or `concept` beyond its limit.
    """
    return generate_from_blank(create_blank_character(book, level, concept), class_name, book, seed)


def create_blank_character(book: Rulebook, level: int, concept: str) -> Character:
    """Return a character with only `level` and `concept`. Raises `InputError` if either is beyond its limit."""
    if level not in book.levels:
        raise InputError(f"Level is {level}; it must be from 1 to {len(book.levels)}.")
    concept = " ".join(concept.split())
    if len(concept) > MAX_CONCEPT_LENGTH:
        raise InputError(f"Concept has {len(concept):,} characters; the maximum is {MAX_CONCEPT_LENGTH}.")
    return Character(FORMAT_VERSION, level=level, levels=(), concept=concept)


def generate_from_blank(blank: Character, class_name: str | None, book: Rulebook, seed: int) -> Character:
    """Return `blank` with a class and everything else that it lacks, and with the packs that it needs."""
    rng = Random(seed)
    character, role = _assign_class(blank, resolve_class(class_name, blank.concept, book, rng), class_name, book)
    return embed_packs(_complete_draft(Draft(character, book, rng, role), adds_attempts=True), book)


def _assign_class(
    character: Character, character_class: CharacterClass | None, requested_name: str | None, book: Rulebook
) -> tuple[Character, Concept | None]:
    """Return `character` in the class. An NPC that cannot afford it is classless, with the class as its role."""
    if character_class is None:
        return replace(character, class_name=""), None
    points = character.npc and character.npc.points
    if not points or points >= get_class_report(normalize_name(character_class.name), book).cost:
        return replace(character, class_name=character_class.name), None
    if requested_name is None and character.concept:  # the concept is a better role than the class chosen for it
        return replace(character, class_name=""), None
    classless = replace(character, class_name="", concept=character.concept or character_class.name)
    return classless, derive_class_concept(character_class)


def finish_character(character: Character, book: Rulebook, seed: int) -> Character:
    """Return `character` with every choice kept, and the rest made up to the level being played.

    An attribute attempt that was skipped stays skipped. A character with free-text equipment or spells gets no more.
    """
    draft = Draft(replace(character, level=character.current_level, levels=character.levels or ()), book, Random(seed))
    finished = _complete_draft(draft, adds_kit=not character.equipment.strip())
    if finished.known_spells == character.known_spells:
        return finished
    return embed_entries(finished, book, {("spells", normalize_name(spell.name)) for spell in finished.known_spells})


def reroll_character(character: Character, locked: Collection[str], book: Rulebook, seed: int) -> Character:
    """Return `character` with each of `LOCKABLE_PARTS` that is not in `locked` generated again.

    Locked purchases lock the class too, whose slots they fill. The GM's grants and adjustments are always kept.
    """
    rng = Random(seed)
    keeps_purchases, keeps_attributes = "purchases" in locked, "attributes" in locked
    levels = tuple(
        Level(
            picks=tuple(pick for pick in choices.picks if keeps_purchases or pick.is_from_gm),
            attribute=choices.attribute if keeps_attributes else None,
        )
        for choices in character.levels or ()
    )
    blank = replace(character, level=character.current_level, levels=levels)
    if "name" not in locked:
        blank = replace(blank, name="")
    if "hook" not in locked:
        blank = replace(blank, description="")
    if not keeps_attributes:
        blank = replace(blank, attributes={}, vitality_roll=None)
    if "kit" not in locked:
        blank = replace(blank, weapons=(), gear=(), money=(), money_note="", known_spells=())
    role = None
    if "class" not in locked and not keeps_purchases:
        reassigned, new_role = _assign_class(blank, resolve_class(None, blank.concept, book, rng), None, book)
        # A class that duplicates one of the GM's grants would make the character illegal.
        if _count_illegal_problems(reassigned, book) <= _count_illegal_problems(blank, book):
            blank, role = reassigned, new_role
    rerolled = _complete_draft(
        Draft(blank, book, rng, role),
        adds_purchases=not keeps_purchases,
        adds_attempts=not keeps_attributes,
        adds_kit="kit" not in locked,
        adds_spells="kit" not in locked,
    )
    return embed_named_entries(replace(rerolled, concept=character.concept), book)


def _count_illegal_problems(character: Character, book: Rulebook) -> int:
    return sum(problem.is_illegal for problem in evaluate_character(character, book).problems)


def _complete_draft(
    draft: Draft,
    *,
    adds_purchases: bool = True,
    adds_attempts: bool = False,
    adds_kit: bool = True,
    adds_spells: bool = True,
) -> Character:
    """Fill in whatever the draft lacks. Attributes follow level 1's purchases, so that they can be chosen to fit."""
    original, level = draft.character, draft.character.current_level
    if adds_purchases:
        _complete_picks(draft)
        fill_first_level(draft)
    roll_missing_attributes(draft)
    complete_attempts(draft, adds_attempts=adds_attempts)
    if adds_purchases:
        for later_level in range(2, level + 1):
            fill_later_level(draft, later_level)
        spend_leftover_points(draft, level)
        draft.stack_added_picks(original)
    character = add_kit(draft, draft.character) if adds_kit else draft.character
    if adds_spells and not character.known_spells and not character.spells.strip():
        character = replace(character, known_spells=choose_spells(draft))
    return replace(
        character,
        name=character.name if character.name.strip() else choose_name(draft),
        description=character.description if character.description.strip() else compose_hook(draft),
    )


def _complete_picks(draft: Draft) -> None:
    """Give the existing picks the rolls, prices and reasons that they lack."""
    character = draft.character
    for level in range(1, character.current_level + 1):
        picks = list(character.get_level(level).picks)
        for entry in draft.career.list_choices(level):
            pick = entry.pick
            for problem in entry.problems:
                if problem.rule == "vitality-dice" and pick.roll is None:
                    pick = replace(pick, roll=draft.roll_vitality())
                elif problem.rule == "magic-prices" and pick.cost is None:
                    pick = replace(pick, cost=draft.book.numbers["min_magic_price"])
                elif problem.rule == "late-skills" and not problem.is_illegal:
                    pick = replace(pick, why=draft.choose_reason(pick.name))
            picks[entry.position] = pick
        character = character.replace_picks(level, tuple(picks))
    draft.set_character(character)
