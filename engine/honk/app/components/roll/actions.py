"""Opening, editing and submitting the roll dialog. Each `subject` is as `load_actor` takes it."""

from collections.abc import Mapping
from dataclasses import replace

from honk.app.components.roll.actors import load_actor
from honk.app.components.roll.combat import list_roll_items
from honk.app.components.roll.form import RollForm
from honk.app.components.roll.log_view import render_log_dialog
from honk.app.components.roll.results import log_outcome
from honk.app.components.roll.spells import find_spell
from honk.app.components.roll.state import (
    ActionDialog,
    CheckDialog,
    CombatDialog,
    DiceDialog,
    LogDialog,
    RollDialog,
    SpellDialog,
)
from honk.app.components.roll.talents import find_action, list_action_effects
from honk.app.components.roll.targets import get_usual_check
from honk.app.components.roll.view import PLANNERS, render_roll_dialog
from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.errors import InputError
from honk.rules.talents.actions import check_action_preconditions
from honk.text import normalize_term


def open_check(
    context: ActionContext, subject: str = "", attribute: str = "", skill: str = "", specialty: str = ""
) -> ActionResult:
    """Open a check, with the usual Skill and attribute where they are not given."""
    actor = load_actor(context, subject)
    check = get_usual_check(actor.sheet, actor.play, actor.book, attribute, skill, specialty)
    return ActionResult(CheckDialog(actor.subject, check._asdict()))


def open_combat(
    context: ActionContext, roll: str, subject: str = "", item: str = "", talent: str = "", action: str = ""
) -> ActionResult:
    """Open the combat roll with the id `roll`. `item` is a weapon or maneuver, by its own or its catalog name."""
    actor = load_actor(context, subject)
    if roll not in actor.book.combat_rolls:
        raise InputError(f"There is no combat roll called “{roll}”.")
    items = list_roll_items(actor, actor.book.combat_rolls[roll])
    if item and item not in items:
        item = next((name for name in items if normalize_term(items[name]) == normalize_term(item)), "")
    return ActionResult(CombatDialog(actor.subject, {"roll": roll, "item": item}, talent, action))


def open_damage(context: ActionContext, name: str, dice: str = "", subject: str = "") -> ActionResult:
    """Open the damage roll of the weapon called `name`."""
    return ActionResult(DiceDialog(load_actor(context, subject).subject, {"expression": dice}, name))


def open_dice(context: ActionContext, subject: str = "") -> ActionResult:
    """Open the roller for any dice."""
    return ActionResult(DiceDialog(load_actor(context, subject).subject))


def open_action(context: ActionContext, talent: str, action: str, subject: str = "") -> ActionResult:
    """Open the action called `action` of the talent called `talent`."""
    actor = load_actor(context, subject)
    talent_action, pool = find_action(actor.sheet, talent, action)
    fewest_points = list_action_effects(talent_action, pool, actor.play, actor.book)[0].points
    if obstacle := check_action_preconditions(talent_action, fewest_points, actor.play, pool):
        raise InputError(obstacle)
    return ActionResult(ActionDialog(actor.subject, {}, talent, action))


def open_spell(context: ActionContext, spell: str, subject: str = "") -> ActionResult:
    """Open the known spell called `spell`."""
    actor = load_actor(context, subject)
    return ActionResult(SpellDialog(actor.subject, {}, find_spell(actor, spell).name))


def open_log(context: ActionContext, subject: str = "") -> ActionResult:
    """Open the whole roll log."""
    return ActionResult(LogDialog(load_actor(context, subject).subject))


def _follow_check_change(context: ActionContext, dialog: CheckDialog, fields: Mapping[str, str]) -> Mapping[str, str]:
    """Return `fields` with the Skill and attribute of a newly chosen Specialty, or the attribute of a new Skill."""
    actor = load_actor(context, dialog.subject)
    skill, specialty = fields.get("skill", ""), fields.get("specialty", "")
    if specialty and specialty != dialog.fields.get("specialty"):
        usual = get_usual_check(actor.sheet, actor.play, actor.book, specialty=specialty)
    elif skill != dialog.fields.get("skill"):
        usual = get_usual_check(actor.sheet, actor.play, actor.book, skill=skill, specialty=specialty)
    else:
        return fields
    return {**fields, **{name: value for name, value in usual._asdict().items() if value}}


def update_form(context: ActionContext, state: RollDialog, fields: Mapping[str, str]) -> ActionResult:
    """Draw the dialog again with `fields`."""
    if isinstance(state, CheckDialog):
        fields = _follow_check_change(context, state, fields)
    return ActionResult(replace(state, fields=fields))


def choose_dice(context: ActionContext, state: DiceDialog, expression: str) -> ActionResult:
    """Put `expression` in the roller, in place of what was typed."""
    return ActionResult(replace(state, fields={"expression": expression}))


def submit_roll(context: ActionContext, state: RollDialog, fields: Mapping[str, str]) -> ActionResult:
    """Make the roll that `fields` describe, log it and close the dialog."""
    actor, form = load_actor(context, state.subject), RollForm(fields)
    plan = PLANNERS[type(state)](actor, state, form)
    if form.problems:
        raise InputError(form.problems[0])
    return log_outcome(context, actor, *plan.roll(context.rng))._replace(close_dialog=True)


SPEC = ToolSpec(
    actions={
        "open_check": open_check,
        "open_combat": open_combat,
        "open_damage": open_damage,
        "open_dice": open_dice,
        "open_action": open_action,
        "open_spell": open_spell,
        "open_log": open_log,
        "update": update_form,
        "choose_dice": choose_dice,
        "submit": submit_roll,
    },
    dialogs={**dict.fromkeys(PLANNERS, render_roll_dialog), LogDialog: render_log_dialog},
)
