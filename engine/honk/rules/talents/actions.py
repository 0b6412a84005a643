"""A talent's action: what it costs, what it comes to, and what it leaves behind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from honk.errors import InputError
from honk.model.dice import DiceExpression
from honk.model.limits import MAX_DICE
from honk.model.play import Play
from honk.model.talent import Scale, Talent, TalentAction, Trigger
from honk.rulebook.book import Rulebook
from honk.rules.play.pools import get_remaining_points, spend_points
from honk.rules.pools import Pool
from honk.rules.problems import Problem


class ActionEffect(NamedTuple):
    """An action's figures when `points` are spent on it."""

    points: int
    dice: DiceExpression
    range: int | None
    attack: int | None


def evaluate_scale(scale: Scale, points: int, book: Rulebook) -> int:
    """Return the value of `scale` for `points`."""
    option = book.get_section("options").get(scale.step_option)
    step = option if type(option) is int and option > 0 else scale.step
    value = scale.base + scale.per_step * (points // step)
    return value if scale.maximum is None else min(value, scale.maximum)


def list_point_choices(action: TalentAction, pool_size: int, remaining: int) -> range:
    """Return the numbers of points that `action` can be used with. There is always at least one."""
    match action.cost:
        case "none":
            minimum = maximum = 0
        case "fixed":
            minimum = maximum = action.points or 1
        case "pool":
            minimum = maximum = pool_size if action.needs_full_pool or not remaining else remaining
        case "chosen":
            minimum, maximum = 1, max(1, min(action.points or remaining, remaining))
    return range(minimum, maximum + 1)


def compute_action_effect(action: TalentAction, points: int, book: Rulebook) -> ActionEffect:
    """Return the dice, range and attack bonus of `action` for `points`."""
    dice_count = min(evaluate_scale(action.dice, points, book), MAX_DICE) if action.dice else 0
    return ActionEffect(
        points=points,
        dice=DiceExpression((action.sides,) * dice_count),
        range=evaluate_scale(action.range, points, book) if action.range else None,
        attack=evaluate_scale(action.attack, points, book) if action.attack else None,
    )


def is_triggered(trigger: Trigger, dice: Sequence[int]) -> bool:
    """Return whether `dice` set off `trigger`."""
    return sum(face >= trigger.face for face in dice) >= trigger.count


def check_action_preconditions(action: TalentAction, points: int, play: Play, pool: Pool | None) -> str:
    """Return why `action` cannot be used with `points` now, or "" if it can."""
    if not pool:
        return f"{action.name} needs a pool, and its talent has none." if action.cost != "none" else ""
    remaining = get_remaining_points(play, pool)
    if action.needs_full_pool and remaining < pool.size.value:
        return f"{action.name} needs a full pool, and {pool.name} has {remaining} of {pool.size.value}."
    return f"{action.name} costs {points}, and {pool.name} has {remaining} left." if points > remaining else ""


def apply_action(action: TalentAction, points: int, play: Play, pool: Pool | None) -> Play:
    """Return `play` after `action` is used with `points`. Raises `InputError` if it cannot be."""
    if obstacle := check_action_preconditions(action, points, play, pool):
        raise InputError(obstacle)
    if not pool:
        return play
    play = spend_points(play, pool, points)
    if action.blocks_recovery and not get_remaining_points(play, pool):
        return replace(play, drained=tuple(dict.fromkeys((*play.drained, pool.key))))
    if action.blocks_recovery:
        return replace(play, blocked=tuple(dict.fromkeys((*play.blocked, pool.key))))
    return play


def check_action(talent: Talent, action: TalentAction, book: Rulebook) -> Iterator[tuple[str, Problem]]:
    """Yield each mistake in the definition of `action`, with the name of its field."""
    if action.cost != "none" and not talent.pool:
        cause = f"{action.name} costs points, and {talent.name} has no pool."
        yield "cost", Problem("not-allowed", "talents", cause, "Give the talent a pool.")
    if action.cost == "fixed" and action.points is None:
        cause = f"{action.name} has a fixed cost with no number of points."
        yield "points", Problem("value-missing", "talents", cause, "Enter one.")
    if action.triggers and not action.dice:
        yield "dice", Problem("value-missing", "talents", f"{action.name} has a trigger and no dice.", "Give it dice.")
    for field, scale in (("dice", action.dice), ("range", action.range), ("attack", action.attack)):
        if scale and scale.step_option and scale.step_option not in book.options:
            cause = f"There is no switch called “{scale.step_option}”."
            yield field, Problem("unknown-name", "talents", cause, "Leave it empty.")
