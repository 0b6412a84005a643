"""A draft's dice: its attributes, its Vitality die and its attempts to raise an attribute."""

from collections import defaultdict
from dataclasses import replace

from honk.generator.draft import Draft
from honk.generator.equipment import list_usable_weapons
from honk.model.character import Attempt
from honk.rules.dice import roll_attribute, roll_dice

ATTRIBUTE_SET_COUNT = 40
KEY_ATTRIBUTE_WEIGHTS = (12, 4, 2, 1)  # from the most important attribute down
TARGET_SCORE = 14
MINION_TARGET_SCORE = 11
MINION_HEALTH = 8
HEALTH_WEIGHT = 12
WEAPON_WEIGHTS = (10.0, 4.0)  # for the signature weapon and the sidearm
CONCEPT_ATTRIBUTE_WEIGHT = 3.0


def rank_attributes(draft: Draft) -> list[str]:
    """Return the attribute codes, from the one that the character's concept and picks depend on most."""
    book, ledger = draft.book, draft.career.ledger
    usage: defaultdict[str, float] = defaultdict(float)
    for code in book.attributes:
        usage[code] = CONCEPT_ATTRIBUTE_WEIGHT * draft.get_weight("attribute", code)
    for entry in ledger.get_held("skill"):
        if (skill := book.skills.get(entry.key)) and (attribute := book.find_attribute(skill.attribute)):
            usage[attribute.code] += 1
    for entry in ledger.get_held("specialty"):
        specialty = draft.suggestions.specialties.get(entry.key)
        if specialty and (attribute := book.find_attribute(specialty.attribute)):
            usage[attribute.code] += entry.pick.bonus / 2
    if draft.is_combatant:
        usage["HT"] += CONCEPT_ATTRIBUTE_WEIGHT
        for weapon, weight in zip(list_usable_weapons(draft, 1), WEAPON_WEIGHTS, strict=False):
            group_names = {book.catalog.items[key].name for key in weapon.groups}
            usage["ST" if group_names.isdisjoint(draft.ideas.dexterity_weapons) else "DX"] += weight
    return sorted(book.attributes, key=lambda code: -usage[code])


def roll_missing_attributes(draft: Draft) -> None:
    """Roll several whole sets of the missing scores on the published dice, and keep the set that fits best.

    No score is moved or changed, so the result is one that a player could have rolled.
    """
    character = draft.character
    scores = character.attributes
    if missing := {code: attribute for code, attribute in draft.book.attributes.items() if code not in scores}:
        key_codes = [code for code in rank_attributes(draft) if code in missing]
        weights = dict(zip(key_codes, KEY_ATTRIBUTE_WEIGHTS, strict=False))
        if draft.budget_ratio > 1 and "HT" in missing:
            weights["HT"] = HEALTH_WEIGHT
        sets = [
            {code: roll_attribute(draft.rng, dice) for code, dice in missing.items()}
            for _ in range(ATTRIBUTE_SET_COUNT)
        ]
        scores = scores | min(sets, key=lambda rolled: _compute_misfit(rolled, weights, draft.is_minion))
    vitality_roll = draft.roll_vitality() if character.vitality_roll is None else character.vitality_roll
    draft.set_character(replace(character, attributes=scores, vitality_roll=vitality_roll))


def _compute_misfit(scores: dict[str, int], weights: dict[str, int], is_minion: bool) -> int:
    """Return the weighted squares of the key attributes' shortfalls. A minion's Health counts for its excess."""
    target = MINION_TARGET_SCORE if is_minion else TARGET_SCORE
    errors = {code: weight * max(0, target - scores[code]) ** 2 for code, weight in weights.items()}
    if is_minion and "HT" in scores:
        errors["HT"] = HEALTH_WEIGHT * max(0, scores["HT"] - MINION_HEALTH) ** 2
    return sum(errors.values())


def complete_attempts(draft: Draft, *, adds_attempts: bool) -> None:
    """Give each begun attempt its attribute and its roll. With `adds_attempts`, begin one at each level that may."""
    character, numbers = draft.character, draft.book.numbers
    for level in numbers["rise_levels"]:
        choices = character.get_level(level)
        if level <= character.current_level and (choices.attribute or adds_attempts):
            attempt = choices.attribute or Attempt()
            name = attempt.name or draft.rng.choice(rank_attributes(draft)[: len(KEY_ATTRIBUTE_WEIGHTS)])
            roll = roll_dice(draft.rng, numbers["rise_die"])[0] if attempt.roll is None else attempt.roll
            character = character.replace_level(level, replace(choices, attribute=Attempt(name, roll)))
    if character is not draft.character:
        draft.set_character(character)
