"""The dialog that switches character."""

from itertools import islice
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.shell.state import SwitcherDialog
from honk.model.kinds import CHARACTER
from honk.text import matches_query
from honk.views.render import render_template

MAX_ROWS = 30
MIN_ROWS_FOR_SEARCH = 9


class SwitcherRow(NamedTuple):
    """A character to switch to."""

    key: str
    name: str
    detail: str
    is_open: bool


def render_switcher(context: ActionContext, state: SwitcherDialog) -> DialogView:
    """List the newest characters that match the query. Honour records are listed only on their own page."""
    summaries = [
        (key, summary)
        for key, summary in reversed(context.store.list_summaries(CHARACTER).items())
        if not (summary.is_binned or summary.is_npc) and (context.page == "honour" or not summary.is_honour_only)
    ]
    matching = (
        (key, summary)
        for key, summary in summaries
        if matches_query(state.query, f"{summary.name} {summary.class_name}")
    )
    rows = [
        SwitcherRow(
            key=key,
            name=summary.name or "Unnamed",
            detail="Honour record" if summary.is_honour_only else summary.class_name or "Classless",
            is_open=key == context.character_key,
        )
        for key, summary in islice(matching, MAX_ROWS)
    ]
    is_honour_page = context.page == "honour"
    body = render_template(
        "shell/switcher.html",
        rows=rows,
        query=state.query,
        has_search=len(summaries) >= MIN_ROWS_FOR_SEARCH,
        new_label="New honour record" if is_honour_page else "New character",
        new_address="" if is_honour_page else "build/",
    )
    return DialogView("Switch character", body)
