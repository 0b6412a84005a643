"""The actions of sharing. Each dialog is rendered once before it opens, so that a refusal can say why."""

from dataclasses import replace

from honk.app.campaign_edits import prepare_campaign, write_campaign
from honk.app.campaigns import DEFAULT_NAME
from honk.app.context import ActionContext
from honk.app.protocol import Download, Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change
from honk.app.storage.store import DamagedRecord
from honk.app.tools.share import view
from honk.app.tools.share.state import ShareAwardsDialog, ShareCampaignDialog, ShareClassDialog, ShareRecordDialog
from honk.formats.documents import create_file_name, write_document_file
from honk.sync.files import add_checksums
from honk.views.controls import Action


def open_record(context: ActionContext, key: str = "") -> ActionResult:
    """Share the character, honour record or pack at `key`, by default the open character."""
    key = context.resolve_character_key(key)
    view.get_shared_document(context, key)
    return ActionResult(ShareRecordDialog(key))


def open_class(context: ActionContext, name: str) -> ActionResult:
    """Share the class called `name`, with what it depends on."""
    view.render_class_dialog(context, state := ShareClassDialog(name))
    return ActionResult(state)


def open_campaign(context: ActionContext) -> ActionResult:
    """Show the invitation to the campaign being run, which is first stored with all of its packs listed."""
    entry = context.run_campaign
    key, campaign = prepare_campaign(context, entry)
    if campaign.name == DEFAULT_NAME:  # which is also the name of each player's own
        pack_names = (pack.name for pack in context.get_library(entry).packs.values())
        campaign = replace(campaign, name=next(pack_names, f"Table {campaign.id[:4].upper()}"))
    if campaign != entry.document:
        change = Change("", write_campaign(context, entry, key, campaign))
        return ActionResult(change=change, next_action=Action("share.open_campaign"))
    view.render_campaign_dialog(context, state := ShareCampaignDialog())
    return ActionResult(state)


def open_awards(context: ActionContext, keys: list[str], adventure: str = "") -> ActionResult:
    """Share what the GM has changed on the characters at `keys`, under the title `adventure`."""
    view.render_awards_dialog(context, state := ShareAwardsDialog(tuple(keys), adventure))
    return ActionResult(state)


def set_whole(context: ActionContext, state: ShareRecordDialog, value: bool) -> ActionResult:
    """Put the roll log and the portrait in the link, or leave them out."""
    return ActionResult(replace(state, is_whole=value))


def save_file(context: ActionContext, key: str = "") -> ActionResult:
    """Download the document at `key`, by default the open character. A damaged record is downloaded as it is."""
    key = context.resolve_character_key(key)
    record = context.store.load_record(key)
    if isinstance(record, DamagedRecord):
        return ActionResult(effects=Effects(download=Download("damaged-record.txt", record.text)))
    name, text = write_document_file(add_checksums(view.get_shared_document(context, key)))
    summaries = {}
    if record and (value := context.store.get_value(key)):
        metadata = record.metadata
        # A file has none of the holder's metadata, so it stands in for a backup only if there is none to lose.
        if not (metadata.party or metadata.approved or metadata.private_notes):
            summaries[key] = value.stored.summary
    on_saved = Action("roster.mark_backed_up", {"summaries": summaries, "file_name": name})
    return ActionResult(effects=Effects(download=Download(name, text, on_saved)))


def save_link(context: ActionContext, title: str, link: str) -> ActionResult:
    """Download a `link` that has no file of its own, as a text file that Open file reads."""
    return ActionResult(effects=Effects(download=Download(create_file_name(title, "txt"), f"{link}\n")))


SPEC = ToolSpec(
    actions={
        "open": open_record,
        "open_class": open_class,
        "open_campaign": open_campaign,
        "open_awards": open_awards,
        "set_whole": set_whole,
        "save_file": save_file,
        "save_link": save_link,
    },
    dialogs={
        ShareRecordDialog: view.render_record_dialog,
        ShareClassDialog: view.render_class_dialog,
        ShareCampaignDialog: view.render_campaign_dialog,
        ShareAwardsDialog: view.render_awards_dialog,
    },
)
