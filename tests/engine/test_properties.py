"""Properties of the rules, on generated characters."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from honk.generator.characters import generate_character
from honk.model.pick import Pick
from honk.rules.career import evaluate_character
from honk.rules.offers import evaluate_offer, find_available_level
from honk.rules.picks import PICK_KINDS
from honk.rules.slots import list_slot_candidates
from tests.support.characters import BOOK

CLASS_NAMES = ["none", *BOOK.classes]


@cache
def generate_for_seed(seed):
    level = seed // len(CLASS_NAMES) % 9 + 1
    return generate_character(BOOK, seed, class_name=CLASS_NAMES[seed % len(CLASS_NAMES)], level=level)


def transform_picks(character, transform):
    for level, choices in enumerate(character.levels, 1):
        character = character.replace_picks(level, tuple(transform(choices.picks)))
    return character


def iterate_candidates(career):
    yield from (pick for kind in PICK_KINDS.values() for pick in kind.list_options(career.ledger))
    yield from (pick for assignment in career.assignments for pick in list_slot_candidates(assignment.slot, BOOK))
    for entry in career.ledger.entries:
        for payer in ("points", "free", "class", "gm"):
            yield replace(entry.pick, payer=payer, amount=None)
    yield Pick("adjust", "points", amount=-4)


def test_the_order_of_picks_within_a_level_has_no_effect():
    for seed in range(100):
        character, rng = generate_for_seed(seed), Random(seed)
        shuffled = evaluate_character(
            transform_picks(character, lambda picks, rng=rng: rng.sample(picks, len(picks))), BOOK
        )
        assert shuffled.problems == []
        assert shuffled.balances == evaluate_character(character, BOOK).balances


@pytest.mark.parametrize("seeds", [range(start, 108, 8) for start in range(3)])
def test_an_available_offer_is_legal_and_costs_its_price(seeds):
    checked_count = 0
    for seed in seeds:
        rng = Random(seed)
        # With picks missing, there are points to spend and later picks to collide with.
        character = transform_picks(
            generate_for_seed(seed), lambda picks, rng=rng: (pick for pick in picks if rng.random() < 0.6)
        )
        career = evaluate_character(character, BOOK)
        if any(problem.is_illegal for problem in career.problems):
            continue
        for first_level in (1, rng.randint(2, 9)):
            for pick in iterate_candidates(career):
                offer, level = evaluate_offer(career, pick, first_level), first_level
                if not offer.is_available and (level := find_available_level(career, offer)):
                    offer = evaluate_offer(career, pick, level)
                if offer.is_available:
                    after = evaluate_character(character.add_pick(level, pick), BOOK)
                    assert [problem for problem in after.problems if problem.is_illegal] == [], (seed, level, pick)
                    assert after.list_choices(level)[-1].price == offer.entry.price
                    checked_count += 1
    assert checked_count > 500
