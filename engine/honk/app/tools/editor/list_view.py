"""One section's entries: the user's own, and those to start from. Only the rows on screen are built."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.tools.editor.packs import find_open_pack_key, get_unique_entry_id
from honk.app.tools.editor.previews import summarize_entry
from honk.app.tools.editor.sections import Section
from honk.app.tools.editor.state import PAGE_SIZE, EditorListing
from honk.model.pack import CharacterClass, Magic, Pack, PackEntry, Skill
from honk.rulebook.book import Rulebook
from honk.rulebook.settings import get_entry_key
from honk.rules.pack_checks import find_missing_entry
from honk.text import matches_query
from honk.views.controls import Action, MenuItem
from honk.views.emblems import Emblem, get_class_emblem, resolve_icon
from honk.views.formatting import SOURCE_LABELS
from honk.views.pack_changes import format_entry_name
from honk.views.render import render_template


class EntryRow(NamedTuple):
    """An entry in a list. Tapping it sends `action`, whose accessible name is `action_label`."""

    id: str
    title: str
    emblem: Emblem | None
    summary: str
    remark: str
    action: Action
    action_label: str
    buttons: list[MenuItem]
    menu: list[MenuItem]


class ListView(NamedTuple):
    """The view model of `editor/list.html`. `create` is what an empty search offers."""

    section: Section
    query: str
    shows_search: bool
    pack_options: list[tuple[str, str]]
    pack_key: str
    own_rows: list[EntryRow]
    has_more_own: bool
    source_rows: list[EntryRow]
    has_more_sources: bool
    create: MenuItem | None


def _get_emblem(entry: PackEntry, book: Rulebook) -> Emblem | None:
    if isinstance(entry, CharacterClass):
        return get_class_emblem(entry, book)
    return Emblem(resolve_icon(entry.icon, book)) if isinstance(entry, Skill) else None


def _describe_standing(context: ActionContext, section: str, key: str, pack_key: str, pack: Pack) -> str:
    """Return which pack an entry is in, if the user has several, and whether it overrides or is overridden."""
    origin = context.book.origins.get((section, key))
    parts = [pack.name if len(context.library.packs) > 1 else ""]
    if pack_key in context.library.errors:
        parts.append("not in force")
    elif origin and origin.pack is not pack and origin.pack != pack and section != "concepts":
        parts.append(f"overridden by “{origin.pack.name}”")
    elif key in context.site.base.get_section(section):
        parts.append("overrides the built-in one")
    return " · ".join(filter(None, parts))


def _create_own_row(context: ActionContext, section: str, pack_key: str, entry: PackEntry) -> EntryRow:
    pack = context.library.packs[pack_key]
    entry_id = get_unique_entry_id(pack, section, entry)
    book, key, title = context.book, get_entry_key(section, entry), format_entry_name(entry)
    deletion = Action("editor.confirm_deletion", {"pack_key": pack_key, "section": section, "entry_id": entry_id})
    buttons, menu = [], [MenuItem("Delete", deletion, "delete-outline")]
    is_in_force = book.get_section(section).get(key) == entry or (section == "equipment" and key in book.catalog.items)
    if is_in_force:
        label = "Add the next level" if isinstance(entry, Magic) else "Duplicate"
        menu.insert(0, MenuItem(label, Action("editor.copy", {"section": section, "key": key}), "content-copy"))
    if isinstance(entry, CharacterClass) and is_in_force:
        buttons.append(MenuItem("Use in the builder", Action("build.start_with_class", {"name": entry.name})))
        buttons.append(MenuItem("Share", Action("share.open_class", {"name": entry.name})))
    elif isinstance(entry, Magic):
        buttons.append(MenuItem("Add a spell", Action("editor.create", {"section": "spells", "style": entry.name})))
    problem = None if pack_key in context.library.errors else find_missing_entry(entry, book)
    return EntryRow(
        id=f"row-{pack_key}-{entry_id}",
        title=title,
        emblem=_get_emblem(entry, book),
        summary=summarize_entry(entry, book),
        remark=problem.cause if problem else _describe_standing(context, section, key, pack_key, pack),
        action=Action("editor.edit", {"pack_key": pack_key, "section": section, "entry_id": entry_id}),
        action_label=f"Edit {title}",
        buttons=buttons,
        menu=menu,
    )


def _create_source_row(context: ActionContext, section: str, key: str, entry: PackEntry) -> EntryRow:
    book, title = context.book, format_entry_name(entry)
    source = book.get_source(section, key)
    return EntryRow(
        id=f"source-{key}",
        title=title,
        emblem=_get_emblem(entry, book),
        summary=summarize_entry(entry, book),
        remark={"author": "The author's", "house": "This site's"}.get(source) or SOURCE_LABELS[source],
        action=Action("editor.copy", {"section": section, "key": key}),
        action_label=f"Start from {title}",
        buttons=[],
        menu=[
            MenuItem(
                f"Override {title}",
                Action("editor.copy", {"section": section, "key": key, "keeps_name": True}),
                "pencil-outline",
            )
        ],
    )


def _iterate_own_entries(context: ActionContext, section: str) -> Iterator[tuple[str, PackEntry]]:
    """Yield the pack key and entry of the user's entries: the open pack's first, and the newest first."""
    packs, open_key = context.library.packs, find_open_pack_key(context)
    for pack_key in sorted(packs, key=lambda key: key == open_key)[::-1]:
        for entry in reversed(getattr(packs[pack_key], section)):
            yield pack_key, entry


def _iterate_source_entries(context: ActionContext, section: str) -> Iterator[tuple[str, PackEntry]]:
    in_force = context.book.get_section(section)
    return ((key, entry) for key, entry in context.site.book.get_section(section).items() if in_force.get(key) == entry)


def _take_page[T](items: Iterable[T], limit: int) -> tuple[list[T], bool]:
    """Return the first `limit` of `items`, and whether there are more."""
    page = list(islice(items, limit + 1))
    return page[:limit], len(page) > limit


def render_list(context: ActionContext, section: Section, state: EditorListing) -> Markup:
    """Return the entries of `section` that match the search."""
    query, packs = state.query.strip(), context.library.packs

    def is_match(entry: PackEntry) -> bool:
        return not query or matches_query(query, f"{entry.name} {getattr(entry, 'style', '')}")

    own_entries = (item for item in _iterate_own_entries(context, section.key) if is_match(item[-1]))
    sources = (item for item in _iterate_source_entries(context, section.key) if is_match(item[-1]))
    own_page, has_more_own = _take_page(own_entries, state.own_limit)
    source_page, has_more_sources = _take_page(sources, state.source_limit)
    create = Action("editor.create", {"section": section.key, "name": query[:200]})
    pack_key = find_open_pack_key(context)
    pack_options = [(key, pack.name) for key, pack in reversed(packs.items())]
    pack_options = pack_options if pack_key else [("", "A new pack"), *pack_options]
    view = ListView(
        section=section,
        query=state.query,
        shows_search=bool(state.query) or len(own_page) + len(source_page) >= PAGE_SIZE,
        pack_options=pack_options if len(pack_options) > 1 else [],
        pack_key=pack_key,
        own_rows=[_create_own_row(context, section.key, *item) for item in own_page],
        has_more_own=has_more_own,
        source_rows=[_create_source_row(context, section.key, *item) for item in source_page],
        has_more_sources=has_more_sources,
        create=MenuItem(f"Create “{query[:200]}”…", create) if query and not own_page and not source_page else None,
    )
    return render_template("editor/list.html", view=view)
