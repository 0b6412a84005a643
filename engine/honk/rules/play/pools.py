"""Damage, spending from pools, recovery and rest."""

from dataclasses import replace

from honk.errors import InputError
from honk.model.limits import MAX_NUMBER
from honk.model.play import Play
from honk.rules.explained_values import ExplainedValue, sum_terms
from honk.rules.pools import Pool
from honk.rules.sheet import Sheet


def get_remaining_points(play: Play, pool: Pool) -> int:
    """Return the points that `pool` has now."""
    return 0 if pool.key in play.drained else max(0, pool.size.value - play.spent.get(pool.key, 0))


def compute_remaining_vitality(play: Play, maximum: ExplainedValue) -> ExplainedValue:
    """Return `maximum` Vitality less the damage taken. It can be 0 or negative."""
    return sum_terms([*maximum.terms, (-play.damage, "damage")])


def apply_damage(play: Play, amount: int) -> Play:
    """Return `play` with `amount` more damage. A negative `amount` heals, up to full Vitality."""
    if (damage := play.damage + amount) > MAX_NUMBER:
        raise InputError(f"The damage taken would be {damage:,}; the maximum is {MAX_NUMBER:,}.")
    return replace(play, damage=max(0, damage))


def is_recovery_blocked(play: Play, pool: Pool) -> bool:
    """Return whether `pool` cannot recover until a full rest."""
    return pool.key in play.drained or pool.key in play.blocked


def _set_remaining_points(play: Play, pool: Pool, points: int) -> Play:
    spent = play.spent | {pool.key: pool.size.value - points}
    return replace(play, spent={key: amount for key, amount in spent.items() if amount > 0})


def spend_points(play: Play, pool: Pool, points: int) -> Play:
    """Return `play` with `points` taken from `pool`. Raises `InputError` if it has too few."""
    if points > (remaining := get_remaining_points(play, pool)):
        raise InputError(f"{pool.name} has {remaining} left, which is not enough for {points}.")
    return _set_remaining_points(play, pool, remaining - points) if points else play


def recover_points(play: Play, pool: Pool, points: int) -> Play:
    """Return `play` with up to `points` back in `pool`. Raises `InputError` if its recovery is blocked."""
    if is_recovery_blocked(play, pool):
        raise InputError(f"{pool.name} cannot be recovered until a full rest.")
    return _set_remaining_points(play, pool, get_remaining_points(play, pool) + points)


def list_daily_pools(sheet: Sheet) -> list[str]:
    """Return the keys of the pools that a rest refills only once a day."""
    return [key for key, talent in sheet.talents.items() if talent.pool and talent.pool.refresh == "day"]


def take_rest(play: Play, sheet: Sheet, *, is_same_day: bool = False) -> Play:
    """Return `play` after a full rest, which also ends a fight. A second rest in a day skips the daily pools."""
    skipped = list_daily_pools(sheet) if is_same_day else []
    return replace(
        play,
        spent={key: points for key, points in play.spent.items() if key in skipped},
        drained=tuple(key for key in play.drained if key in skipped),
        blocked=tuple(key for key in play.blocked if key in skipped),
        round=0,
        stance=None,
        stance_locked=False,
    )
