"""What every tool's page has around its own content."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from honk.app.conflicts import ConflictNote, list_conflict_notes
from honk.app.context import CHARACTER_PAGES, GM_PAGES, ActionContext
from honk.app.navigation import list_campaign_options
from honk.app.registry import PAGES, load_tool
from honk.app.results import DialogView, Notice, PageView
from honk.errors import InputError
from honk.rulebook.embedded_packs import embed_packs
from honk.views.render import render_template


class Frame(NamedTuple):
    """The parts of the frame that come from the tab. `is_undoable` means that this request made a step of undo."""

    dialog: DialogView | None = None
    notice: Notice = Notice("")
    is_undoable: bool = False
    can_undo: bool = False
    can_redo: bool = False
    printout: Markup = Markup()


class MissingCharacterView(NamedTuple):
    """The open character, after it was deleted or found to be damaged."""

    message: str
    can_restore: bool


class FrameView(NamedTuple):
    """The view model of `shell/frame.html`."""

    frame: Frame
    page: PageView
    page_id: str
    request_id: str
    storage_fault: str
    conflicts: Sequence[ConflictNote]
    update_banner: Markup
    campaign_options: list[tuple[str, str]]
    campaign: str


def _find_missing_character(context: ActionContext) -> MissingCharacterView | None:
    key, store = context.character_key, context.store
    if context.has_character or (context.selection.is_character_new and not store.has_key(key)):
        return None
    if record := store.get_record(key):
        return MissingCharacterView(f"{record.document.name or 'This character'} was moved to the bin.", True)
    if store.has_key(key):
        return MissingCharacterView("The character that was open cannot be read. It is listed under Characters.", False)
    if record := store.removed.get(key):
        return MissingCharacterView(f"{record.document.name or 'This character'} was deleted in another tab.", True)
    return MissingCharacterView("The character that was open is no longer in this browser.", False)


def _render_update_banner(context: ActionContext) -> Markup:
    if not context.has_character:
        return Markup()
    character = context.character
    book = context.find_offered_book(context.character_key)
    if not book or embed_packs(character, book).packs == character.packs:
        return Markup()
    from honk.app.components.rule_update.view import render_update_banner  # most characters have the rules in use

    return render_update_banner(context, context.character_key)


def _render_page(context: ActionContext) -> PageView:
    spec = PAGES[context.page]
    render = load_tool(spec.tool).pages[context.page]
    if context.page not in CHARACTER_PAGES or not (missing := _find_missing_character(context)):
        return render(context)
    with suppress(InputError):
        if not (page := render(context)).shows_character:
            return page
    return PageView(spec.title, render_template("shell/missing-character.html", view=missing))


def render_frame(context: ActionContext, frame: Frame) -> Markup:
    """Return the HTML of the context's page, in its frame."""
    page = _render_page(context)
    if page.is_embedded:
        return render_template("shell/embedded.html", content=page.content, notice=frame.notice)
    must_run = context.page in (*GM_PAGES, "honour") and not page.shows_character
    has_switch = must_run or context.page == "campaigns" or (context.page == "build" and not context.has_character)
    options = list_campaign_options(context, must_run=must_run) if has_switch else []
    view = FrameView(
        campaign_options=options,
        campaign=(context.run_campaign if must_run else context.active_campaign).reference if options else "",
        frame=frame,
        page=page,
        page_id=context.page,
        request_id=context.request.id,
        storage_fault=context.browser.storage_fault,
        conflicts=list(list_conflict_notes(context)),
        update_banner=_render_update_banner(context) if page.shows_character else Markup(),
    )
    return render_template("shell/frame.html", view=view)
