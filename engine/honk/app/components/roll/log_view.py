"""Entries of a roll log, as HTML and as text for a chat."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.roll.actors import load_actor
from honk.app.components.roll.state import LogDialog
from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.caching import memoize
from honk.model.limits import MAX_LOG_ENTRIES
from honk.model.play import LogEntry, LogKind
from honk.views.render import render_template

_KIND_LABELS: dict[LogKind, str] = {
    "note": "",
    "check": "Check",
    "combat": "Combat",
    "damage": "Damage",
    "action": "Talent",
    "spell": "Spell",
    "dice": "Dice",
}
_RESULT_CLASSES = {True: "success", False: "failure", None: ""}


class LogEntryView(NamedTuple):
    """The view model of `roll/log-entry.html`."""

    entry: LogEntry
    tags: str
    total: str
    css_class: str
    chat_text: str


def _list_round_tags(entry: LogEntry) -> list[str]:
    return list(filter(None, [f"Round {entry.round}" if entry.round else "", (entry.stance or "").capitalize()]))


def format_log_entry(entry: LogEntry) -> str:
    """Return `entry` as one line of text, as in "Round 2, Offense · Attack roll [3, 4]. Total 7."."""
    heading = " · ".join(filter(None, [entry.actor, ", ".join(_list_round_tags(entry)), entry.text]))
    dice = f" [{', '.join(map(str, entry.dice))}]" if entry.dice else ""
    return f"{heading}{dice}. {entry.outcome}".strip()


@memoize(2 * MAX_LOG_ENTRIES)
def render_log_entry(entry: LogEntry) -> Markup:
    """Return `entry` as a `div`, with a button that copies it."""
    view = LogEntryView(
        entry=entry,
        tags=" · ".join(filter(None, [entry.actor, *_list_round_tags(entry), _KIND_LABELS[entry.kind]])),
        total="" if entry.total is None else str(entry.total).replace("-", "−"),
        css_class=_RESULT_CLASSES[entry.success],
        chat_text=format_log_entry(entry),
    )
    return render_template("roll/log-entry.html", view=view)


def render_log_dialog(context: ActionContext, dialog: LogDialog) -> DialogView:
    """Return the whole log, newest first."""
    log = load_actor(context, dialog.subject).play.log
    body = render_template("roll/log.html", entries=[render_log_entry(entry) for entry in reversed(log)])
    footer = render_template("roll/log-footer.html", text="\n".join(map(format_log_entry, log))) if log else Markup()
    return DialogView("Log", body, footer)
