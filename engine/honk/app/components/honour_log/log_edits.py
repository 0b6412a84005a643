"""Edits to an honour log, for one record's page and for the group's table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from honk.app.context import ActionContext
from honk.app.form_parsing import create_form_error, parse_number, parse_torg_roll
from honk.errors import InputError
from honk.formats.validation import validate_entity
from honk.model.character import Character
from honk.model.honour import HONOUR_ENTRY_FIELDS, SIDES, HonourEntry, HonourRecord, Roll
from honk.rulebook.book import Rulebook
from honk.rules.dice import roll_torg_dice
from honk.rules.honour.checks import HonourCheck, find_tally_check, get_reroll_faces
from honk.rules.honour.chronicle import Chronicle, HonourStep, compute_chronicle, pin_entry_rules

NUMBER_FIELDS = {"bonus": ("Bonus", 1), "spirit": ("Spirit", 1), "adds": ("Adds", 0), "tally": ("Tally", 0)}
SEQUENCE_STEP = 10_000  # seconds; a round number is shorter in a link
_EMPTY_RECORD = HonourRecord()


class DueCheck(NamedTuple):
    """The check to roll next. `entry` is None for a tally roll that is not in the log yet."""

    check: HonourCheck
    entry: HonourEntry | None = None

    @property
    def entry_id(self) -> str:
        """The id of `entry`, or "" if there is none."""
        return self.entry.id if self.entry else ""


def get_honour_record(character: Character) -> HonourRecord:
    """Return the character's record, or an empty one."""
    return character.honour or _EMPTY_RECORD


def parse_entry_number(field: str, text: str) -> int | None:
    """Return the number typed for one of `NUMBER_FIELDS`."""
    return parse_number(text, *NUMBER_FIELDS[field])


def parse_entry(entry: HonourEntry, fields: Mapping[str, str], book: Rulebook) -> HonourEntry:
    """Return `entry` with those of its fields that are in the form `fields`."""
    changes: dict[str, Any] = {}
    for field in HONOUR_ENTRY_FIELDS[entry.type]:
        if field in fields:
            text = fields[field].strip()
            if field in NUMBER_FIELDS:
                changes[field] = parse_entry_number(field, text)
            elif field == "roll":
                changes[field] = parse_torg_roll(text, book.numbers["honour_die"])
            elif field == "side":
                changes[field] = text if text in SIDES else None
            elif field in ("adventure", "note"):
                changes[field] = text
    entry = replace(entry, **changes)
    if entry.type == "deed" and entry.bonus is None:
        raise create_form_error("Bonus", "is empty. Enter the bonus that the GM gave for the deed.")
    return validate_entity(entry)


def find_entry_index(record: HonourRecord, entry_id: str) -> int:
    """Return the index of the entry with `entry_id`."""
    for index, entry in enumerate(record.log):
        if entry.id == entry_id:
            return index
    raise InputError("That entry is no longer in the log.")


def replace_entry(record: HonourRecord, index: int, *entries: HonourEntry) -> HonourRecord:
    """Return `record` with `entries` in place of the one at `index`."""
    return replace(record, log=(*record.log[:index], *entries, *record.log[index + 1 :]))


def append_entry(
    context: ActionContext, record: HonourRecord, entry: HonourEntry, min_sequence: int = 1
) -> HonourRecord:
    """Return `record` with `entry` last, and with a sequence that keeps it last in a merge. Storing gives it an id."""
    rounded_time = context.now // 1000 // SEQUENCE_STEP * SEQUENCE_STEP
    sequence = max(rounded_time, min_sequence, record.log[-1].sequence + 1 if record.log else 1)
    return replace(record, log=(*record.log, replace(entry, id="", sequence=sequence)))


def resolve_legal_step(record: HonourRecord, index: int, book: Rulebook) -> HonourStep:
    """Return what comes of the entry at `index`. Raises `InputError` if it breaks a rule."""
    step = compute_chronicle(record, book).steps[index]
    if step.problem and step.problem.is_illegal:
        raise InputError(step.problem.message)
    return step


def find_due_check(chronicle: Chronicle, book: Rulebook) -> DueCheck | None:
    """Return the check to roll next, if there is one."""
    if not chronicle.is_waiting:
        check = find_tally_check(chronicle.standing, book)
        return DueCheck(check) if check else None
    due_steps = (DueCheck(step.check, step.entry) for step in chronicle.steps if step.result == "due" and step.check)
    return next(due_steps, None)


def roll_due_check(
    context: ActionContext, record: HonourRecord, entry_id: str, dice: str, book: Rulebook
) -> tuple[HonourRecord, HonourStep]:
    """Give the due check the typed `dice`, or for "" new ones. `entry_id` must be that of the check on screen."""
    due = find_due_check(compute_chronicle(record, book), book)
    if not due or due.entry_id != entry_id:
        raise InputError("That check is no longer due.")
    roll: Roll | None = parse_torg_roll(dice, book.numbers["honour_die"])
    roll = roll or roll_torg_dice(context.rng, get_reroll_faces(due.check, book), book)
    if not due.entry:
        record = append_entry(
            context, record, HonourEntry("tally", adventure=record.log[-1].adventure if record.log else "")
        )
    index = (
        next(index for index, entry in enumerate(record.log) if entry is due.entry)
        if due.entry
        else len(record.log) - 1
    )
    record = replace_entry(record, index, pin_entry_rules(replace(record.log[index], roll=roll), book))
    return record, resolve_legal_step(record, index, book)
