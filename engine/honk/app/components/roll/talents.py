"""The dialog of a talent's action."""

from random import Random
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.roll.actors import Actor
from honk.app.components.roll.form import (
    PointChoice,
    PointsField,
    RollForm,
    RollOutcome,
    RollPlan,
    describe_spread,
    format_mean,
)
from honk.app.components.roll.state import ActionDialog
from honk.errors import InputError
from honk.model.play import LogEntry, Play
from honk.model.talent import TalentAction
from honk.rulebook.book import Rulebook
from honk.rules.play.pools import get_remaining_points
from honk.rules.pools import Pool
from honk.rules.sheet import Sheet
from honk.rules.talents.actions import (
    ActionEffect,
    apply_action,
    check_action_preconditions,
    compute_action_effect,
    is_triggered,
    list_point_choices,
)
from honk.text import format_count, normalize_name
from honk.views.formatting import format_percent, format_signed
from honk.views.prose import render_markdown
from honk.views.talents import describe_action_cost, describe_action_effect, describe_trigger_condition


class TriggerView(NamedTuple):
    """A trigger with its exact odds."""

    probability: str
    condition: str
    text: str


class ActionRollView(NamedTuple):
    """An action with the points that are selected."""

    cost: str
    figures: str
    spread: str
    html: Markup
    triggers: list[TriggerView]
    points: PointsField | None


def find_action(sheet: Sheet, talent_name: str, action_name: str) -> tuple[TalentAction, Pool | None]:
    """Return an action and its talent's pool. Raises `InputError` if the sheet has no such action."""
    key = normalize_name(talent_name)
    for action in sheet.talents[key].actions if key in sheet.talents else ():
        if normalize_name(action.name) == normalize_name(action_name):
            return action, sheet.pools.get(key)
    raise InputError(f"This character has no action called “{action_name}”.")


def list_action_effects(action: TalentAction, pool: Pool | None, play: Play, book: Rulebook) -> list[ActionEffect]:
    """Return the figures of `action` for each number of points that it can be used with."""
    size, remaining = (pool.size.value, get_remaining_points(play, pool)) if pool else (0, 0)
    return [compute_action_effect(action, points, book) for points in list_point_choices(action, size, remaining)]


def list_trigger_views(action: TalentAction, effect: ActionEffect) -> list[TriggerView]:
    """Return the triggers of `action`, with their odds on the dice of `effect`."""
    if not action.triggers or not effect.dice.dice:
        return []
    from honk.odds.dice import compute_trigger_probability  # icepool is loaded on first use

    return [
        TriggerView(
            format_percent(compute_trigger_probability(trigger, len(effect.dice.dice), action.sides)),
            describe_trigger_condition(trigger, action.sides),
            trigger.text,
        )
        for trigger in action.triggers
    ]


def _describe_outcome(action: TalentAction, effect: ActionEffect, total: int, pool: Pool | None) -> str:
    parts = [
        f"{total} {action.effect.strip() or 'damage'}" if effect.dice.dice else "",
        f"{format_signed(effect.attack)} to attack" if effect.attack is not None else "",
        f"range {effect.range} feet" if effect.range is not None else "",
        f"{format_count(effect.points, 'point')} from {pool.name}" if pool and effect.points else "",
    ]
    text = ", ".join(filter(None, parts))
    return text and f"{text[0].upper()}{text[1:]}."


def plan_action(actor: Actor, dialog: ActionDialog, form: RollForm) -> RollPlan:
    """Return the use of a talent's action that `form` describes."""
    action, pool = find_action(actor.sheet, dialog.talent, dialog.action)
    effects = {effect.points: effect for effect in list_action_effects(action, pool, actor.play, actor.book)}
    label = f"Points from {pool.name}" if pool else "Points"
    effect = effects[form.read_number("points", label, min(effects), max(effects), min(effects))]
    if obstacle := check_action_preconditions(action, effect.points, actor.play, pool):
        form.problems.append(obstacle)

    def make_roll(rng: Random) -> RollOutcome:
        rolled = form.roll_dice(rng, effect.dice, accepts_sum=not action.triggers)
        play = apply_action(action, effect.points, actor.play, pool)
        alert = " ".join(trigger.text for trigger in action.triggers if is_triggered(trigger, rolled.faces))
        outcome = f"{_describe_outcome(action, effect, rolled.total, pool)} {alert}".strip()
        total = rolled.total if effect.dice.dice else None
        return RollOutcome(play, LogEntry(action.name, rolled.faces, outcome, "action", total), alert)

    choices = [
        PointChoice(points, f"avg {format_mean(option.dice)}" if option.dice.dice else "")
        for points, option in effects.items()
    ]
    view = ActionRollView(
        cost=describe_action_cost(action),
        figures=describe_action_effect(action, effect),
        spread=describe_spread(effect.dice) if effect.dice.dice else "",
        html=render_markdown(action.text),
        triggers=list_trigger_views(action, effect),
        points=PointsField("points", label, effect.points, choices) if action.cost == "chosen" else None,
    )
    return RollPlan(action.name, "roll/action.html", view, "Roll" if effect.dice.dice else "Use", make_roll)
