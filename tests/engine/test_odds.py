from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from honk.errors import InputError
from honk.model.honour import HonourEntry
from honk.odds.dice import compute_check_probability, compute_reach_probability, compute_trigger_probability
from honk.odds.forecast import compute_forecast
from honk.rules.dice import roll_torg_dice
from honk.rules.honour.checks import Standing, find_tally_check, get_reroll_faces
from honk.rules.honour.chronicle import resolve_entry
from honk.rules.honour.torg import get_rolled_bonus
from tests.support.characters import BOOK
from tests.support.tab import Tab


def test_the_chart_and_its_continuation():
    bonuses = [-12, -10, -8, -8, -5, -5, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7, *[8] * 5, *[9] * 5, 10]
    assert [get_rolled_bonus(total, BOOK) for total in range(1, 32)] == bonuses


@pytest.mark.parametrize(("bonus", "probability"), [(1, "89/200"), (9, "83/1600"), (15, "13063/12800000"), (-12, "1")])
def test_probability_of_a_rolled_bonus(bonus, probability):
    assert compute_reach_probability(20 - bonus, (10, 20), BOOK) == Fraction(probability)


def test_a_check_succeeds_on_its_target_or_under():
    assert [compute_check_probability(3, target, BOOK) for target in (2, 3, 10, 18)] == [
        0,
        Fraction(1, 216),
        Fraction(1, 2),
        1,
    ]


@pytest.mark.parametrize(("dice", "probability"), [(2, "0"), (4, "7/432"), (6, "1453/23328")])
def test_probability_of_three_sixes_in_a_bolt(dice, probability):
    assert compute_trigger_probability(BOOK.talents["fiendish-pool"].actions[0].triggers[0], dice, 6) == Fraction(
        probability
    )


def test_known_forecasts():
    small = compute_forecast(Standing(9), "honour", {2: 1}, 20, BOOK)
    assert (round(float(small.adds[0]), 6), round(float(small.mean), 6)) == (0.344597, 0.864835)
    assert small.adds[0] == (1 - Fraction(83, 1600)) ** 20
    assert small.median_wait == next(n for n in range(99) if (1 - Fraction(83, 1600)) ** n <= 0.5)
    assert round(float(compute_forecast(Standing(9), "honour", {6: 1}, 50, BOOK).mean), 6) == 6.790591


def test_quiet_adventures_change_nothing():
    assert compute_forecast(Standing(9, "corruption", 2), "corruption", {0: 1}, 100, BOOK) == ({2: 1}, 2, None)


def _play_entry(standing, entry, rng):
    if check := resolve_entry(standing, entry, BOOK).check:
        entry = HonourEntry(
            entry.type, entry.side, entry.bonus, roll_torg_dice(rng, get_reroll_faces(check, BOOK), BOOK)
        )
    return resolve_entry(standing, entry, BOOK).after


def test_a_simulation_through_the_real_roller_agrees_with_the_forecast():
    start, mix, runs, rng = Standing(11, "honour", 1, 3), {1: 2, 2: 2, 5: 2, 0: 1, -3: 2}, 4000, Random(7)
    seen = Counter()
    for _ in range(runs):
        standing = _play_entry(start, HonourEntry("tally"), rng)
        for bonus in rng.choices(list(mix), mix.values(), k=12):
            if bonus:
                standing = _play_entry(
                    standing, HonourEntry("deed", "honour" if bonus > 0 else "corruption", abs(bonus)), rng
                )
            if find_tally_check(standing, BOOK):
                standing = _play_entry(standing, HonourEntry("tally"), rng)
        seen[-standing.adds if standing.side == "corruption" else standing.adds] += 1
    exact = compute_forecast(start, "honour", mix, 12, BOOK).adds
    assert sum(exact.values()) == 1
    assert min(seen) < 0
    assert all(abs(seen[adds] / runs - share) < 4 * (share / runs) ** 0.5 + 0.001 for adds, share in exact.items())


@pytest.mark.parametrize(("mix", "adventures"), [({2: 1}, 101), ({21: 1}, 5), ({}, 5), ({2: -1}, 5)])
def test_a_forecast_has_limits(mix, adventures):
    with pytest.raises(InputError, match="a forecast takes"):
        compute_forecast(Standing(9), "honour", mix, adventures, BOOK)


def test_the_forecast_form_is_reset():
    tab = Tab("odds")
    first_text, spirit = tab.text, tab.html.find_element("odds-spirit")
    assert tab.send("odds.set_form", fields={spirit["name"]: "17"}).text != first_text
    assert tab.send("odds.reset").text == first_text
