"""Level 1: the class's slots, the purchases in order of need, and the free Specialty points."""

from collections.abc import Callable
from dataclasses import replace

from honk.generator import purchase_candidates as candidates
from honk.generator.concepts import COMBAT
from honk.generator.draft import Draft
from honk.generator.equipment import (
    buy_proficiency,
    compute_item_preference,
    find_usable_item,
    is_two_handed,
    list_usable_weapons,
    rank_items,
    rank_weapons,
)
from honk.model.pack import Slot
from honk.model.pick import Payer, Pick
from honk.rules.career import evaluate_character
from honk.rules.slots import list_slot_candidates
from honk.text import normalize_name

type CandidateSource = Callable[[Draft, int], list[Pick]]

MAX_SAVED_POINTS = 3  # by a character that goes on to later levels
ADVANCED_POOL_BUDGET_RATIO = 0.5
SPECIALTIES_PER_ROUND = 4
MIN_EXTRA_SKILL_WEIGHTS = (0.6, 1.0)  # for the first and the second Skill that is bought beside a class's

# What a classless character buys after its weapon and Combat Pool. A small budget gets the start of the list.
PURCHASE_ORDER: tuple[CandidateSource, ...] = (
    candidates.list_magic,
    candidates.list_skills,
    candidates.list_skills,
    candidates.list_vitality_dice,
    candidates.list_specialties,
    candidates.list_magic,
    candidates.list_skills,
    candidates.list_boosts,
    candidates.list_specialties,
    candidates.list_skills,
    candidates.list_trades,
    candidates.list_boosts,
    candidates.list_skills,
    candidates.list_limited_bonuses,
)


def fill_first_level(draft: Draft) -> None:
    """Fill every slot, and spend the points of level 1."""
    _fill_slots(draft, "class")
    _buy_equipment_proficiencies(draft)
    if draft.career.ledger.character_class:
        _buy_class_extras(draft)
    else:
        _buy_combat_pool(draft)
        for list_picks in PURCHASE_ORDER:
            if list_picks is not candidates.list_skills or len(draft.list_held_skills(1)) < PURCHASE_ORDER.count(
                list_picks
            ):
                draft.add_first_available(list_picks(draft, 1))
    _buy_extra_vitality(draft)
    _fill_slots(draft, "free")
    _spend_remaining_points(draft)


def _fill_slots(draft: Draft, payer: Payer) -> None:
    for index in range(len(draft.career.assignments)):
        while (assignment := draft.career.assignments[index]).payer == payer and assignment.remaining:
            picks = _list_slot_choices(draft, assignment.slot)
            if not draft.add_first_available(replace(pick, payer=payer) for pick in picks):
                break


def _list_slot_choices(draft: Draft, slot: Slot) -> list[Pick]:
    if slot.type == "vitality":
        return [Pick("vitality", roll=draft.roll_vitality())]
    if slot.type == "specialty":
        assignments = (assignment for assignment in draft.career.assignments if assignment.slot is slot)
        begun = [replace(entry.pick, amount=None) for assignment in assignments for entry in assignment.entries]
        return candidates.list_specialties(draft, 1, [slot.skill] if slot.skill else None) + begun
    picks = list_slot_candidates(slot, draft.book)
    if slot.type == "skill":
        ranks = {pick.name: index for index, pick in enumerate(candidates.list_skills(draft, 1))}
        return sorted(picks, key=lambda pick: ranks.get(pick.name, len(ranks)))
    items = {pick: item for pick in picks if (item := draft.book.catalog.find_item(pick.name))}
    picks = sorted(items, key=lambda pick: -compute_item_preference(draft, items[pick]))
    if any(problem.code == "missing-prerequisite" for problem in draft.career.problems):
        # A choice for the slot may be what one of the class's own picks needs.
        picks.sort(key=lambda pick: len(evaluate_character(draft.character.add_pick(1, pick), draft.book).problems))
    return picks


