"""The share dialogs: a link, its QR code, and other ways to hand it over."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.share.state import ShareAwardsDialog, ShareCampaignDialog, ShareClassDialog, ShareRecordDialog
from honk.errors import InputError
from honk.model.character import Character
from honk.model.kinds import Document, get_kind
from honk.model.limits import FORMAT_VERSION
from honk.model.messages import Awards, Invitation
from honk.model.pack import CharacterClass, Pack
from honk.rulebook.book import Rulebook
from honk.sync.awards import adopt_format_2_awards, build_awards
from honk.sync.dots import DotSet, mark_awarders
from honk.sync.links import LinkValue, encode_link
from honk.sync.units import strip_local_values
from honk.text import format_count, join_words
from honk.views.controls import Action, MenuItem
from honk.views.render import render_template
from honk.views.sheet_exports import format_sheet_markdown

MAX_CHAT_LINK_LENGTH = 2_000  # Discord's limit for a message
MAX_QR_LINK_LENGTH = 2_900  # the largest QR code holds 2,953 bytes
_TOO_LONG = f"This link is too long for a chat message of {MAX_CHAT_LINK_LENGTH:,} characters. Send the file."


class ShareView(NamedTuple):
    """The view model of `share/dialog.html`. `is_whole` is None where there is nothing to leave out."""

    description: str
    link: str
    length: str
    is_long: bool
    warnings: list[str]
    save_file: MenuItem
    has_qr_code: bool
    is_whole: bool | None
    alternatives: Sequence[MenuItem]


def get_shared_document(context: ActionContext, key: str) -> Document:
    """Return the document at `key`, as it leaves this browser. A new character can be shared before it is stored."""
    if not (record := context.store.get_record(key)):
        return context.get_character(key)
    if not record.kind.get_link_page:
        raise InputError(f"This {record.kind.noun} travels only in a backup.")
    document = record.document
    if not record.metadata.is_gm_copy:
        return document
    # The GM's other device must not take this copy for proof that the player has the awards.
    outbox = record.metadata.outbox
    marked = mark_awarders(DotSet.decode(document.sync.context), DotSet.decode(outbox.written))
    return replace(document, sync=replace(document.sync, context=marked.encode(), outbox=outbox))


def _get_link_page(value: LinkValue) -> str:
    if isinstance(value, Invitation | Awards):
        return "campaigns" if isinstance(value, Invitation) else "characters"
    get_link_page = get_kind(type(value)).get_link_page
    assert get_link_page
    return get_link_page(value)


def _render_dialog(
    context: ActionContext,
    title: str,
    description: str,
    value: LinkValue,
    *,
    is_whole: bool | None = None,
    alternatives: Sequence[MenuItem] = (),
    save_action: Action | None = None,
    warning: str = "",
) -> DialogView:
    """`save_action` saves the document's own file. Without one, a long link is saved as a text file."""
    page = _get_link_page(value)
    link = f"{context.request.site_url}{page}/#{encode_link(value, keep_local_parts=bool(is_whole))}"
    is_long = len(link) > MAX_CHAT_LINK_LENGTH
    save_file = MenuItem(
        "Save file", save_action or Action("share.save_link", {"title": title, "link": link}), "download"
    )
    view = ShareView(
        description=description,
        link=link,
        length=format_count(len(link), "character"),
        is_long=is_long,
        warnings=list(filter(None, [warning, _TOO_LONG if is_long else ""])),
        save_file=save_file._replace(css_class="primary"),
        has_qr_code=len(link.encode()) <= MAX_QR_LINK_LENGTH,
        is_whole=is_whole,
        alternatives=[save_file, *alternatives] if save_action and not is_long else alternatives,
    )
    footer = render_template("share/buttons.html", view=view, can_share=context.browser.can_share)
    return DialogView(title, render_template("share/dialog.html", view=view), footer)


def _describe_broken_class(classes: Iterable[CharacterClass], book: Rulebook) -> str:
    from honk.rules.pack_checks import find_missing_entry  # sharing a character does not need the class rules

    for character_class in classes:
        if problem := find_missing_entry(character_class, book):
            return f"The class {character_class.name} cannot be played as it is. {problem.cause}"
    return ""


def render_record_dialog(context: ActionContext, state: ShareRecordDialog) -> DialogView:
    """Show the link to a stored document."""
    document = get_shared_document(context, state.key)
    alternatives, warning = [], ""
    if isinstance(document, Character):
        markdown = format_sheet_markdown(context.evaluate_career(document), document.current_level)
        alternatives.append(MenuItem("Copy as Markdown", icon="content-copy", command="copy", text=markdown))
        if document.npc:
            warning = "This is an NPC. Whoever opens the link sees its whole sheet, so it is not for your players."
    elif isinstance(document, Pack):
        warning = _describe_broken_class(document.classes, context.book)
    return _render_dialog(
        context,
        f"Share {document.name.strip() or 'Unnamed'}",
        "A link is a snapshot. Send a new one to update the other copies.",
        document,
        is_whole=state.is_whole if strip_local_values(document) != document else None,
        alternatives=alternatives,
        save_action=Action("share.save_file", {"key": state.key}),
        warning=warning,
    )


def render_class_dialog(context: ActionContext, state: ShareClassDialog) -> DialogView:
    """Show the link to one class."""
    from honk.sync.class_export import export_class  # sharing a character does not need the class rules

    if not (character_class := context.book.find_class(state.name)):
        raise InputError(f"There is no class called “{state.name}” among the rules in use.")
    description = "The link has the class, with the Skills, talents, equipment and house rules that it depends on."
    pack = export_class(character_class, context.book)
    return _render_dialog(
        context,
        f"Share {character_class.name}",
        description,
        pack,
        warning=_describe_broken_class([character_class], context.book),
    )


def render_campaign_dialog(context: ActionContext, state: ShareCampaignDialog) -> DialogView:
    """Show the invitation to the campaign being run."""
    entry = context.run_campaign
    book = context.get_library(entry).book
    packs = tuple(pack for pack in book.packs if not pack.example)
    description = (
        "It has the pitch, the house rules and the classes. Send a new one after a change, to update the players."
    )
    warning = _describe_broken_class((item for pack in packs for item in pack.classes), book)
    invitation = Invitation(FORMAT_VERSION, packs, entry.document)
    return _render_dialog(context, f"Invitation to {entry.name}", description, invitation, warning=warning)


def render_awards_dialog(context: ActionContext, state: ShareAwardsDialog) -> DialogView:
    """Show the one link that gives each player whatever the GM has changed on their character."""
    records = filter(None, map(context.store.get_record, state.keys))
    awards = build_awards(
        (adopt_format_2_awards(record, context.request.replica) for record in records), state.adventure
    )
    if not awards.awards:
        raise InputError("Nobody has an award, a grant, loot or damage that their own copy lacks.")
    names = join_words(award.name.strip() or "Unnamed" for award in awards.awards)
    description = (
        f"Post this link in the group's chat. Each player taps it, and gains only their own award: {names}. "
        "It has every award, grant, item and wound that their last link lacked, with your notes and reasons."
    )
    return _render_dialog(context, "Send the awards", description, awards)
