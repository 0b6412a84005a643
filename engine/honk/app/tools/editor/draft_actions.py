"""Opening, typing in and closing drafts. None of this writes to storage."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import quote

from honk.app.context import CHARACTER_PAGES, ActionContext
from honk.app.protocol import Effects
from honk.app.registry import PAGES, SHOP_SEARCH_PREFIX
from honk.app.results import ActionResult, Notice
from honk.app.state import DialogState, ToolState
from honk.app.tools.editor.form_values import (
    PENDING_SUFFIX,
    find_field_spec,
    format_values,
    get_field_kind,
    get_part_class,
    list_added_names,
    list_form_fields,
    list_names,
)
from honk.app.tools.editor.form_view import get_element_id
from honk.app.tools.editor.packs import compute_entry_digest, find_entry, find_open_pack_key, get_entry
from honk.app.tools.editor.sections import INITIAL_PART_VALUES, SECTIONS
from honk.app.tools.editor.state import Draft, EditorDrafts, EditorListing, PicksDialog
from honk.errors import InputError
from honk.formats.serialization import dump_json
from honk.model.ids import create_id
from honk.model.pack import CharacterClass, Magic
from honk.rulebook.book import get_magic_key
from honk.rules.classes import list_martial_classes
from honk.text import number_name
from honk.views.controls import Action, MenuItem

DEFAULT_PAGE = "designer"
MAX_COPIED_NAME_LENGTH = 190


def _is_editor_page(page: str) -> bool:
    return PAGES[page].tool == "editor"


def show_draft(context: ActionContext, draft: Draft, focus: str = "entry-heading") -> ActionResult:
    """Show `draft`, going to the editor if need be. Drafts that hold no edit and await no other are dropped."""
    state = context.get_state(EditorDrafts)
    others = [other for other in state.drafts if other.id != draft.id]
    parent_ids = {other.parent_id for other in (draft, *others)}
    drafts = (*(other for other in others if other.is_edited or other.id in parent_ids), draft)
    page = context.page if _is_editor_page(context.page) else DEFAULT_PAGE
    effects = Effects(focus=focus) if page == context.page else Effects(go=f"{page}/")
    state = replace(state, drafts=drafts, open_id=draft.id, open_page=page)
    return ActionResult(state, close_dialog=True, effects=effects)


def _create_draft(context: ActionContext, section: str, values: dict[str, str]) -> Draft:
    return Draft(create_id(context.rng, 6), SECTIONS[section].key, values)


def _get_initial_values(context: ActionContext, section: str) -> dict[str, str]:
    """A new spell is usually one more of the style that was last worked on."""
    pack = context.library.packs.get(find_open_pack_key(context))
    if section != "spells" or not pack:
        return {}
    styles = [entry.name for entry in pack.magic[-1:]]
    if pack.spells and (not styles or any(spell.style == styles[0] for spell in pack.spells)):
        return {"style": pack.spells[-1].style}
    return {"style": styles[0]} if styles else {}


def create_entry(
    context: ActionContext, state: EditorDrafts, section: str, name: str = "", rule: str = "", style: str = ""
) -> ActionResult:
    """Open a draft of a new entry. Closing it returns to the page, or the draft, that this was sent from."""
    if not context.campaign.is_run:
        raise InputError(f"Only the GM can add to the rules of {context.campaign.name}.")
    given = {"name": name.strip(), "rule": rule, "style": style}
    values = _get_initial_values(context, section) | {path: text for path, text in given.items() if text}
    draft = _create_draft(context, section, values)
    if parent := state.find_open_draft(context.page):
        draft = replace(draft, parent_id=parent.id, reopens_shop=isinstance(context.tab.dialog, PicksDialog))
    elif not _is_editor_page(context.page) and not PAGES[context.page].is_embedded:
        character_key = context.character_key if context.page in CHARACTER_PAGES else ""
        draft = replace(draft, return_page=context.page, character_key=character_key)
    return show_draft(context, draft, "entry-heading" if name else get_element_id("name"))


def copy_entry(context: ActionContext, section: str, key: str, keeps_name: bool = False) -> ActionResult:
    """Open a draft that starts from the entry in force at `key`. With `keeps_name`, it overrides that entry."""
    book = context.book
    if not (source := book.get_section(section).get(key)):
        raise InputError(f"That {SECTIONS[section].noun} is no longer there.")
    if isinstance(source, Magic) and not keeps_name:
        level = source.level + 1
        while get_magic_key(source.name, level) in book.magic:
            level += 1
        source = replace(source, level=level, title="")
    elif not keeps_name:
        if isinstance(source, CharacterClass) and source.name in list_martial_classes(book):
            source = replace(source, counts_as=source.counts_as or source.name)
        name = source.name if book.get_source(section, key) == "house" else f"My {source.name}"
        taken_names = (entry.name for entry in book.get_section(section).values())
        source = replace(source, name=number_name(name[:MAX_COPIED_NAME_LENGTH], taken_names))
    return show_draft(context, _create_draft(context, section, format_values(source)))


def edit_entry(context: ActionContext, state: EditorDrafts, pack_key: str, section: str, entry_id: str) -> ActionResult:
    """Open a stored entry, or the unsaved draft that it already has."""
    entry = get_entry(context, pack_key, section, entry_id)
    for draft in state.drafts:
        if draft.is_edited and (draft.pack_key, draft.section, draft.entry_id) == (pack_key, section, entry_id):
            return show_draft(context, draft)
    draft = _create_draft(context, section, format_values(entry))
    draft = replace(draft, pack_key=pack_key, entry_id=entry_id, base_digest=compute_entry_digest(entry))
    return show_draft(context, draft)


def resume_draft(context: ActionContext, state: EditorDrafts, draft_id: str) -> ActionResult:
    """Show an unsaved draft, or the one that was last discarded."""
    is_discarded = state.discarded and state.discarded.id == draft_id
    draft = state.find_draft(draft_id) or (state.discarded if is_discarded else None)
    return show_draft(context, draft) if draft else ActionResult()


def close_draft(context: ActionContext, state: EditorDrafts, draft_id: str, keeps_draft: bool = False) -> ActionResult:
    """Return to where the draft was opened from. With `keeps_draft`, one that was edited stays among the unsaved."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    closed = replace(draft, parent_id="", return_page="")
    drafts = tuple(other for other in state.drafts if other is not draft)
    drafts += (closed,) if keeps_draft and draft.is_edited else ()
    if state.open_id != draft_id:
        return ActionResult(replace(state, drafts=drafts))
    parent = state.find_draft(draft.parent_id)
    states: list[ToolState | DialogState] = [replace(state, drafts=drafts, open_id=parent.id if parent else "")]
    if draft.return_page:
        search = f"{SHOP_SEARCH_PREFIX}{quote(draft.values.get('name', ''))}" if draft.return_page == "build" else ""
        return ActionResult(states, effects=Effects(go=f"{draft.return_page}/{search}"))
    if parent and draft.reopens_shop:
        return ActionResult([*states, PicksDialog(parent.id)])
    if not parent:
        states.append(EditorListing(draft.section))
    return ActionResult(states, close_dialog=True, effects=Effects(focus="entry-heading" if parent else "editor-top"))


