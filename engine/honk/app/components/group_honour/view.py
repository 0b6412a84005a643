"""The group's table, and the results of each adventure."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.group_honour.awards import (
    apply_typed_spirit,
    create_adventure_name,
    iterate_typed_deeds,
    list_adventure_names,
)
from honk.app.components.group_honour.state import AdventureChoice, AwardDraft, get_field_name
from honk.app.components.honour_log.check_odds import CheckOdds, compute_check_odds
from honk.app.components.honour_log.log_edits import find_due_check, get_honour_record
from honk.app.components.honour_log.log_view import DueView, EntryRow, create_due_view, create_entry_row
from honk.app.components.honour_log.state import list_honour_sections
from honk.app.context import ActionContext
from honk.app.form_parsing import parse_torg_roll
from honk.app.results import PageView
from honk.app.roster import list_player_summaries
from honk.errors import InputError
from honk.rulebook.book import Rulebook
from honk.rules.honour.checks import get_tally_threshold
from honk.rules.honour.chronicle import Chronicle, compute_chronicle, resolve_entry
from honk.text import normalize_name
from honk.views.controls import MenuItem
from honk.views.honour import describe_step
from honk.views.render import render_template

MAX_PLAYERS_SHOWN = 100


class AwardPreview(NamedTuple):
    """What a typed award calls for: a check with `odds` and a field for its dice, or else a `message`."""

    side: str
    odds: CheckOdds | None = None
    message: str = ""


class PlayerRow(NamedTuple):
    """One player. `spirit` is 0 where the table must ask for it."""

    key: str
    name: str
    spirit: int
    adds: str
    tally: str
    due: DueView | None
    previews: Sequence[AwardPreview]
    error: str


class AdventureResults(NamedTuple):
    """One adventure's entries with their players' names, and all of it as text."""

    name_key: str
    name: str
    rows: Sequence[tuple[str, EntryRow]]
    text: str


def _preview_awards(chronicle: Chronicle, draft: AwardDraft, key: str, book: Rulebook) -> list[AwardPreview]:
    standing, is_waiting = chronicle.standing, chronicle.is_waiting
    previews = []
    for deed in iterate_typed_deeds(draft, key, ""):
        side = deed.side or ""
        if not standing.spirit:
            return [AwardPreview(side, message="Enter a Spirit score.")]
        if is_waiting:
            previews.append(AwardPreview(side, message=f"The {side} award depends on the roll above."))
            continue
        try:
            roll = parse_torg_roll(draft.get_text(key, f"{side}-dice"), book.numbers["honour_die"])
        except InputError:
            roll = None  # the field stays on screen; resolving the adventure reports it
        step = resolve_entry(standing, replace(deed, roll=roll), book)
        if step.check:
            previews.append(AwardPreview(side, compute_check_odds(step.check, book)))
        else:
            previews.append(AwardPreview(side, message=f"No roll: the tally becomes {step.after.tally}."))
        standing, is_waiting = step.after, step.result == "due"
    return previews


def _create_player_row(context: ActionContext, key: str, draft: AwardDraft) -> PlayerRow:
    character = context.get_character(key)
    record, book = get_honour_record(character), context.evaluate_career(character).book
    chronicle = compute_chronicle(record, book)
    standing, due = chronicle.standing, find_due_check(chronicle, book)
    previews, error = [], ""
    try:
        previews = _preview_awards(compute_chronicle(apply_typed_spirit(record, draft, key), book), draft, key, book)
    except InputError as input_error:
        error = str(input_error)
    return PlayerRow(
        key=key,
        name=character.display_name,
        spirit=standing.spirit,
        adds=f"{standing.adds} {standing.side}" if standing.side else "0",
        tally=f"{standing.tally} / {get_tally_threshold(standing, book)}" if standing.side else "–",
        due=due and create_due_view(due, book),
        previews=previews,
        error=error,
    )


def _collect_results(context: ActionContext, keys: Sequence[str], name_key: str, name: str) -> AdventureResults:
    rows, lines = [], [name or "Unnamed adventure"]
    for key in keys:
        character = context.get_character(key)
        book = context.evaluate_career(character).book
        for index, step in enumerate(compute_chronicle(get_honour_record(character), book).steps):
            if normalize_name(step.entry.adventure) == name_key:
                row = create_entry_row(key, index, step, book)._replace(element_id=f"result-{key}-{index}")
                rows.append((character.display_name, row))
                lines.append(f"{character.display_name}: {describe_step(step, book)}")
    return AdventureResults(name_key, name, rows, "\n".join(lines))


def render_group_honour(context: ActionContext, keys: Sequence[str]) -> Markup:
    """Return the table for the players at `keys`, and the results of the chosen adventure."""
    draft, adventures = context.get_state(AwardDraft), list_adventure_names(context, keys)
    chosen = context.get_state(AdventureChoice).name_key
    name_key = chosen if chosen in adventures else next(iter(adventures), None)
    return render_template(
        "group_honour/table.html",
        keys=list(keys),
        rows=[_create_player_row(context, key, draft) for key in keys],
        draft=draft,
        default_adventure=create_adventure_name(adventures),
        adventures=[(key, name or "Unnamed adventure") for key, name in adventures.items()],
        results=None if name_key is None else _collect_results(context, keys, name_key, adventures[name_key]),
        get_field_name=get_field_name,
    )


def render_group_page(context: ActionContext) -> PageView:
    """Return the group's table as a page of its own."""
    keys = list(list_player_summaries(context))
    content = render_template(
        "group_honour/page.html",
        table=render_group_honour(context, keys[:MAX_PLAYERS_SHOWN]),
        hidden_count=max(0, len(keys) - MAX_PLAYERS_SHOWN),
    )
    menu = [MenuItem("Back up", icon="download", command="back-up")] if keys else []
    return PageView("The group", content, menu, list_honour_sections("group"))
