"""Fights: rounds, stances, and what is added to a combat roll. The result of a roll is the GM's to read."""

from dataclasses import replace

from honk.errors import InputError
from honk.model.play import Play, Stance
from honk.rulebook.book import CombatRoll, Rulebook
from honk.rules.explained_values import Term
from honk.rules.play.pools import spend_points
from honk.rules.sheet import Sheet

STANCES: tuple[Stance, ...] = ("offense", "defense")


def can_spend_on_roll(sheet: Sheet, play: Play, roll: CombatRoll) -> bool:
    """Return whether Combat points may be added to `roll` now. Anyone may make the roll without them."""
    if not (pool := sheet.combat_pool):
        return False
    if pool.is_flexible and play.stance:
        return roll.id in pool.uses[play.stance]
    return any(roll.id in uses for uses in pool.uses.values())


def spend_combat_points(sheet: Sheet, play: Play, roll: CombatRoll, points: int) -> Play:
    """Return `play` with `points` spent on `roll`. That holds a Flexible pool to its stance for the round."""
    if not points:
        return play
    if not sheet.combat_pool or not can_spend_on_roll(sheet, play, roll):
        raise InputError(f"Combat points cannot be spent on {roll.name} now.")
    play = spend_points(play, sheet.pools["combat"], points)
    stances = [stance for stance in STANCES if roll.id in sheet.combat_pool.uses.get(stance, ())]
    return hold_stance(replace(play, stance=stances[0]) if len(stances) == 1 else play)


def hold_stance(play: Play) -> Play:
    """Return `play` with its stance, if one is chosen, fixed until the next round."""
    return replace(play, stance_locked=True) if play.stance else play


def set_stance(play: Play, stance: Stance) -> Play:
    """Return `play` with this round's `stance`. Raises `InputError` once points were spent on the other one."""
    if play.stance_locked and play.stance and play.stance != stance:
        raise InputError(f"Points were spent on {play.stance.capitalize()}, so it holds until the next round.")
    return replace(play, stance=stance)


def start_round(play: Play, round_number: int) -> Play:
    """Return `play` at `round_number`, with no stance chosen. Round 0 is out of combat."""
    return replace(play, round=round_number, stance=None, stance_locked=False)


def list_attack_terms(sheet: Sheet, roll: CombatRoll, item_name: str, book: Rulebook) -> list[Term]:
    """Return the attack bonus for `item_name`, if it applies: a weapon's to attacks, a maneuver's to that maneuver."""
    item = book.catalog.find_item(item_name)
    if not item or not (attack := sheet.attacks.get(item.key)):
        return []
    applies = roll.bonus == ("maneuver" if item.kind == "maneuver" else "weapon")
    return [(attack.amount.value, attack.name)] if applies else []
