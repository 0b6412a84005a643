"""Honour standings, entries and checks in words."""

from honk.rulebook.book import Rulebook
from honk.rules.honour.checks import Standing
from honk.rules.honour.chronicle import HonourStep
from honk.rules.honour.torg import sum_roll
from honk.text import format_count
from honk.views.formatting import format_signed

CHECK_LABELS = {"first-add": "First add", "add-check": "Add check", "tally": "Tally roll", "losing-adds": "Loss check"}


def describe_standing(standing: Standing) -> str:
    """Return a standing, as in "Honour 11 (2 adds)"."""
    if not standing.side:
        return "No adds"
    return f"{standing.side.capitalize()} {standing.skill} ({format_count(standing.adds, 'add')})"


def describe_entry(step: HonourStep) -> str:
    """Return what kind of entry `step` is, as in "Honourable deed +2"."""
    entry = step.entry
    if entry.type == "deed":
        return f"{'Honourable' if entry.side == 'honour' else 'Corrupt'} deed +{entry.bonus}"
    return "Tally roll" if entry.type == "tally" else "Correction"


def describe_arithmetic(step: HonourStep, book: Rulebook) -> str:
    """Return the dice, their bonus and the total of a check that was rolled, or "" for any other step."""
    roll = step.entry.roll
    if not step.check or step.rolled_bonus is None or roll is None:
        return ""
    dice = f"{' + '.join(map(str, roll))} = " if isinstance(roll, tuple) and len(roll) > 1 else ""
    total = step.check.explain_total(step.rolled_bonus)
    rolled = f"Rolled {dice}{sum_roll(roll)}, worth {format_signed(step.rolled_bonus)}."
    return f"{rolled} Total: {total.formula} = {total.value}, against {book.numbers['honour_target']}."


def describe_outcome(step: HonourStep) -> str:
    """Return what came of `step`."""
    standing, is_loss_check = describe_standing(step.after), step.check and step.check.rule == "losing-adds"
    match step.result:
        case "passed":
            return f"An add is {'lost' if is_loss_check else 'gained'}. Now: {standing}."
        case "failed":
            return "No add is lost." if is_loss_check else "No add is gained."
        case "tallied":
            return f"Too small for a check. The tally is now {step.after.tally}."
        case "set":
            return f"Now: Spirit {step.after.spirit}, {standing}, tally {step.after.tally}."
        case "due":
            return "Waiting for its roll." if step.check else "Waiting to be completed."
        case "waiting":
            return "Waiting for an earlier check." if step.before.spirit else "Waiting for a Spirit score."
        case "ignored":
            return "Not counted." if step.problem else "Not counted: no tally roll was due."


def describe_step(step: HonourStep, book: Rulebook) -> str:
    """Return the entry, its arithmetic and its outcome."""
    return " ".join(filter(None, [f"{describe_entry(step)}.", describe_arithmetic(step, book), describe_outcome(step)]))
