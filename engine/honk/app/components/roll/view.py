"""The roll dialog."""

from collections.abc import Callable
from typing import Any

from honk.app.components.roll.actors import Actor, load_actor
from honk.app.components.roll.checks import plan_check
from honk.app.components.roll.combat import plan_combat_roll
from honk.app.components.roll.dice import plan_dice_roll
from honk.app.components.roll.form import MODIFIER_OPTIONS, RollForm, RollPlan
from honk.app.components.roll.spells import plan_spell
from honk.app.components.roll.state import ActionDialog, CheckDialog, CombatDialog, DiceDialog, RollDialog, SpellDialog
from honk.app.components.roll.talents import plan_action
from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.views.render import render_template

PLANNERS: dict[type, Callable[[Actor, Any, RollForm], RollPlan]] = {
    CheckDialog: plan_check,
    CombatDialog: plan_combat_roll,
    DiceDialog: plan_dice_roll,
    ActionDialog: plan_action,
    SpellDialog: plan_spell,
}


def render_roll_dialog(context: ActionContext, dialog: RollDialog) -> DialogView:
    """Return the form of a roll, and the button that submits it."""
    actor, form = load_actor(context, dialog.subject), RollForm(dialog.fields)
    plan = PLANNERS[type(dialog)](actor, dialog, form)
    content = render_template(plan.template, view=plan.view, form=form, modifier_options=MODIFIER_OPTIONS)
    has_typed_dice = any(form.get_text(name).strip() for name in ("dice", "effect-dice"))
    return DialogView(
        title=f"{actor.name}: {plan.title}" if actor.combatant else plan.title,
        body=render_template("roll/form.html", content=content, problems=form.problems),
        footer=render_template("roll/footer.html", label="Use my dice" if has_typed_dice else plan.button_label),
    )
