"""The actions of the group's table."""

from collections.abc import Mapping

from honk.app.backup_status import create_backup_prompt
from honk.app.components.group_honour.awards import (
    apply_typed_spirit,
    create_adventure_name,
    iterate_typed_deeds,
    list_adventure_names,
)
from honk.app.components.group_honour.state import AdventureChoice, AwardDraft, get_field_name
from honk.app.components.honour_log import log_edits
from honk.app.components.honour_log.state import HonourPageState
from honk.app.context import ActionContext
from honk.app.form_parsing import create_form_error, parse_required_number
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change, Notice
from honk.app.roster import list_player_summaries
from honk.errors import InputError
from honk.model.character import Character
from honk.model.honour import HonourRecord
from honk.model.kinds import CHARACTER
from honk.model.limits import FORMAT_VERSION
from honk.model.record import Record
from honk.rulebook.embedded_packs import embed_packs
from honk.rules.honour.chronicle import compute_chronicle
from honk.text import join_words, normalize_name
from honk.views.honour import describe_step


def _update_draft(draft: AwardDraft, fields: Mapping[str, str]) -> AwardDraft:
    typed = {name: text for name, text in {**draft.fields, **fields}.items() if text and "@" in name}
    return AwardDraft(fields.get("adventure", draft.adventure), typed)


def set_draft(context: ActionContext, state: AwardDraft, fields: Mapping[str, str]) -> ActionResult:
    """Remember the table's fields."""
    return ActionResult(_update_draft(state, fields))


def choose_adventure(context: ActionContext, value: str = "") -> ActionResult:
    """Show the results of the adventure with the normalized name `value`."""
    return ActionResult(AdventureChoice(value))


def open_record(context: ActionContext, key: str) -> ActionResult:
    """Show the record of the player at `key`."""
    effects = Effects(clear_hash=True, focus="tool-bar") if context.page == "honour" else Effects(go="honour/")
    return ActionResult(HonourPageState(), selection=context.select_character(key, "sheet"), effects=effects)


def add_player(context: ActionContext, name: str = "", spirit: str = "") -> ActionResult:
    """Store an honour record on its own, in the campaign being run."""
    if not (name := name.strip()):
        raise create_form_error("Name", "is empty. Enter the name of the player's character.")
    if any(normalize_name(summary.name) == normalize_name(name) for summary in list_player_summaries(context).values()):
        raise create_form_error("Name", f"is “{name}”, which is already in the group.")
    honour = HonourRecord(parse_required_number(spirit, "Spirit", 1))
    character = embed_packs(
        Character(FORMAT_VERSION, name=name, honour=honour), context.get_library(context.run_campaign).book
    )
    record = Record(character)
    return ActionResult(
        change=Change(f"adding {name}", {context.create_key(CHARACTER): record}),
        notice=f"Added {name}.",
        effects=Effects(focus="player-name"),
    )


def _log_awards(
    context: ActionContext, key: str, draft: AwardDraft, adventure: str, sequence: int
) -> HonourRecord | None:
    """Return the record of the player at `key` with their awards logged and rolled, or None if they have none."""
    if not (deeds := list(iterate_typed_deeds(draft, key, adventure))):
        return None
    character = context.get_character(key)
    book = context.evaluate_career(character).book
    record = apply_typed_spirit(log_edits.get_honour_record(character), draft, key)
    if not compute_chronicle(record, book).standing.spirit:
        raise create_form_error("Spirit", "is empty. Enter a Spirit score.")
    for deed in deeds:
        record = log_edits.append_entry(context, record, deed, sequence)
        if log_edits.resolve_legal_step(record, -1, book).result == "due":
            dice = draft.get_text(key, f"{deed.side}-dice")
            record, _ = log_edits.roll_due_check(context, record, record.log[-1].id, dice, book)
    return record


def resolve_adventure(
    context: ActionContext, state: AwardDraft, keys: list[str], fields: Mapping[str, str]
) -> ActionResult:
    """Log and roll the awards of the players at `keys`: all of them or none, as one step of undo."""
    draft = _update_draft(state, fields)
    adventure = draft.adventure.strip() or create_adventure_name(list_adventure_names(context, keys))
    logs = (log_edits.get_honour_record(context.get_character(key)).log for key in keys)
    last_sequence = max((log[-1].sequence for log in logs if log), default=0)  # so that adventures sort across players
    writes, waiting_names, tally_names = {}, [], []
    for key in keys:
        character = context.get_character(key)
        try:
            record = _log_awards(context, key, draft, adventure, last_sequence + 1)
        except InputError as error:
            raise InputError(f"{character.display_name}: {error} Nothing was resolved.") from None
        if record:
            writes[key] = context.update_record(key, character.replace_honour(record)).replace_metadata(is_gm_copy=True)
            book = context.evaluate_career(character).book
            if (chronicle := compute_chronicle(record, book)).is_waiting:
                waiting_names.append(character.display_name)
            elif log_edits.find_due_check(chronicle, book):
                tally_names.append(character.display_name)
    if not writes:
        raise InputError("No award is typed. Enter a bonus for at least one player.")
    if waiting_names:
        notice = Notice(f"The awards are logged. Still waiting for an earlier check: {join_words(waiting_names)}.")
    else:
        tally_message = f" A tally roll is due for {join_words(tally_names)}." if tally_names else ""
        notice = create_backup_prompt(context, f"{adventure} is resolved.{tally_message}")
    kept_fields = {name: text for name, text in draft.fields.items() if name.partition("@")[2] not in keys}
    return ActionResult(
        state=[AwardDraft(fields=kept_fields), AdventureChoice(normalize_name(adventure))],
        change=Change("the end of the adventure", writes),
        notice=notice,
        effects=Effects(focus="group-honour" if waiting_names or tally_names else "results"),
    )


def roll_due(
    context: ActionContext, state: AwardDraft, key: str, entry_id: str, fields: Mapping[str, str]
) -> ActionResult:
    """Make the check that is due for the player at `key`, with their typed dice or with the page's."""
    draft, character = _update_draft(state, fields), context.get_character(key)
    book, dice = context.evaluate_career(character).book, draft.get_text(key, "due-dice")
    record, step = log_edits.roll_due_check(context, log_edits.get_honour_record(character), entry_id, dice, book)
    return ActionResult(
        state=_update_draft(draft, {get_field_name(key, "due-dice"): ""}),
        change=context.change_character(character.replace_honour(record), "the honour roll", key=key),
        notice=f"{character.display_name}: {describe_step(step, book)}",
    )


SPEC = ToolSpec(
    actions={
        "set_draft": set_draft,
        "choose_adventure": choose_adventure,
        "open_record": open_record,
        "add_player": add_player,
        "resolve": resolve_adventure,
        "roll_due": roll_due,
    }
)
