"""The builder's table of actions, and those that only change what it shows."""

from dataclasses import replace

from honk.app.components.concept import StartState
from honk.app.context import ActionContext
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.build import character_actions, dialogs, pick_actions
from honk.app.tools.build.state import (
    BuildState,
    CareerDialog,
    ClassChoiceDialog,
    ClassDetailsDialog,
    PickDialog,
    get_viewed_level,
)
from honk.app.tools.build.view import render_build_page
from honk.views.sheet import render_blank_sheet, render_sheet


def show_step(context: ActionContext, step: str, level: int = 0, focus: str = "tool-bar") -> ActionResult:
    """Show `step`, at `level` if one is given, and go to the element `focus`."""
    return ActionResult(
        state=BuildState(level) if level or step == "sheet" else (),
        selection=replace(context.selection, step=step),
        close_dialog=True,
        effects=Effects(focus=focus),
    )


def view_level(context: ActionContext, value: int) -> ActionResult:
    """Show the level `value`."""
    return ActionResult(BuildState(value))


def set_concept(context: ActionContext, words: str = "", chips: str = "") -> ActionResult:
    """Rank the start screen's classes by a concept. `chips` has a ticked chip on each line."""
    return ActionResult(StartState(words, tuple(chips.splitlines())))


def print_sheet(context: ActionContext, is_blank: bool = False) -> ActionResult:
    """Print the sheet at the level on view, or a blank one."""
    sheet = render_blank_sheet(context.book) if is_blank else render_sheet(context.career, get_viewed_level(context))
    return ActionResult(printout=sheet)


def open_classes(context: ActionContext) -> ActionResult:
    """Open the gallery of classes."""
    return ActionResult(ClassChoiceDialog())


def open_class_details(context: ActionContext) -> ActionResult:
    """Open the description of the character's class."""
    return ActionResult(ClassDetailsDialog())


def open_career(context: ActionContext) -> ActionResult:
    """Open the table of levels."""
    return ActionResult(CareerDialog())


SPEC = ToolSpec(
    actions={
        "show_step": show_step,
        "view_level": view_level,
        "set_concept": set_concept,
        "print": print_sheet,
        "open_classes": open_classes,
        "open_class_details": open_class_details,
        "open_career": open_career,
        "open_premade": character_actions.open_premade,
        "set_text": character_actions.set_text,
        "set_portrait": character_actions.set_portrait,
        "choose_class": character_actions.choose_class,
        "start_with_class": character_actions.start_with_class,
        "enter_with_class": character_actions.enter_with_class,
        "convert_honour_record": character_actions.convert_honour_record,
        "set_score": character_actions.set_score,
        "set_vitality_roll": character_actions.set_vitality_roll,
        "roll_scores": character_actions.roll_scores,
        "set_npc_number": character_actions.set_npc_number,
        "choose_attempt": character_actions.choose_attempt,
        "roll_attempt": character_actions.roll_attempt,
        "set_level": character_actions.set_level,
        "level_up": character_actions.level_up,
        "buy": pick_actions.buy_pick,
        "name_specialty": pick_actions.name_specialty,
        "remove_pick": pick_actions.remove_pick,
        "step_pick": pick_actions.step_pick,
        "set_pick_field": pick_actions.set_pick_field,
        "reroll_pick": pick_actions.reroll_pick,
        "open_pick": pick_actions.open_pick,
        "save_pick": pick_actions.save_pick,
        "remove_unassigned": pick_actions.remove_unassigned,
    },
    pages={"build": render_build_page},
    dialogs={
        ClassChoiceDialog: dialogs.render_class_choice,
        ClassDetailsDialog: dialogs.render_class_details,
        CareerDialog: dialogs.render_career,
        PickDialog: dialogs.render_pick_form,
    },
)
