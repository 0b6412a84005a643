"""The generator's dialogs."""

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.generate.state import RerollDialog, RollOptionsDialog
from honk.generator.characters import LOCKABLE_PARTS
from honk.views.emblems import get_character_emblem, get_class_label
from honk.views.render import render_template


def render_roll_options(context: ActionContext, state: RollOptionsDialog) -> DialogView:
    """Return the form for a new random character."""
    classes = [
        ("", "Any"),
        ("none", "No class"),
        *((item.name, item.name) for item in context.offered_book.classes.values()),
    ]
    levels = [(level, level) for level in context.book.levels]
    return DialogView(
        "Roll a character", render_template("generate/options.html", state=state, classes=classes, levels=levels)
    )


def render_reroll(context: ActionContext, state: RerollDialog) -> DialogView:
    """Return the open character at a glance, and the parts that can be kept."""
    body = render_template(
        "generate/reroll.html",
        character=context.character,
        class_label=get_class_label(context.career),
        emblem=get_character_emblem(context.career),
        parts=LOCKABLE_PARTS,
        state=state,
    )
    return DialogView("Re-roll", body)
