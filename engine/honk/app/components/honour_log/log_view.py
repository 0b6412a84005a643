"""The entries of an honour log, their plot, and the check that is due."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.honour_log.check_odds import CheckOdds, compute_check_odds
from honk.app.components.honour_log.log_edits import DueCheck
from honk.rulebook.book import Rulebook
from honk.rules.honour.chronicle import Chronicle, HonourStep
from honk.views.controls import Action
from honk.views.honour import CHECK_LABELS, describe_arithmetic, describe_entry, describe_outcome, describe_standing
from honk.views.plots import create_integer_axis, render_line_plot

SIDE_OPTIONS = (("honour", "Honour"), ("corruption", "Corruption"))


class EntryRow(NamedTuple):
    """One entry, and what came of it."""

    element_id: str
    number: int
    title: str
    note: str
    arithmetic: str
    outcome: str
    problem: str
    edit: Action


def create_entry_row(key: str, index: int, step: HonourStep, book: Rulebook) -> EntryRow:
    """Return the row for the entry at `index` of the character at `key`."""
    arithmetic = describe_arithmetic(step, book)
    return EntryRow(
        element_id=f"honour-{index}",
        number=index + 1,
        title=describe_entry(step),
        note=step.entry.note,
        arithmetic=f"{CHECK_LABELS[step.check.rule]}. {arithmetic}" if step.check and arithmetic else "",
        outcome=describe_outcome(step),
        problem=step.problem.message if step.problem and step.problem.is_illegal else "",
        edit=Action("honour.open_entry", {"key": key, "entry_id": step.entry.id}),
    )


def render_adds_plot(chronicle: Chronicle) -> Markup:
    """Return a plot of adds by entry, or nothing for a log of fewer than two entries."""
    standings = [chronicle.start, *(step.after for step in chronicle.steps)]
    adds = [-standing.adds if standing.side == "corruption" else standing.adds for standing in standings]
    last_index = len(adds) - 1
    if last_index < 2:
        return Markup()
    changes = {index for index in range(1, len(adds)) if adds[index] != adds[index - 1]}
    indexes = sorted({0, last_index, *changes, *(index - 1 for index in changes)})
    description = (
        f"Adds over {last_index} entries, from {describe_standing(standings[0])} "
        f"to {describe_standing(standings[-1])}. The log has each step."
    )
    x_axis = create_integer_axis("Entry", 0, last_index)
    y_axis = create_integer_axis("Adds (corruption below 0)", min(0, *adds), max(1, *adds))
    return render_line_plot(description, x_axis, y_axis, {"": [(index, float(adds[index])) for index in indexes]})


class DueView(NamedTuple):
    """The check to roll next, and what it is for."""

    entry_id: str
    subject: str
    odds: CheckOdds


def create_due_view(due: DueCheck, book: Rulebook) -> DueView:
    """Return the view of `due`, which names its deed and adventure."""
    entry, subject = due.entry, "the tally"
    if entry and entry.type == "deed":
        subject = f"the {'honourable' if entry.side == 'honour' else 'corrupt'} deed +{entry.bonus}"
    if entry and entry.adventure.strip():
        subject += f" in {entry.adventure.strip()}"
    return DueView(due.entry_id, subject, compute_check_odds(due.check, book))
