"""Moving a character or an encounter to another campaign."""

from dataclasses import replace

from honk.app.campaign_edits import add_to_campaign
from honk.app.campaigns import CampaignEntry
from honk.app.components.rule_update.view import build_update_view
from honk.app.context import ActionContext
from honk.app.lookups import get_encounter, load_characters
from honk.app.results import ActionResult, Change, DialogView
from honk.app.roster import list_player_summaries
from honk.app.tools.campaign.state import BringDialog, MoveDialog
from honk.errors import InputError
from honk.sync.rule_updates import RuleUpdate, compute_rule_update
from honk.views.render import render_template

MAX_LISTED_COUNT = 100


def get_entry(context: ActionContext, reference: str) -> CampaignEntry:
    """Return the campaign called `reference`. Raises `InputError` if it was deleted."""
    entry = context.campaigns.find_entry(reference)
    if not entry or entry.record.metadata.binned:
        raise InputError("That campaign is no longer among your campaigns.")
    return entry


def _list_targets(context: ActionContext, key: str) -> list[CampaignEntry]:
    current = context.get_campaign(key).reference
    entries = {"": get_entry(context, "")} | {entry.reference: entry for entry in context.campaigns.list_entries()}
    return [entry for reference, entry in entries.items() if reference != current]


def _compute_move(context: ActionContext, state: MoveDialog) -> RuleUpdate | None:
    book = context.get_library(get_entry(context, state.reference)).book
    return compute_rule_update(context.get_character(state.key), context.site.base, book, keep_foreign=False)


def open_bring_dialog(context: ActionContext) -> ActionResult:
    """List the characters that could join the active campaign."""
    return ActionResult(BringDialog())


def open_move_dialog(context: ActionContext, key: str, value: str | None = None) -> ActionResult:
    """Show what the campaign called `value`, or else the first other one, changes for the character at `key`."""
    context.get_character(key)
    if not (targets := _list_targets(context, key)):
        raise InputError("There is no other campaign in this browser.")
    return ActionResult(MoveDialog(key, targets[0].reference if value is None else value))


def move_character(context: ActionContext, state: MoveDialog, digest: str = "") -> ActionResult:
    """Put the character in the dialog's campaign, under its rules. `digest` is that of the difference shown."""
    entry, update = get_entry(context, state.reference), _compute_move(context, state)
    if (update.digest if update else "") != digest:
        raise InputError("The rules have just changed in another tab. Look at the difference again.")
    character = update.character if update else context.get_character(state.key)
    record = context.update_record(state.key, character).replace_metadata(party="", declined="")
    writes = add_to_campaign(context, entry, {state.key: record})
    return ActionResult(
        change=Change(f"moving {character.display_name}", writes, is_milestone=True),
        notice=f"{character.display_name} is now in {entry.name}.",
        selection=context.select_character(state.key, "sheet", entry.reference)
        if context.page == "campaigns"
        else None,
        close_dialog=True,
    )


def move_encounter(context: ActionContext, key: str, reference: str) -> ActionResult:
    """Put the encounter at `key`, with its NPCs, in the campaign called `reference`, and switch to that."""
    entry, encounter = get_entry(context, reference), get_encounter(context, key)
    npc_keys = [npc_key for npc_key, character in load_characters(context, encounter).values() if character.npc]
    writes = add_to_campaign(context, entry, {moved: context.get_record(moved) for moved in (key, *npc_keys)})
    return ActionResult(
        change=Change("moving the encounter", writes),
        notice=f"The encounter and its NPCs are now in {entry.name}.",
        selection=replace(context.selection, campaign=reference, pack=""),
    )


def render_bring_dialog(context: ActionContext, state: BringDialog) -> DialogView:
    """Return the characters of other campaigns, each with a button that shows the difference."""
    entry, index = context.active_campaign, context.campaigns
    summaries = list_player_summaries(context, is_any_campaign=True).items()
    others = [(key, summary) for key, summary in summaries if index.get_reference(summary) != entry.reference]
    body = render_template("campaign/bring.html", reference=entry.reference, characters=others[:MAX_LISTED_COUNT])
    return DialogView(f"Bring a character to {entry.name}", body)


def render_move_dialog(context: ActionContext, state: MoveDialog) -> DialogView:
    """Return the choice of a campaign, with what its rules change."""
    character, update = context.get_character(state.key), _compute_move(context, state)
    view = build_update_view(context, update, context.evaluate_career(character)) if update else None
    options = [(entry.reference, entry.name) for entry in _list_targets(context, state.key)]
    body = render_template("campaign/move.html", state=state, options=options, name=character.display_name, update=view)
    footer = render_template("campaign/move-footer.html", digest=update.digest if update else "")
    return DialogView(f"Move {character.display_name}", body, footer)