def discard_draft(context: ActionContext, state: EditorDrafts, draft_id: str) -> ActionResult:
    """Close a draft without saving it. Its notice can reopen it."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    close = Action("editor.close", {"draft_id": draft_id})
    if not draft.is_edited:
        return ActionResult(next_action=close)
    reopen = MenuItem("Reopen", Action("editor.resume", {"draft_id": draft_id}))
    notice = Notice("Discarded the unsaved changes.", button=reopen)
    return ActionResult(replace(state, discarded=draft), notice=notice, next_action=close)


def change_values(state: EditorDrafts, draft: Draft, values: Mapping[str, str]) -> EditorDrafts:
    """Return `state` with `values` typed into `draft`."""
    return state.replace_draft(replace(draft, values={**draft.values, **values}, is_edited=True))


def update_draft(context: ActionContext, state: EditorDrafts, draft_id: str, fields: Mapping[str, str]) -> ActionResult:
    """Keep what is typed in the form, mistakes included."""
    draft = state.find_draft(draft_id)
    return ActionResult(change_values(state, draft, fields) if draft else ())


def add_names(context: ActionContext, state: EditorDrafts, draft_id: str, fields: Mapping[str, str]) -> ActionResult:
    """Move each name that is being typed into its list."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    values = {**draft.values, **fields}
    for pending_path in [path for path, text in values.items() if path.endswith(PENDING_SUFFIX) and text]:
        path = pending_path.removesuffix(PENDING_SUFFIX)
        values |= {path: dump_json(list_names(values, path)), pending_path: ""}
    return ActionResult(change_values(state, draft, values))


