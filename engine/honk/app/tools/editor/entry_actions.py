"""Saving and deleting entries."""

from collections.abc import Mapping
from dataclasses import replace

from honk.app.campaign_edits import prepare_campaign, write_campaign
from honk.app.context import ActionContext
from honk.app.protocol import Effects
from honk.app.results import ActionResult, Change, Notice, Writes
from honk.app.tools.editor.checking import DraftReport, check_draft, ends_override
from honk.app.tools.editor.form_view import get_element_id
from honk.app.tools.editor.packs import create_pack_writes, get_entry, get_pack, replace_entry, resolve_target_pack
from honk.app.tools.editor.sections import SECTIONS
from honk.app.tools.editor.state import DeleteDialog, Draft, EditorDrafts
from honk.app.tools.editor.usage import has_builtin_name, rename_in_characters, rename_in_packs
from honk.errors import InputError
from honk.formats.validation import validate_entity
from honk.model.character import Character
from honk.model.ids import create_id
from honk.model.pack import Pack
from honk.rulebook.embedded_packs import RULE_SECTIONS, embed_entries
from honk.rulebook.settings import get_entry_key, merge_settings
from honk.sync.dependencies import collect_dependencies
from honk.text import format_count, normalize_name
from honk.views.controls import Action, MenuItem
from honk.views.pack_changes import format_entry_name


def _refuse_draft(state: EditorDrafts, draft: Draft, report: DraftReport) -> ActionResult:
    state = state.replace_draft(replace(draft, shows_missing=True))
    if report.has_conflict:
        message = "Not saved: this entry has changed since you opened it. Choose which version to keep."
        return ActionResult(state, notice=Notice(message, is_error=True), effects=Effects(focus="entry-conflict"))
    format_problems = [problem for problem in report.problems if not problem.is_rule]
    first = (format_problems or report.problems)[0]
    force = MenuItem("Save anyway", Action("editor.save", {"draft_id": draft.id, "ignores_rules": True}))
    notice = Notice(f"Not saved. {first.message}", is_error=True, button=None if format_problems else force)
    return ActionResult(state, notice=notice, effects=Effects(focus=get_element_id(first.path)))


def _keep_class_hidden(context: ActionContext, old_name: str, new_name: str) -> Writes:
    entry, new_key = context.campaign, normalize_name(new_name)
    hidden_keys = entry.document.hidden_classes
    if normalize_name(old_name) not in hidden_keys or new_key in hidden_keys:
        return {}
    key, campaign = prepare_campaign(context, entry)
    return write_campaign(context, entry, key, replace(campaign, hidden_classes=(*hidden_keys, new_key)))


def _create_writes(context: ActionContext, section: str, pack_key: str, pack: Pack, report: DraftReport) -> Writes:
    entry, stored = report.entry, report.stored
    packs: Mapping[str, Pack] = {pack_key: replace_entry(pack, section, stored, entry)}
    characters: Mapping[str, Character] = {}
    if stored and stored.name != entry.name:
        is_builtin = has_builtin_name(context, section, stored)
        if not is_builtin:
            packs = rename_in_packs(context, pack_key, packs[pack_key], section, stored, entry.name)
        if not is_builtin or section == "classes":
            characters = rename_in_characters(context, pack, section, stored, entry.name)
    character_writes = {key: context.update_record(key, character) for key, character in characters.items()}
    campaign_writes = _keep_class_hidden(context, stored.name, entry.name) if stored and section == "classes" else {}
    return {**create_pack_writes(context, packs), **character_writes, **campaign_writes}


def save_draft(context: ActionContext, state: EditorDrafts, draft_id: str, ignores_rules: bool = False) -> ActionResult:
    """Store a draft in its pack. With `ignores_rules`, only a mistake in its format prevents that."""
    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    if draft.pack_key not in context.library.packs and (other := context.store.find_document(draft.pack_key, Pack)):
        raise InputError(
            f"This is an entry of “{other.name}”, in another campaign. Switch back to that one to save it."
        )
    report = check_draft(context, draft)
    if report.has_conflict or any(not (problem.is_rule and ignores_rules) for problem in report.problems):
        return _refuse_draft(state, draft, report)
    entry = replace(report.entry, id=draft.entry_id or create_id(context.rng))
    if report.stored and replace(entry, id=report.stored.id) == report.stored:
        entry = report.stored
    elif ends_override(context, draft.section, report):
        entry = replace(entry, id=create_id(context.rng))  # so that no copy elsewhere takes it for a rename
    pack_key, pack = resolve_target_pack(context, report.pack_key)
    writes = _create_writes(context, draft.section, pack_key, pack, report._replace(entry=entry))

    name = format_entry_name(entry)
    notice = f"Saved {name} in {'' if report.pack else 'a new pack, '}“{pack.name}”."
    if character_count := sum(key.startswith("character:") for key in writes):
        notice += f" Renamed it on {format_count(character_count, 'character')}."
    # The draft is closed by a later action, so that Undo does not roll back what is typed in other drafts afterwards.
    next_action = Action("editor.close", {"draft_id": draft_id})
    if draft.character_key and draft.section in RULE_SECTIONS:
        next_action = Action("editor.embed", {"draft_id": draft_id, "key": get_entry_key(draft.section, entry)})
    return ActionResult(
        change=Change(f"saving {name}", writes),
        notice=notice,
        selection=None if draft.entry_id else replace(context.selection, pack=pack_key),
        next_action=next_action,
    )


def embed_saved_entry(context: ActionContext, draft_id: str, key: str) -> ActionResult:
    """Give the entry at `key` to the character that the draft was opened for, so that it is in that one's shop.

    A class, talent or spell needs none of this: a character embeds it when it takes it.
    """
    close = Action("editor.close", {"draft_id": draft_id})
    draft = context.get_state(EditorDrafts).find_draft(draft_id)
    if not draft or not (character := context.store.find_document(draft.character_key, Character)):
        return ActionResult(next_action=close)
    settings = {(draft.section, key)}
    settings |= collect_dependencies(settings, merge_settings(context.book.packs))
    character = embed_entries(character, context.book, settings)
    try:
        validate_entity(character)
    except InputError:  # the character's own packs cannot take the entry, which is saved all the same
        return ActionResult(next_action=close)
    label = f"saving {draft.values['name'].strip()}"
    return ActionResult(change=context.change_character(character, label, key=draft.character_key), next_action=close)


def confirm_deletion(context: ActionContext, pack_key: str, section: str, entry_id: str) -> ActionResult:
    """List what uses an entry, before it is deleted."""
    get_entry(context, pack_key, SECTIONS[section].key, entry_id)
    return ActionResult(DeleteDialog(pack_key, section, entry_id))


def delete_entry(context: ActionContext, state: DeleteDialog) -> ActionResult:
    """Delete an entry. Its pack stays even if it is empty, so that characters are offered the withdrawal."""
    entry = get_entry(context, state.pack_key, state.section, state.entry_id)
    pack = replace_entry(get_pack(context, state.pack_key), state.section, entry, None)
    name = format_entry_name(entry)
    draft = context.get_state(EditorDrafts).find_open_draft(context.page)
    return ActionResult(
        change=Change(f"deleting {name}", create_pack_writes(context, {state.pack_key: pack})),
        notice=f"Deleted {name}.",
        close_dialog=True,
        next_action=Action("editor.close", {"draft_id": draft.id}) if draft else None,
    )
