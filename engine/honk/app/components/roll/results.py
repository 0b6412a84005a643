"""The result of an action that adds to a roll log."""

from honk.app.components.roll.actors import Actor, change_actor
from honk.app.components.roll.log_view import format_log_entry
from honk.app.context import ActionContext
from honk.app.results import ActionResult
from honk.model.play import LogEntry, Play


def log_outcome(
    context: ActionContext, actor: Actor, play: Play, entry: LogEntry, alert: str = "", initiative: int | None = None
) -> ActionResult:
    """Store `play` and log `entry`. The play sheet always shows its latest entry, so there only `alert` is a notice.

    `initiative`, if given, is stored in the encounter row of `actor`.
    """
    notice = alert if context.page == "play" else f"{actor.name}: {format_log_entry(entry)}"
    change = change_actor(context, actor, play, entry, entry.text, initiative=initiative)
    return ActionResult(change=change, notice=notice)
