"""The Characters page. It searches and sorts summaries, and parses only the records that it shows."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from honk.app.backup_notes import list_unsaved_keys
from honk.app.bin import list_binned_keys
from honk.app.campaigns import DEFAULT_NAME
from honk.app.context import ActionContext
from honk.app.results import PageView
from honk.app.storage.store import DamagedRecord, get_key_prefix
from honk.app.tools.roster.state import RosterState
from honk.formats.records import RecordSummary
from honk.model.character import Character
from honk.model.kinds import CHARACTER, DOCUMENT_KINDS
from honk.rulebook.embedded_packs import embed_packs
from honk.text import format_count, get_sort_key, join_words, matches_query
from honk.views.controls import Action, MenuItem
from honk.views.emblems import Emblem, get_character_emblem, get_class_label
from honk.views.honour import describe_standing
from honk.views.render import render_template

MAX_LISTED_ROWS = 100


class SortOrder(NamedTuple):
    """An order of the cards. Ties are newest first."""

    label: str
    get_key: Callable[[RecordSummary, str], tuple[object, ...]]  # from a summary and its campaign's name


SORT_ORDERS = {
    "newest": SortOrder("Newest first", lambda _item, _campaign: ()),
    "name": SortOrder("By name", lambda item, _: (not item.name.strip(), get_sort_key(item.name))),
    "class": SortOrder("By class", lambda item, _: (not item.class_name, get_sort_key(item.class_name)[0])),
    "campaign": SortOrder("By campaign", lambda _, campaign: (not campaign, get_sort_key(campaign)[0])),
}


class CardView(NamedTuple):
    """One character. `verdict` is empty for a legal one, and `received` is 0 for one that was made here."""

    key: str
    name: str
    emblem: Emblem
    description: str
    details: str
    verdict: str
    received: int
    is_unsaved: bool
    has_rule_update: bool
    main_action: Action
    menu: list[MenuItem]


class RecordRow(NamedTuple):
    """A record in the bin, or a damaged one."""

    key: str
    name: str
    detail: str


class RosterView(NamedTuple):
    """The view model of `roster/page.html`. `unsaved` describes what is in no backup."""

    state: RosterState
    orders: list[tuple[str, str]]
    cards: list[CardView]
    character_count: int
    hidden_count: int
    has_records: bool
    unsaved: str
    auto_backup: str
    is_installed: bool
    binned: list[RecordRow]
    hidden_binned_count: int
    damaged: list[RecordRow]


def _list_card_menu(key: str, character: Character, *, can_move: bool) -> list[MenuItem]:
    def create_opener(label: str, icon: str, address: str) -> MenuItem:
        return MenuItem(label, Action("shell.open_character", {"key": key, "go": address}), icon)

    pages = [create_opener("Play", "dice-multiple", "play/"), create_opener("Honour", "scale-balance", "honour/")]
    items = [
        MenuItem("Share", Action("share.open", {"key": key}), "share-variant"),
        MenuItem("Save file", Action("share.save_file", {"key": key}), "download"),
        *[MenuItem("Move to a campaign", Action("campaign.open_move", {"key": key}), "account-group")] * can_move,
        MenuItem("Rules", Action("rule_update.open", {"key": key}), "book-open-variant"),
        MenuItem("Duplicate", Action("roster.duplicate", {"key": key}), "content-copy"),
        MenuItem("Versions", Action("roster.open_versions", {"key": key}), "history"),
        MenuItem("Delete", Action("roster.delete", {"key": key}), "delete-outline"),
    ]
    return items if character.is_honour_only else pages + items


def _get_campaign_label(context: ActionContext, summary: RecordSummary | None) -> str:
    if not (summary and (summary.campaign or summary.party)):
        return ""
    entry = context.campaigns.get_owner(summary)
    return "" if entry.is_default and entry.name == DEFAULT_NAME else entry.name


def _has_rule_update(context: ActionContext, key: str, character: Character) -> bool:
    book = context.find_offered_book(key)
    if not book or embed_packs(character, book).packs == character.packs:
        return False
    from honk.app.components.rule_update.offers import find_open_offer  # most characters have the rules in use

    return find_open_offer(context, key) is not None


def _build_card(context: ActionContext, key: str, unsaved_keys: Collection[str], *, can_move: bool) -> CardView | None:
    if not (character := context.store.find_document(key, Character)):
        return None
    record = context.get_record(key)
    career = context.evaluate_career(character)
    emblem, verdict = get_character_emblem(career), career.get_verdict()
    description = f"{get_class_label(career)}, level {character.current_level}"
    if character.is_honour_only and career.honour:
        description = f"Honour record · {describe_standing(career.honour.standing)}"
        emblem = emblem._replace(icon="scale-balance")
    return CardView(
        key=key,
        name=character.display_name,
        emblem=emblem,
        description=description,
        details=" · ".join(
            filter(None, (character.player.strip(), _get_campaign_label(context, context.store.get_summary(key))))
        ),
        verdict="" if verdict == "legal" else verdict,
        received=record.metadata.received,
        is_unsaved=key in unsaved_keys,
        has_rule_update=_has_rule_update(context, key, character),
        main_action=Action(
            "shell.open_character", {"key": key, "go": "honour/" if character.is_honour_only else "build/"}
        ),
        menu=_list_card_menu(key, character, can_move=can_move),
    )


def _get_noun(key: str, summary: RecordSummary | None) -> str:
    return "NPC" if summary and summary.is_npc else DOCUMENT_KINDS[get_key_prefix(key)].noun


def _describe_unsaved(context: ActionContext, unsaved_keys: Collection[str]) -> str:
    counts = Counter(_get_noun(key, context.store.get_summary(key)) for key in sorted(unsaved_keys))
    subject = join_words(format_count(count, noun) for noun, count in counts.items())
    return f"{subject} {'has' if len(unsaved_keys) == 1 else 'have'} changes that are in no backup." if counts else ""


def _list_damaged_rows(context: ActionContext) -> list[RecordRow]:
    store = context.store
    keys = (key for kind in DOCUMENT_KINDS.values() for key in store.list_keys(kind) if not store.get_summary(key))
    records = ((key, store.load_record(key)) for key in keys)
    return [
        RecordRow(key, f"A damaged {_get_noun(key, None)}", record.cause)
        for key, record in records
        if isinstance(record, DamagedRecord)
    ][:MAX_LISTED_ROWS]


def _build_binned_row(context: ActionContext, key: str) -> RecordRow:
    summary = context.store.get_summary(key)
    noun = _get_noun(key, summary)
    detail = summary.class_name if summary and summary.class_name and not summary.is_npc else noun[0].upper() + noun[1:]
    return RecordRow(key, (summary.name.strip() if summary else "") or "Unnamed", detail)


def render_roster(context: ActionContext) -> PageView:
    """Render the Characters page. NPCs are listed with the encounters instead."""
    state, store = context.get_state(RosterState), context.store
    summaries = reversed(store.list_summaries(CHARACTER).items())
    characters = [(key, summary) for key, summary in summaries if not (summary.is_binned or summary.is_npc)]
    matches = [
        (key, summary)
        for key, summary in characters
        if not state.query
        or matches_query(
            state.query, f"{summary.name} {summary.player} {summary.class_name} {_get_campaign_label(context, summary)}"
        )
    ]
    matches.sort(key=lambda item: SORT_ORDERS[state.order].get_key(item[1], _get_campaign_label(context, item[1])))
    unsaved_keys = list_unsaved_keys(context)
    can_move = context.campaigns.has_other_than_default() or any(summary.party for _, summary in characters)
    cards = [
        card
        for key, _ in matches[: state.card_limit]
        if (card := _build_card(context, key, unsaved_keys, can_move=can_move))
    ]
    binned_keys = list_binned_keys(context)
    view = RosterView(
        state=state,
        orders=[(name, order.label) for name, order in SORT_ORDERS.items()],
        cards=cards,
        character_count=len(characters),
        hidden_count=max(0, len(matches) - state.card_limit),
        has_records=any(map(store.list_keys, DOCUMENT_KINDS.values())),
        unsaved=_describe_unsaved(context, unsaved_keys),
        auto_backup=context.browser.auto_backup,
        is_installed=context.browser.is_installed,
        binned=[_build_binned_row(context, key) for key in reversed(binned_keys[-MAX_LISTED_ROWS:])],
        hidden_binned_count=max(0, len(binned_keys) - MAX_LISTED_ROWS),
        damaged=_list_damaged_rows(context),
    )
    menu = [MenuItem("Save a backup", icon="content-save-outline", command="back-up")] if view.has_records else []
    if context.browser.auto_backup in ("on", "paused"):
        menu.append(MenuItem("Stop automatic backups", icon="close", command="auto-backup-off"))
    return PageView("Your characters", render_template("roster/page.html", view=view), menu)
