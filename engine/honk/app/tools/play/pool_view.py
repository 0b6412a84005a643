"""A pool on the play sheet, and its dialog."""

from typing import NamedTuple

from honk.app.components.roll.actors import Actor, load_actor
from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.play.state import PoolDialog
from honk.errors import InputError
from honk.model.play import Play
from honk.rules.explained_values import ExplainedValue
from honk.rules.play.pools import get_remaining_points, is_recovery_blocked
from honk.rules.pools import Pool
from honk.views.render import render_template
from honk.views.talents import describe_pool_uses


class PoolView(NamedTuple):
    """A pool with the points that are left."""

    key: str
    name: str
    remaining: int
    size: ExplainedValue
    is_blocked: bool


def get_pool(actor: Actor, key: str) -> Pool:
    """Return the actor's pool with `key`. Raises `InputError` if there is none."""
    if key not in actor.sheet.pools:
        raise InputError(f"{actor.name} has no pool called “{key}”.")
    return actor.sheet.pools[key]


def build_pool_view(pool: Pool, play: Play) -> PoolView:
    """Return `pool` as it is in `play`."""
    return PoolView(pool.key, pool.name, get_remaining_points(play, pool), pool.size, is_recovery_blocked(play, pool))


def render_pool_dialog(context: ActionContext, dialog: PoolDialog) -> DialogView:
    """Return a button for each number of points that the pool can be set to."""
    actor = load_actor(context, dialog.subject)
    view = build_pool_view(get_pool(actor, dialog.pool), actor.play)
    talent = actor.sheet.talents.get(dialog.pool)
    choices = range((view.remaining if view.is_blocked else view.size.value) + 1)
    uses = describe_pool_uses(talent) if talent else ""
    return DialogView(view.name, render_template("play/pool-dialog.html", view=view, choices=choices, uses=uses))
