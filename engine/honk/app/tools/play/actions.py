"""Vitality, pools, rounds and rest. Each `subject` is as `load_actor` takes it."""

from dataclasses import replace

from honk.app.components.roll.actors import Actor, change_actor, load_actor
from honk.app.components.roll.results import log_outcome
from honk.app.context import ActionContext
from honk.app.form_parsing import parse_required_number
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.play.pool_view import get_pool, render_pool_dialog
from honk.app.tools.play.state import PoolDialog
from honk.app.tools.play.view import render_play_page
from honk.errors import InputError
from honk.model.play import LogEntry, Play, Stance
from honk.rules.play import combat, pools
from honk.rules.pools import Pool
from honk.views.sheet import render_sheet


def change_vitality(context: ActionContext, subject: str = "", amount: str = "", heal: bool = False) -> ActionResult:
    """Take `amount` of damage, or with `heal` or a plus sign regain up to that much."""
    heal = heal or str(amount).lstrip().startswith("+")
    actor, points = load_actor(context, subject), parse_required_number(str(amount), "Amount", 1)
    if heal and not actor.play.damage:
        raise InputError("Vitality is full.")
    play = pools.apply_damage(actor.play, -points if heal else points)
    text = f"Healed {actor.play.damage - play.damage}" if heal else f"Took {points} damage"
    outcome = ""
    if maximum := actor.sheet.vitality:
        outcome = f"Vitality {maximum.value - play.damage} of {maximum.value}.".replace("-", "−")
    return log_outcome(context, actor, play, LogEntry(text, outcome=outcome))


def _spend_points(actor: Actor, pool: Pool, points: int) -> tuple[Play, str]:
    play = pools.spend_points(actor.play, pool, points)
    return combat.hold_stance(play) if pool.key == "combat" else play, f"Spent {points} from {pool.name}"


def _recover_points(actor: Actor, pool: Pool, points: int) -> tuple[Play, str]:
    play = pools.recover_points(actor.play, pool, points)
    if not (recovered := pools.get_remaining_points(play, pool) - pools.get_remaining_points(actor.play, pool)):
        raise InputError(f"{pool.name} is full.")
    return play, f"Recovered {recovered} in {pool.name}"


def open_pool(context: ActionContext, pool: str, subject: str = "") -> ActionResult:
    """Open the dialog of the pool with the key `pool`."""
    actor = load_actor(context, subject)
    return ActionResult(PoolDialog(actor.subject, get_pool(actor, pool).key))


def set_pool(context: ActionContext, state: PoolDialog, remaining: int) -> ActionResult:
    """Spend or recover points so that `remaining` are left, and close the dialog."""
    actor = load_actor(context, state.subject)
    pool = get_pool(actor, state.pool)
    difference = remaining - pools.get_remaining_points(actor.play, pool)
    if not difference:
        return ActionResult(close_dialog=True)
    change_points = _recover_points if difference > 0 else _spend_points
    play, text = change_points(actor, pool, abs(difference))
    entry = LogEntry(text, outcome=f"{pools.get_remaining_points(play, pool)} of {pool.size.value} left.")
    return log_outcome(context, actor, play, entry)._replace(close_dialog=True)


def take_rest(context: ActionContext, subject: str = "", is_same_day: bool = False) -> ActionResult:
    """Take a full rest. With `is_same_day`, the pools that refill once a day stay as they are."""
    actor = load_actor(context, subject)
    play = pools.take_rest(actor.play, actor.sheet, is_same_day=is_same_day)
    outcome = "All but the daily pools are refilled." if is_same_day else "The pools are refilled."
    outcome += " Enter any Vitality healed yourself." if play.damage else ""
    text = "Rested again on the same day" if is_same_day else "Took a full rest"
    return log_outcome(context, actor, play, LogEntry(text, outcome=outcome))


def set_stance(context: ActionContext, stance: Stance, subject: str = "") -> ActionResult:
    """Choose Offense or Defense for this round."""
    actor = load_actor(context, subject)
    play = combat.set_stance(actor.play, stance)
    if not actor.combatant and not play.round:
        play = replace(play, round=1)
    return ActionResult(change=change_actor(context, actor, play, None, f"choosing {stance.capitalize()}"))


def start_next_round(context: ActionContext) -> ActionResult:
    """Start the open character's next round, in which a stance can be chosen again."""
    actor = load_actor(context)
    play = combat.start_round(actor.play, actor.round + 1)
    return ActionResult(change=change_actor(context, actor, play, None, f"starting round {play.round}"))


def end_fight(context: ActionContext) -> ActionResult:
    """Reset the open character's round counter and stance."""
    actor = load_actor(context)
    play = combat.start_round(actor.play, 0)
    return ActionResult(change=change_actor(context, actor, play, None, "ending the fight"))


def set_conditions(context: ActionContext, subject: str = "", value: str = "") -> ActionResult:
    """Store `value` as the conditions, which are free text."""
    actor = load_actor(context, subject)
    context.check_text_base("Conditions", actor.play.conditions, value)
    play, field = replace(actor.play, conditions=value), f"{actor.subject}:conditions"
    return ActionResult(change=change_actor(context, actor, play, None, "changing the conditions", field=field))


def print_sheet(context: ActionContext) -> ActionResult:
    """Print the open character's sheet."""
    return ActionResult(printout=render_sheet(context.career, context.character.current_level))


SPEC = ToolSpec(
    actions={
        "change_vitality": change_vitality,
        "open_pool": open_pool,
        "set_pool": set_pool,
        "rest": take_rest,
        "set_stance": set_stance,
        "next_round": start_next_round,
        "end_fight": end_fight,
        "set_conditions": set_conditions,
        "print": print_sheet,
    },
    pages={"play": render_play_page},
    dialogs={PoolDialog: render_pool_dialog},
)
