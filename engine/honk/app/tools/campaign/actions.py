"""The actions on campaigns."""

from dataclasses import replace
from typing import Any, Literal

from honk.app.bin import list_campaign_bin_writes
from honk.app.campaign_edits import create_campaign_key, prepare_campaign, put_packs_on_top, write_campaign
from honk.app.context import ActionContext
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change
from honk.app.tools.campaign import moves
from honk.app.tools.campaign.backups import back_up_campaign
from honk.app.tools.campaign.state import BringDialog, MoveDialog
from honk.app.tools.campaign.view import render_page
from honk.errors import InputError
from honk.formats.convert import structure_choice
from honk.model.campaign import Campaign
from honk.model.ids import create_id
from honk.model.kinds import PACK
from honk.model.limits import FORMAT_VERSION
from honk.model.record import Record
from honk.text import number_name


def _change_campaign(
    context: ActionContext, reference: str, label: str, field: str = "", **changes: Any
) -> ActionResult:
    entry = moves.get_entry(context, reference)
    key, campaign = prepare_campaign(context, entry)
    return ActionResult(change=Change(label, write_campaign(context, entry, key, replace(campaign, **changes)), field))


def choose_campaign(context: ActionContext, value: str = "") -> ActionResult:
    """Make the campaign called `value` the active one."""
    moves.get_entry(context, value)
    selection = replace(context.selection, campaign=value, encounter="", pack="")
    return ActionResult(selection=selection, close_dialog=True)


def set_text(context: ActionContext, reference: str, field: Literal["name", "pitch"], value: str) -> ActionResult:
    """Store the typed name or pitch of the campaign called `reference`."""
    stored = getattr(moves.get_entry(context, reference).document, field)
    context.check_text_base(f"The campaign's {field}", stored, value)
    return _change_campaign(context, reference, f"the campaign's {field}", f"{reference}|{field}", **{field: value})


def set_honour(context: ActionContext, reference: str, value: str) -> ActionResult:
    """Turn the honour rule on or off, or make it the only rule."""
    return _change_campaign(
        context, reference, "the honour rule", honour=structure_choice(value, ("on", "off", "only"))
    )


def offer_class(context: ActionContext, reference: str, key: str, value: bool) -> ActionResult:
    """Offer the class with `key` to new characters, or stop offering it."""
    hidden = [other for other in moves.get_entry(context, reference).document.hidden_classes if other != key]
    return _change_campaign(context, reference, "the classes on offer", hidden_classes=(*hidden, *[key] * (not value)))


def _open_new_campaign(context: ActionContext, campaign: Campaign, packs: dict[str, Record]) -> ActionResult:
    name = number_name(campaign.name, (entry.name for entry in context.campaigns.list_entries()))
    key, record = create_campaign_key(context), Record(replace(campaign, name=name, id=create_id(context.rng)))
    return ActionResult(
        change=Change(f"making {name}", {key: record, **packs}),
        notice=f"Made “{name}”.",
        selection=replace(context.selection, campaign=key, encounter="", pack=""),
        effects=Effects(focus="campaign-name"),
    )


def create_campaign(context: ActionContext) -> ActionResult:
    """Start a campaign with the standard rules, and make it the active one."""
    return _open_new_campaign(context, Campaign(FORMAT_VERSION, name="New campaign"), {})


def duplicate_campaign(context: ActionContext) -> ActionResult:
    """Start a campaign with the settings of the active one and copies of its packs, and with no characters."""
    packs = [replace(pack, id=create_id(context.rng)) for pack in context.library.packs.values()]
    campaign = put_packs_on_top(replace(context.campaign.document, packs=()), (pack.id for pack in packs))
    return _open_new_campaign(context, campaign, {context.create_key(PACK): Record(pack) for pack in packs})


def delete_campaign(context: ActionContext) -> ActionResult:
    """Move the active campaign to the bin, with the packs that no other has. Its characters stay."""
    if (entry := context.campaign).is_default:
        raise InputError("This campaign has whatever is in no other, so it cannot be deleted.")
    key, campaign = prepare_campaign(context, entry)
    writes = write_campaign(context, entry, key, campaign)
    writes[key] = writes[key].replace_metadata(binned=True)
    if entry.key:
        writes |= list_campaign_bin_writes(context, campaign, True)
    notice = f"Moved {entry.name} to the bin. Its characters are still under Characters."
    return ActionResult(change=Change(f"deleting {entry.name}", writes), notice=notice)


def set_role(context: ActionContext, is_run: bool) -> ActionResult:
    """Say whether the user runs the active campaign, as on a GM's second device, or plays in it."""
    entry = context.active_campaign
    if not entry.key or entry.is_default:
        return ActionResult()
    return ActionResult(
        change=Change("the change of role", {entry.key: entry.record.replace_metadata(is_joined=not is_run)})
    )


def make_character(context: ActionContext) -> ActionResult:
    """Start a new character in the active campaign."""
    entry = context.active_campaign
    address = "honour/" if entry.document.honour == "only" else "build/"
    effects = Effects(clear_hash=True) if address == f"{context.page}/" else Effects(go=address, clear_hash=True)
    return ActionResult(selection=context.select_character(campaign=entry.reference), effects=effects)


SPEC = ToolSpec(
    actions={
        "choose": choose_campaign,
        "set_text": set_text,
        "set_honour": set_honour,
        "offer_class": offer_class,
        "create": create_campaign,
        "duplicate": duplicate_campaign,
        "delete": delete_campaign,
        "back_up": back_up_campaign,
        "set_role": set_role,
        "make_character": make_character,
        "open_bring": moves.open_bring_dialog,
        "open_move": moves.open_move_dialog,
        "move_encounter": moves.move_encounter,
        "move": moves.move_character,
    },
    pages={"campaigns": render_page},
    dialogs={BringDialog: moves.render_bring_dialog, MoveDialog: moves.render_move_dialog},
)
