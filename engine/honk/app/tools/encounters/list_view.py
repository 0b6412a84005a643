"""The saved encounters, and the NPCs' stat blocks."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.tools.encounters.records import list_npc_summaries
from honk.app.tools.encounters.state import StatBlockFilter
from honk.caching import memoize
from honk.model.encounter import Encounter
from honk.model.kinds import CHARACTER, ENCOUNTER
from honk.rules.career import Career
from honk.text import format_count, matches_query
from honk.views.render import render_template
from honk.views.sheet_exports import escape_markdown
from honk.views.stat_block import build_stat_block, format_stat_block, render_stat_blocks

MAX_LISTED_GROUPS = 5
MIN_SEARCHABLE_COUNT = 9


class EncounterCard(NamedTuple):
    """A saved encounter."""

    key: str
    name: str
    contents: str = ""
    round: int = 0


class StatBlockCard(NamedTuple):
    """A saved NPC: its stat block, as HTML and as the text that Copy hands over."""

    key: str
    name: str
    html: Markup
    text: str


class ListView(NamedTuple):
    """The view model of `encounters/list.html`."""

    encounters: list[EncounterCard]
    binned: list[EncounterCard]
    damaged_keys: list[str]
    stat_blocks: list[StatBlockCard]
    has_npcs: bool
    has_search: bool
    query: str
    hidden_count: int


def list_matching_npc_keys(context: ActionContext, query: str) -> list[str]:
    """Return the storage keys of the NPCs whose name or class matches `query`, newest first."""
    summaries = list_npc_summaries(context).items()
    return [key for key, summary in summaries if matches_query(query, f"{summary.name} {summary.class_name}")]


@memoize(128)
def format_copied_text(career: Career) -> str:
    """Return a stat block for the clipboard, such that users' text stays text in a chat that reads Markdown."""
    return format_stat_block(build_stat_block(career, career.character.current_level), escape_markdown)


@memoize(128)
def _render_stat_block(career: Career) -> Markup:
    return render_stat_blocks([build_stat_block(career, career.character.current_level)])


def _describe_contents(encounter: Encounter, npc_names: dict[str, str]) -> str:
    counts = Counter(row.character for row in encounter.combatants if row.play)
    parts = [
        (f"{count}\u00a0×\u00a0" if count > 1 else "") + npc_names.get(npc_id, "deleted NPC")
        for npc_id, count in counts.items()
    ]
    if len(parts) > MAX_LISTED_GROUPS:
        parts[MAX_LISTED_GROUPS:] = [format_count(len(parts) - MAX_LISTED_GROUPS, "more group")]
    if player_count := len(encounter.combatants) - counts.total():
        parts.append(format_count(player_count, "player"))
    return ", ".join(parts) or "Empty"


def render_lists(context: ActionContext, npc_form: Markup) -> Markup:
    """Return the page as it is when no encounter is open."""
    npc_summaries = list_npc_summaries(context)
    summaries = context.store.list_summaries(CHARACTER).values()  # an NPC may have moved with another encounter
    npc_names = {item.id: item.name.strip() or "Unnamed" for item in summaries if item.is_npc and not item.is_binned}
    encounters, binned, damaged_keys = [], [], []
    for key in reversed(context.store.list_keys(ENCOUNTER)):
        if context.store.get_summary(key) and context.get_campaign(key).reference != context.campaign.reference:
            continue
        if encounter := context.store.find_document(key, Encounter):
            contents = _describe_contents(encounter, npc_names)
            encounters.append(EncounterCard(key, encounter.name.strip() or "Unnamed", contents, encounter.round))
        elif record := context.store.get_record(key):
            binned.append(EncounterCard(key, record.document.name.strip() or "Unnamed"))
        else:
            damaged_keys.append(key)
    state = context.get_state(StatBlockFilter)
    keys = list_matching_npc_keys(context, state.query)
    stat_blocks = []
    for key in filter(context.store.get_record, keys[: state.limit]):
        career = context.evaluate_career(context.get_character(key))
        name = career.character.display_name
        stat_blocks.append(StatBlockCard(key, name, _render_stat_block(career), format_copied_text(career)))
    view = ListView(
        encounters=encounters,
        binned=binned,
        damaged_keys=damaged_keys,
        stat_blocks=stat_blocks,
        has_npcs=bool(npc_summaries),
        has_search=bool(state.query) or len(npc_summaries) >= MIN_SEARCHABLE_COUNT,
        query=state.query,
        hidden_count=max(0, len(keys) - state.limit),
    )
    return render_template("encounters/list.html", view=view, npc_form=npc_form)
