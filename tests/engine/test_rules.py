from collections import Counter
from random import Random

import pytest

from honk.rules.locations import PickLocation
from tests.support.characters import BOOK, evaluate_file, make_diabolist, make_hero, make_pick, report_file
from tests.support.examples import EXAMPLES


@pytest.mark.parametrize("title", EXAMPLES)
def test_rule(title):
    file, codes, figures = EXAMPLES[title]
    result = report_file(file)
    flat = result | (result["points"] or {}) | (result["attributes"] or {}) | (result["honour"] or {})
    assert sorted(problem["code"] for problem in result["problems"]) == codes
    assert {name: flat[name] for name in figures} == figures
    incomplete = set(codes) <= {"value-missing", "slot-unfilled"}
    assert result["verdict"] == ("legal" if not codes else "incomplete" if incomplete else "illegal")


def test_every_problem_has_a_cause_a_fix_and_a_rule():
    problems = [problem for file, _, _ in EXAMPLES.values() for problem in evaluate_file(file).problems]
    assert len({problem.code for problem in problems}) == 12
    assert all(
        problem.cause and problem.fix and problem.location and problem.rule in BOOK.rules for problem in problems
    )


def test_a_problem_gives_the_numbers_in_the_games_words():
    [problem] = report_file(make_diabolist(make_pick("combat", "Advanced")))["problems"]
    assert problem["message"].startswith("Advanced Combat costs 18 and you have 14 left.")
    assert problem["rule"] == "rules/points/#saving"


def test_a_boost_on_a_craft_named_without_its_kind_is_told_the_full_name():
    [problem] = evaluate_file(make_hero(make_pick("craft", "Cook"), make_pick("boost", "cook"))).problems
    assert (problem.code, problem.fix) == ("unknown-name", "Did you mean “craft:Cook”?")


def test_the_cap_agrees_with_adding_up_every_bonus():
    rng = Random(1)
    for _ in range(200):
        bought = [(rng.choice(["", "", "by day", "By Day", "at sea"]), rng.randint(1, 2)) for _ in range(5)]
        problems = evaluate_file(
            make_hero(*(make_pick("specialty", "Law", limit=limit, amount=n) for limit, n in bought))
        ).problems
        totals, expected = Counter(), []
        for limit, amount in bought:
            totals[limit.lower()] += amount
            if (reached := totals[""] + max(totals["by day"], totals["at sea"])) > 3:
                expected.append(f"Law would come to +{reached}, and the cap is +3.")
        assert [problem.cause for problem in problems] == expected


def test_of_two_conflicting_picks_the_later_is_marked():
    [problem] = evaluate_file(
        make_hero(make_pick("combat", "Advanced"), make_pick("combat", "Simple Flexible"))
    ).problems
    assert problem.location == PickLocation(1, 2, False)


def test_problems_in_planned_levels_are_listed_apart():
    result = report_file(make_hero(by_level={3: [make_pick("skill", "Lore")]}, level=2))
    assert (result["verdict"], [(item["code"], item["level"]) for item in result["planned"]]) == (
        "legal",
        [("too-early", 3)],
    )
