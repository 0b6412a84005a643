"""The builder's dialogs."""

from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.build.pick_actions import find_entry
from honk.app.tools.build.state import CareerDialog, ClassChoiceDialog, ClassDetailsDialog, PickDialog
from honk.errors import InputError
from honk.rules.picks import PICK_KINDS
from honk.rules.timeline import list_openings
from honk.views.render import render_template

_PAYERS = (("points", "Points"), ("class", "A class slot"), ("free", "Free Specialty points"), ("gm", "The GM's grant"))


class CareerRow(NamedTuple):
    """One level of the career. `status` is "current", "planned" or ""."""

    level: int
    status: str
    points: str
    openings: str
    picks: str
    verb: str


def render_class_choice(context: ActionContext, state: ClassChoiceDialog) -> DialogView:
    """Return the class cards, ranked by the character's concept."""
    from honk.app.tools.build.start_view import list_class_choices

    choices = list_class_choices(context, context.character.concept)
    return DialogView("Choose a class", render_template("build/class-cards.html", choices=choices), is_wide=True)


def render_class_details(context: ActionContext, state: ClassDetailsDialog) -> DialogView:
    """Return the page of the character's class."""
    from honk.views.classes import render_class_page

    if not (character_class := context.career.ledger.character_class):
        raise InputError("This character has no class.")
    return DialogView(
        character_class.name, render_class_page(character_class, context.career.book, heading="h3"), is_wide=True
    )


def render_career(context: ActionContext, state: CareerDialog) -> DialogView:
    """Return every level, with what it brings and what was bought there."""
    career, current_level = context.career, context.character.current_level
    rows, previous_spent = [], 0
    for level, balance in career.balances.items():
        saved = f"{'saved' if balance.remaining >= 0 else 'over by'} {abs(balance.remaining)}"
        rows.append(
            CareerRow(
                level=level,
                status="current" if level == current_level else "planned" if level > current_level else "",
                points=f"spent {balance.spent.value - previous_spent}, {saved}",
                openings=", ".join(label for label, _ in list_openings(level, career.ledger)),
                picks=", ".join(entry.title for entry in career.list_choices(level)),
                verb="Plan" if level > current_level else "Edit",
            )
        )
        previous_spent = balance.spent.value
    return DialogView("Career", render_template("build/career.html", rows=rows))


def render_pick_form(context: ActionContext, state: PickDialog) -> DialogView:
    """Return the form with every field of one pick."""
    from honk.app.components.shop.fields import create_pick_field, format_pick_values

    entry = find_entry(context, state.level, state.pick_id)
    pick, values = entry.pick, format_pick_values(entry.pick)
    body = render_template(
        "build/pick-form.html",
        entry=entry,
        state=state,
        fields=[
            create_pick_field(pick.type, name, values[name], context.book)
            for name in (*PICK_KINDS[pick.type].fields, "why")
        ],
        payers=_PAYERS,
        levels=[(level, level) for level in context.book.levels],
    )
    return DialogView(entry.title, body)
