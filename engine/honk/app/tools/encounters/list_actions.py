"""The lists of encounters and stat blocks: searching and printing."""

from collections.abc import Iterable
from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.lookups import evaluate_combatant, get_encounter, load_characters
from honk.app.results import ActionResult
from honk.app.tools.encounters.list_view import list_matching_npc_keys
from honk.app.tools.encounters.state import PAGE_SIZE, StatBlockFilter
from honk.errors import InputError
from honk.views.stat_block import build_stat_block, render_stat_blocks


def search_stat_blocks(context: ActionContext, value: str = "") -> ActionResult:
    """Show the stat blocks whose name or class matches `value`."""
    return ActionResult(StatBlockFilter(value))


def show_more(context: ActionContext, state: StatBlockFilter) -> ActionResult:
    """Show another page of stat blocks."""
    return ActionResult(replace(state, limit=state.limit + PAGE_SIZE))


def _print_characters(context: ActionContext, keys: Iterable[str]) -> ActionResult:
    careers = [evaluate_combatant(context, context.get_character(key)) for key in keys]
    if not careers:
        raise InputError("There are no NPCs to print.")
    blocks = (build_stat_block(career, career.character.current_level) for career in careers)
    return ActionResult(printout=render_stat_blocks(blocks))


def print_listed(context: ActionContext, state: StatBlockFilter) -> ActionResult:
    """Print the stat blocks that the list shows."""
    return _print_characters(context, list_matching_npc_keys(context, state.query)[: state.limit])


def print_encounter(context: ActionContext) -> ActionResult:
    """Print one stat block for each kind of NPC in the open encounter."""
    encounter = get_encounter(context)
    characters = load_characters(context, encounter)
    npc_ids = dict.fromkeys(row.character for row in encounter.combatants if row.play)
    return _print_characters(context, (characters[npc_id][0] for npc_id in npc_ids if npc_id in characters))
