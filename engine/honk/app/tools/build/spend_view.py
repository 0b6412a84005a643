"""The step Spend: one level's attribute attempt, the shop, and what was bought."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.shop.view import render_shop
from honk.app.context import ActionContext
from honk.app.tools.build.pick_actions import create_buyer
from honk.app.tools.build.pick_rows import list_pick_rows
from honk.app.tools.build.state import get_viewed_level
from honk.rules.attributes import compute_rise_probability, compute_score
from honk.rules.career import Career
from honk.rules.locations import LevelLocation
from honk.rules.offers import compute_spendable_points
from honk.text import format_count
from honk.views.formatting import format_percent
from honk.views.render import render_template


class AttemptView(NamedTuple):
    """A level's attribute attempt. `error` is about the roll if there is one, and otherwise about the attempt."""

    options: list[tuple[str, str]]
    choice: str
    roll: int | None
    sides: int
    error: str
    outcome: str


def build_attempt_view(career: Career, level: int) -> AttemptView | None:
    """Return the attempt at `level`, or None if that level has none."""
    book, attempt = career.book, career.character.get_level(level).attribute
    if not attempt and level not in book.numbers["rise_levels"]:
        return None
    earlier_rises = {rise_level: code for rise_level, code in career.rises.items() if rise_level < level}
    options = {"": "Skip the attempt"}
    for code, attribute in book.attributes.items():
        if score := compute_score(career.character, career.ledger, earlier_rises, code, level):
            probability = format_percent(compute_rise_probability(score.value, book))
            options[code] = f"{attribute.name} {score.value} ({probability} chance)"
    chosen = book.find_attribute(attempt.name) if attempt else None
    choice = chosen.code if chosen else (attempt.name or " ") if attempt else ""
    options.setdefault(choice, choice)
    location = LevelLocation(level, "attempt")
    error = next(
        (problem.message for problem in career.problems if problem.location == location and problem.is_illegal), ""
    )
    outcome = ""
    if chosen and attempt and attempt.roll and not error:
        outcome = f"Rolled {attempt.roll}: {chosen.name} {'rises' if level in career.rises else 'stays as it is'}."
    return AttemptView(
        list(options.items()), choice, attempt.roll if attempt else None, book.numbers["rise_die"], error, outcome
    )


def render_spend(context: ActionContext) -> Markup:
    """Return the step for the level on view."""
    career, level, current_level = context.career, get_viewed_level(context), context.character.current_level
    spendable = max(0, compute_spendable_points(career, level))
    reserved = career.balances[level].remaining - spendable
    note = f"Later levels use the other {reserved}." if reserved > 0 else ""
    entries = (entry for entry in career.list_choices(level) if level > 1 or entry.pick.payer not in ("class", "free"))
    return render_template(
        "build/spend.html",
        level=level,
        levels=[
            (number, f"Level {number}{' (plan)' if number > current_level else ''}") for number in career.book.levels
        ],
        points=format_count(spendable, "point"),
        note="A plan does not change today's sheet." if level > current_level else note,
        attempt=build_attempt_view(career, level),
        shop=render_shop(context, create_buyer(context, level)),
        heading=f"{'Planned for' if level > current_level else 'Bought at'} level {level}",
        rows=list_pick_rows(context, entries),
    )