def _buy_equipment_proficiencies(draft: Draft) -> None:
    """Buy proficiency with what the character carries, and with the weapon and armour that its role calls for."""
    items = draft.book.catalog.items
    for key in draft.carried_item_keys:
        buy_proficiency(draft, items[key])
    is_classless = not draft.career.ledger.character_class
    weights = draft.weights if is_classless else draft.concept_weights
    prefers_group = is_classless and draft.is_combatant and not draft.is_minion

    def is_weighted(key: str) -> bool:
        return any(("equipment", related_key) in weights for related_key in (key, *items[key].groups))

    weapons = [item for item in rank_weapons(draft) if is_weighted(item.key)]
    for weapon in weapons[: 2 if is_classless else 1]:
        buy_proficiency(draft, weapon, prefers_group=prefers_group)
    if not (usable_weapons := list_usable_weapons(draft, 1)):
        names = draft.rng.sample(draft.ideas.fallback_weapons, len(draft.ideas.fallback_weapons))
        draft.add_first_available(Pick("proficiency", name) for name in names)
    if is_classless:
        has_free_hand = not usable_weapons or not is_two_handed(draft, usable_weapons[0])
        for kind in ("armour", "shield") if has_free_hand else ("armour",):
            weighted_items = [item for item in rank_items(draft, (kind,)) if is_weighted(item.key)]
            if weighted_items and not find_usable_item(draft, kind, 1):
                buy_proficiency(draft, weighted_items[0])


def _buy_combat_pool(draft: Draft) -> None:
    """Buy a Combat Pool: an advanced one for a combatant with the budget, and a simple one for half of the others."""
    if COMBAT in draft.excluded_targets:
        return
    pools = list(draft.book.combat_pools.values())
    if draft.is_combatant:
        is_advanced = draft.budget_ratio >= ADVANCED_POOL_BUDGET_RATIO
        pools = [pool for pool in pools if pool.is_advanced == is_advanced and (is_advanced or pool.is_flexible)]
    elif (
        draft.budget_ratio >= ADVANCED_POOL_BUDGET_RATIO
        and not candidates.list_magic(draft, 1)
        and draft.rng.random() < 0.5
    ):
        pools = [pool for pool in pools if not pool.is_advanced and pool.is_flexible]
    else:
        return
    draft.add_first_available(Pick("combat", pool.name) for pool in draft.rng.sample(pools, len(pools)))


def _buy_class_extras(draft: Draft) -> None:
    """Spend a class's free points on what the concept needs and the class lacks."""
    ledger = draft.career.ledger
    if COMBAT in draft.concept_weights and not ledger.get_held("combat"):
        simple_pools = (pool for pool in draft.book.combat_pools.values() if pool.is_flexible and not pool.is_advanced)
        draft.add_first_available(Pick("combat", pool.name) for pool in simple_pools)
    if not ledger.get_held("magic") and any(kind == "style" for kind, _ in draft.concept_weights):
        draft.add_first_available(candidates.list_magic(draft, 1))
    weights = draft.concept_weights or draft.weights
    skill_weights = {
        pick: weights.get(("skill", normalize_name(pick.name)), 0.0) for pick in candidates.list_skills(draft, 1)
    }
    skills = sorted(skill_weights, key=lambda pick: -skill_weights[pick])
    for pick, minimum_weight in zip(skills, MIN_EXTRA_SKILL_WEIGHTS, strict=False):
        if skill_weights[pick] >= minimum_weight:
            draft.add_first_available([pick])
    if draft.rng.random() < 0.5:
        list_picks = draft.rng.choice((candidates.list_trades, candidates.list_boosts))
        draft.add_first_available(list_picks(draft, 1))


def _buy_extra_vitality(draft: Draft) -> None:
    """Buy Vitality dice in proportion to the budget. A combatant or a boss gets all that the rules allow."""
    maximum = draft.book.numbers["first_vitality_dice"]
    count = round(maximum * draft.budget_ratio) if COMBAT in draft.weights or draft.budget_ratio > 1 else 1
    for _ in range(min(count, maximum) - len(draft.career.ledger.get_held("vitality", by=1))):
        draft.add_first_available(candidates.list_vitality_dice(draft, 1))


def _spend_remaining_points(draft: Draft) -> None:
    """Buy rounds of Specialties, with a Skill or a Boost between rounds, until nothing is affordable."""
    saved_points = MAX_SAVED_POINTS if draft.character.current_level > 1 else 0
    specialty_round: list[CandidateSource] = [candidates.list_specialties] * SPECIALTIES_PER_ROUND
    sources = [*specialty_round, candidates.list_boosts, *specialty_round, candidates.list_skills]
    has_bought = True
    while has_bought:
        has_bought = False
        for list_picks in sources:
            if draft.get_spendable_points(1) <= saved_points:
                return
            has_bought |= draft.add_first_available(list_picks(draft, 1))