def remove_name(context: ActionContext, state: EditorDrafts, draft_id: str, path: str, name: str) -> ActionResult:
    """Remove `name` from the list at `path`."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    names = [other for other in list_added_names(draft.values, path) if other != name]
    state = change_values(state, draft, {path: dump_json(names) if names else ""})
    return ActionResult(state, effects=Effects(focus=get_element_id(path)))


def add_part(context: ActionContext, state: EditorDrafts, draft_id: str, path: str, variant: str = "") -> ActionResult:
    """Add the optional part at `path`, or an item with the `type` `variant` to the list there."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    spec = find_field_spec(SECTIONS[draft.section].model_class, path)
    values, part_path = {path: "yes"}, path
    if get_field_kind(spec) == "parts":
        keys = draft.values.get(path, "").split()
        if len(keys) == spec.value.max_length:
            raise InputError(f"{spec.label} has {len(keys)} entries, which is the maximum.")
        last_key = int(draft.values.get(f"{path}.last") or max(map(int, keys), default=0))
        part_path = f"{path}.{last_key + 1}"
        values = {path: " ".join([*keys, str(last_key + 1)]), f"{path}.last": str(last_key + 1)}
        values |= {f"{part_path}.type": variant} if variant else {}
    for name, text in INITIAL_PART_VALUES.get(spec.name, {}).items():
        if not any(other.startswith(f"{part_path}.") for other in draft.values):
            values[f"{part_path}.{name}"] = text
    first_field = next(field for field in list_form_fields(get_part_class(spec), variant) if field.name != "type")
    focus = get_element_id(f"{part_path}.{first_field.name}" if first_field.is_required else part_path)
    return ActionResult(change_values(state, draft, values), effects=Effects(focus=focus))


def remove_part(context: ActionContext, state: EditorDrafts, draft_id: str, path: str, key: str = "") -> ActionResult:
    """Remove the optional part at `path`, or the item `key` of the list there. Its text is kept, to be put back."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    keys = draft.values.get(path, "").split()
    values = {path: " ".join(other for other in keys if key and other != key)}
    if key and f"{path}.last" not in draft.values:
        values[f"{path}.last"] = str(max(map(int, keys), default=0))
    restore = MenuItem("Put back", Action("editor.restore_part", {"draft_id": draft_id, "path": path, "key": key}))
    return ActionResult(change_values(state, draft, values), notice=Notice("Removed.", button=restore))


def restore_part(context: ActionContext, state: EditorDrafts, draft_id: str, path: str, key: str = "") -> ActionResult:
    """Put back what `remove_part` removed."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    value = " ".join(sorted({*draft.values.get(path, "").split(), key}, key=int)) if key else "yes"
    return ActionResult(change_values(state, draft, {path: value}))


def resolve_conflict(context: ActionContext, state: EditorDrafts, draft_id: str, keeps_draft: bool) -> ActionResult:
    """Base the draft on its entry as that is now stored. Without `keeps_draft`, it takes that entry's values too."""
    draft = state.find_draft(draft_id)
    stored = draft and find_entry(context.library.packs.get(draft.pack_key), draft.section, draft.entry_id)
    if not draft or not stored:
        return ActionResult()
    draft = replace(draft, base_digest=compute_entry_digest(stored))
    return ActionResult(
        state.replace_draft(draft if keeps_draft else replace(draft, values=format_values(stored), is_edited=False))
    )
