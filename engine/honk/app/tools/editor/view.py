"""The editor's page: an open draft, or else the tabs of the sections over a list or the overview."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.navigation import list_gm_sections
from honk.app.results import PageView
from honk.app.tools.editor.draft_view import get_draft_title, render_draft
from honk.app.tools.editor.list_view import render_list
from honk.app.tools.editor.overview import render_overview
from honk.app.tools.editor.sections import SECTIONS
from honk.app.tools.editor.state import OVERVIEW, EditorDrafts, EditorListing
from honk.views.render import render_template

DEFAULT_SECTIONS = {"designer": "classes", "house-rules": OVERVIEW}


class SectionTab(NamedTuple):
    """A section, with the number of entries in the user's packs."""

    key: str
    title: str
    entry_count: int
    is_current: bool


class UnsavedDraft(NamedTuple):
    """A draft that holds edits and is not on screen."""

    id: str
    title: str
    noun: str


class EditorView(NamedTuple):
    """The view model of `editor/page.html`."""

    tabs: list[SectionTab]
    unsaved_drafts: list[UnsavedDraft]
    content: Markup


def _render_sections(context: ActionContext, drafts: EditorDrafts) -> Markup:
    listing, packs = context.get_state(EditorListing), context.library.packs.values()
    current = listing.section or DEFAULT_SECTIONS[context.page]
    tabs = [SectionTab(OVERVIEW, "House rules", 0, current == OVERVIEW)]
    for key, section in SECTIONS.items():
        tabs.append(SectionTab(key, section.title, sum(len(getattr(pack, key)) for pack in packs), current == key))
    view = EditorView(
        tabs=tabs,
        unsaved_drafts=[
            UnsavedDraft(draft.id, get_draft_title(draft), SECTIONS[draft.section].noun)
            for draft in drafts.drafts
            if draft.is_edited
        ],
        content=render_overview(context) if current == OVERVIEW else render_list(context, SECTIONS[current], listing),
    )
    return render_template("editor/page.html", view=view)


def render_page(context: ActionContext) -> PageView:
    """Return the editor, which `designer/` and `house-rules/` open at different sections."""
    drafts = context.get_state(EditorDrafts)
    draft = drafts.find_open_draft(context.page)
    content = render_draft(context, draft) if draft else _render_sections(context, drafts)
    return PageView("Homebrew", content, sections=list_gm_sections(context))
