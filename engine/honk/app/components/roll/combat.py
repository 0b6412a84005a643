"""The dialog of a combat roll."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from honk.app.components.roll.actors import Actor
from honk.app.components.roll.form import PointChoice, PointsField, RollForm, RollOutcome, RollPlan, describe_spread
from honk.app.components.roll.state import CombatDialog
from honk.app.components.roll.talents import find_action, list_action_effects
from honk.errors import InputError
from honk.model.dice import DiceExpression, parse_dice_expression
from honk.model.limits import MAX_NUMBER
from honk.model.play import LogEntry
from honk.rulebook.book import CombatRoll, Rulebook
from honk.rules.explained_values import ExplainedValue, Term, sum_terms
from honk.rules.play.combat import can_spend_on_roll, list_attack_terms, spend_combat_points
from honk.rules.play.pools import get_remaining_points
from honk.views.formatting import format_signed
from honk.views.sheet import list_weapon_views


class CombatView(NamedTuple):
    """A combat roll as its form stands. `roll_options` has the maneuver rolls, if it is one of them."""

    roll: CombatRoll
    roll_options: list[tuple[str, str]]
    item: str
    item_label: str
    item_options: list[tuple[str, str]]
    action_bonus: PointsField | None
    points: PointsField | None
    pool_note: str
    modifier: int
    dice: str
    formula: str
    spread: str
    dice_note: str


def get_combat_dice(book: Rulebook) -> DiceExpression:
    """Return the dice for combat rolls."""
    return parse_dice_expression(book.options["combat_dice"])


def describe_combat_dice(book: Rulebook) -> str:
    """Return whose choice the combat dice are."""
    dice = get_combat_dice(book)
    source = "this project's reading" if dice == get_combat_dice(book.published) else "a house rule"
    return f"{dice.text} is {source}. The GM reads the result."


def is_maneuver(item_name: str, book: Rulebook) -> bool:
    """Return whether the catalog entry `item_name` is a maneuver."""
    item = book.catalog.find_item(item_name)
    return bool(item and item.kind == "maneuver")


def list_roll_items(actor: Actor, roll: CombatRoll) -> dict[str, str]:
    """Return the catalog name of each weapon or maneuver that `roll` can be made with, by its name on the sheet."""
    book = actor.book
    if roll.bonus == "maneuver":
        items = book.catalog.items.values()
        return {item.name: item.name for item in items if item.kind == "maneuver" and item.tier == "single"}
    weapons = list_weapon_views(actor.character, actor.sheet, book) if roll.bonus else []
    return {weapon.name: weapon.item_name for weapon in weapons if not is_maneuver(weapon.item_name, book)}


def _describe_unusable_pool(actor: Actor, roll: CombatRoll) -> str:
    if not (pool := actor.sheet.combat_pool):
        return ""
    if actor.play.stance and any(roll.id in uses for uses in pool.uses.values()):
        return f"This round is {actor.play.stance.capitalize()}, so no Combat points can go on this roll."
    return f"{pool.title} points cannot go on this roll."


def _read_combat_points(actor: Actor, roll: CombatRoll, form: RollForm) -> PointsField | None:
    if not can_spend_on_roll(actor.sheet, actor.play, roll):
        return None
    pool = actor.sheet.pools["combat"]
    remaining, label = get_remaining_points(actor.play, pool), f"Points from {pool.name}"
    selected = form.read_number("points-combat", label, 0, remaining)
    return PointsField("points-combat", label, selected, [PointChoice(points) for points in range(remaining + 1)])


def _read_action_bonus(actor: Actor, dialog: CombatDialog, form: RollForm) -> PointsField | None:
    if not dialog.action:
        return None
    action, pool = find_action(actor.sheet, dialog.talent, dialog.action)
    bonuses = sorted({effect.attack or 0 for effect in list_action_effects(action, pool, actor.play, actor.book)})
    label = f"Attack bonus from {action.name}"
    selected = form.read_number("action-bonus", label, bonuses[0], bonuses[-1], bonuses[-1])
    return PointsField("action-bonus", label, selected, [PointChoice(bonus) for bonus in bonuses])


def _add_bonus(dice: DiceExpression, bonus: ExplainedValue) -> DiceExpression:
    return dice._replace(modifier=dice.modifier + bonus.value)


def plan_combat_roll(actor: Actor, dialog: CombatDialog, form: RollForm) -> RollPlan:
    """Return the combat roll that `form` describes."""
    sheet, book = actor.sheet, actor.book
    if not (roll := book.combat_rolls.get(form.get_text("roll"))):
        raise InputError(f"There is no combat roll called “{form.get_text('roll')}”.")
    items = list_roll_items(actor, roll)
    item = form.get_text("item") if form.get_text("item") in items else ""
    points, action_bonus = _read_combat_points(actor, roll, form), _read_action_bonus(actor, dialog, form)
    modifier, dice = form.read_modifier(), get_combat_dice(book)
    spent = points.selected if points else 0
    terms: list[Term] = [
        (spent, "from the pool"),
        *list_attack_terms(sheet, roll, items.get(item, ""), book),
        (action_bonus.selected if action_bonus else 0, dialog.action),
        (modifier, "modifier"),
    ]
    bonus = sum_terms(term for term in terms if term[0])
    title = ": ".join(filter(None, [roll.name, dialog.action or item]))

    def make_roll(rng: Random) -> RollOutcome:
        rolled = form.roll_dice(rng, dice)
        # Points that were submitted before another tab changed the stance are refused, not dropped.
        submitted_points = form.read_number("points-combat", "Combat points", 0, MAX_NUMBER)
        play = spend_combat_points(sheet, actor.play, roll, submitted_points)
        if not actor.combatant and not play.round:
            play = replace(play, round=1)
        total = sum_terms([(rolled.total, "rolled"), *bonus.terms])
        outcome = f"Total {total.explanation if bonus.terms else total.value}."
        entry = LogEntry(title, rolled.faces, outcome, "combat", total.value)
        return RollOutcome(play, entry, initiative=total.value if roll.id == "initiative" else None)

    def describe_item(name: str) -> str:
        amount = sum(amount for amount, _ in list_attack_terms(sheet, roll, items[name], book))
        return f"{name} {format_signed(amount)}" if amount else name

    maneuver_rolls = [(other.id, other.name) for other in book.combat_rolls.values() if other.bonus == "maneuver"]
    view = CombatView(
        roll=roll,
        roll_options=maneuver_rolls if roll.bonus == "maneuver" else [],
        item=item,
        item_label="Maneuver" if roll.bonus == "maneuver" else "With",
        item_options=[("", "Something else"), *((name, describe_item(name)) for name in items)] if items else [],
        action_bonus=action_bonus,
        points=points,
        pool_note="" if points else _describe_unusable_pool(actor, roll),
        modifier=modifier,
        dice=_add_bonus(dice, bonus).text,
        formula=bonus.formula,
        spread=describe_spread(_add_bonus(dice, bonus)),
        dice_note=describe_combat_dice(book),
    )
    return RollPlan(title, "roll/combat.html", view, "Roll", make_roll)
