"""The share dialogs: a link, its QR code, and other ways to hand it over."""

from collections.abc import Sequence
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.share.state import ShareAwardsDialog, ShareCampaignDialog, ShareClassDialog, ShareRecordDialog
from honk.errors import InputError
from honk.formats.links import LinkValue, encode_link, strip_local_parts
from honk.model.character import Character
from honk.model.limits import FORMAT_VERSION
from honk.model.messages import Campaign
from honk.model.pack import Pack
from honk.sync.awards import build_awards
from honk.text import format_count, join_words
from honk.views.controls import Action, MenuItem
from honk.views.render import render_template
from honk.views.sheet_exports import format_sheet_markdown

MAX_CHAT_LINK_LENGTH = 2_000  # Discord's limit for a message
MAX_QR_LINK_LENGTH = 2_900  # the largest QR code holds 2,953 bytes


class ShareView(NamedTuple):
    """The view model of `share/dialog.html`. `is_whole` is None where there is nothing to leave out."""

    description: str
    link: str
    length: str
    is_long: bool
    has_qr_code: bool
    is_whole: bool | None
    alternatives: Sequence[MenuItem]


def get_shared_document(context: ActionContext, key: str) -> Character | Pack:
    """Return the character or pack at `key`. A new character can be shared before it is stored."""
    record = context.store.get_record(key)
    if record and isinstance(record.document, Character | Pack):
        return record.document
    return context.get_character(key)


def _render_dialog(
    context: ActionContext,
    title: str,
    description: str,
    value: LinkValue,
    *,
    is_whole: bool | None = None,
    alternatives: Sequence[MenuItem] = (),
) -> DialogView:
    page = "house-rules" if isinstance(value, Pack | Campaign) else "characters"
    if isinstance(value, Character):
        page = "honour" if value.is_honour_only else "build"
    link = f"{context.request.site_url}{page}/#{encode_link(value, keep_local_parts=bool(is_whole))}"
    view = ShareView(
        description=description,
        link=link,
        length=format_count(len(link), "character"),
        is_long=len(link) > MAX_CHAT_LINK_LENGTH,
        has_qr_code=len(link.encode()) <= MAX_QR_LINK_LENGTH,
        is_whole=is_whole,
        alternatives=alternatives,
    )
    footer = render_template("share/buttons.html", link=link, can_share=context.browser.can_share)
    return DialogView(title, render_template("share/dialog.html", view=view), footer)


def render_record_dialog(context: ActionContext, state: ShareRecordDialog) -> DialogView:
    """Show the link to a character, an honour record or a pack."""
    document = get_shared_document(context, state.key)
    alternatives = [MenuItem("Save file", Action("share.save_file", {"key": state.key}), "download")]
    description = "A link is a snapshot. Send a new one to update the other copies."
    if isinstance(document, Pack):
        return _render_dialog(context, f"Share {document.name}", description, document, alternatives=alternatives)
    if document.npc:
        description = "This is an NPC. Whoever opens the link sees its whole sheet, so it is not for your players."
    markdown = format_sheet_markdown(context.evaluate_career(document), document.current_level)
    alternatives.append(MenuItem("Copy as Markdown", icon="content-copy", command="copy", text=markdown))
    is_whole = state.is_whole if strip_local_parts(document) != document else None
    title = f"Share {document.display_name}"
    return _render_dialog(context, title, description, document, is_whole=is_whole, alternatives=alternatives)


def render_class_dialog(context: ActionContext, state: ShareClassDialog) -> DialogView:
    """Show the link to one class."""
    from honk.sync.class_export import export_class  # sharing a character does not need the class rules

    if not (character_class := context.book.find_class(state.name)):
        raise InputError(f"There is no class called “{state.name}” among the rules in use.")
    description = "The link has the class, with the Skills, talents, equipment and house rules that it depends on."
    pack = export_class(character_class, context.book)
    return _render_dialog(context, f"Share {character_class.name}", description, pack)


def render_campaign_dialog(context: ActionContext, state: ShareCampaignDialog) -> DialogView:
    """Show the link to all the packs in use."""
    if not (packs := tuple(pack for pack in context.book.packs if not pack.example)):
        raise InputError("There are no house rules or homebrew to share yet.")
    names = join_words(f"“{pack.name}”" for pack in packs)
    description = f"The link has {names}. Send a new one after a change: it updates what the players have."
    return _render_dialog(context, "Share the campaign", description, Campaign(FORMAT_VERSION, packs))


def render_awards_dialog(context: ActionContext, state: ShareAwardsDialog) -> DialogView:
    """Show the one link that gives each player their own character's deeds, rolls and grants."""
    records = filter(None, map(context.store.get_record, state.keys))
    characters = (record.document for record in records if isinstance(record.document, Character))
    awards = build_awards(characters, state.adventure)
    if not awards.awards:
        subject = f" for “{state.adventure.strip()}”" if state.adventure.strip() else ""
        raise InputError(f"Nobody has an award{subject} or a grant to send.")
    names = join_words(award.name.strip() or "Unnamed" for award in awards.awards)
    description = (
        f"Post this link in the group's chat. Each player taps it, and gains only their own award: {names}. "
        "It is not secret: it holds everyone's awards, with their notes and reasons."
    )
    return _render_dialog(context, "Send the awards", description, awards)
