"""Merging an incoming copy into a stored record, with an answer to each conflict."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from honk.formats.validation import validate_entity
from honk.model.character import Character
from honk.model.ids import is_assigned_id
from honk.model.kinds import Document
from honk.model.merging import Outbox
from honk.model.messages import Award
from honk.model.record import MAX_OWN_REPLICAS, Record, RecordMetadata
from honk.sync.awards import load_award, merge_outboxes, restore_omitted_texts
from honk.sync.conflicts import Conflict, Side, apply_answers, list_conflicts
from honk.sync.merge import Copy, join_copies, load_copy, store_copy
from honk.sync.origins import CopyPair, ask_instead_of_joining, is_gift_path, order_origin_writes
from honk.sync.repair import repair_document
from honk.sync.restoring import replace_values, restore_version
from honk.sync.stamping import Author, Rewrites, stamp_entity
from honk.sync.tombstones import revive_entries
from honk.sync.units import split_changed_units

_OPPOSITE_SIDES: dict[Side, Side] = {"local": "incoming", "incoming": "local"}


class Answer(NamedTuple):
    """A conflict in an object of `model_class`, and the `side` that counts."""

    model_class: type
    conflict: Conflict
    side: Side


class Resolution(NamedTuple):
    """The merged `record`, the `answers` that it rests on, and a record with what those discarded, if anything."""

    record: Record
    answers: list[Answer]
    discarded: Record | None = None


class Choices(NamedTuple):
    """How to decide a merge.

    Attributes:
        author: The holder, who makes an edit by overruling the merge.
        sides: The user's answers, by the key of each conflict.
        prefers_incoming: The default where neither value has a time. None leaves it to the documents.
        is_overwrite: Whether the holder goes back to the incoming copy, as to a version.
        is_from_gm: Whether a player receives a GM's copy, whose values without a time are not the default.
    """

    author: Author
    sides: Mapping[str, Side] = {}
    prefers_incoming: bool | None = None
    is_overwrite: bool = False
    is_from_gm: bool = False


def has_same_values(first: Any, second: Any) -> bool:
    """Return whether two copies have the same units, whatever their metadata."""
    return not any(split_changed_units(first, second))


def choose_merged_id(local_id: str, incoming_id: str) -> str:
    """Return the id after a merge. A copy that was matched by name takes the sender's, so later links match it."""
    return local_id if is_assigned_id(local_id) and not is_assigned_id(incoming_id) else incoming_id or local_id


def _answer_conflicts(pair: CopyPair, merged: Copy, choices: Choices) -> list[Answer]:
    answers = []
    for conflict in (*pair.conflicts, *list_conflicts(pair.local, pair.incoming, merged)):
        if conflict.is_unordered:
            prefers_incoming = choices.prefers_incoming and (not choices.is_from_gm or is_gift_path(conflict.path))
            conflict = conflict._replace(default="incoming" if prefers_incoming else "local")
        side = choices.sides.get(conflict.key, conflict.default)
        answers.append(Answer(type(merged.entity), conflict, side if side in conflict.options else conflict.default))
    return answers


def _build_discarded[T](entity: T, answers: list[Answer]) -> T:
    opposites = ((conflict, _OPPOSITE_SIDES[side]) for _, conflict, side in answers if side in _OPPOSITE_SIDES)
    return apply_answers(entity, opposites)


def _list_rewrites(answers: list[Answer]) -> dict[str, list[str]]:
    """An origin value that an answer keeps gets a dot, so that it is not asked about again."""
    rewrites: dict[str, list[str]] = {}
    for _, conflict, side in answers:
        if conflict.field_path and conflict.is_unordered:
            rewrites.setdefault(conflict.path, []).append(conflict.field_path)
        elif side == "local" and None in conflict.options.values():
            rewrites.setdefault(conflict.path, [])
    return rewrites


def _resolve_document(record: Record, pair: CopyPair, merged: Copy, incoming: Document, choices: Choices) -> Resolution:
    """An answer that agrees with the merge keeps its dot. Any other is an edit, so that it reaches the other copies."""
    answers = [] if choices.is_overwrite else _answer_conflicts(pair, merged, choices)
    merged, revived_paths = revive_entries(pair.local, merged, record.metadata.tombstones)
    document = store_copy(merged)
    answered = apply_answers(document, ((answer.conflict, answer.side) for answer in answers))
    if choices.is_overwrite:
        answered = restore_version(Record(document, record.metadata), incoming)
    answered = repair_document(answered, (record.document, incoming))
    rewrites: Rewrites = {path: [] for path in revived_paths} | _list_rewrites(answers)
    if answered != document or rewrites:
        document, edit = stamp_entity(document, answered, choices.author, rewrites, record.metadata.tombstones)
        record = Record(record.document, edit.update_metadata(record.metadata))
    discarded = record.document if choices.is_overwrite else _build_discarded(document, answers)
    return Resolution(
        Record(validate_entity(document), record.metadata),
        answers,
        None if has_same_values(discarded, document) else Record(discarded),
    )


def _raise_revision(result: Resolution, *sources: Document) -> Resolution:
    """A pack that differs from a copy must have a higher revision, by which characters are offered it."""
    document: Any = result.record.document
    if not hasattr(document, "revision"):
        return result
    packs: list[Any] = list(sources)
    revision = max(document.revision, *(pack.revision + (not has_same_values(pack, document)) for pack in packs))
    return result._replace(record=replace(result.record, document=replace(document, revision=min(revision, 2**53))))


def resolve_document(record: Record, incoming: Document, incoming_outbox: Outbox, choices: Choices) -> Resolution:
    """Return `record` merged with the `incoming` copy of its document, which was sent with `incoming_outbox`.

    Raises `InputError` if the two copies together are past a limit.
    """
    local, metadata = record.document, record.metadata
    if choices.prefers_incoming is None:
        is_at_lower_level = getattr(incoming, "current_level", 0) < getattr(local, "current_level", 0)
        choices = choices._replace(prefers_incoming=not is_at_lower_level)
    is_edited = not metadata.received or metadata.saved > metadata.received
    local_copy, incoming_copy = load_copy(local), load_copy(incoming)
    if isinstance(local, Character):
        local_copy, incoming_copy = (
            restore_omitted_texts(local_copy, incoming_copy),
            restore_omitted_texts(incoming_copy, local_copy),
        )
        choices = choices._replace(is_from_gm=incoming.sync.outbox is not None and not metadata.is_gm_copy)
    pair = order_origin_writes(local_copy, incoming_copy, is_local_edited=is_edited, is_delta=False)
    merged = join_copies(pair.local, pair.incoming)
    outbox = merge_outboxes(pair.local, metadata.outbox, pair.incoming, incoming_outbox, merged)
    merged = merged._replace(entity=replace(merged.entity, id=choose_merged_id(local.id, incoming.id)))
    result = _resolve_document(record.replace_metadata(outbox=outbox), pair, merged, incoming, choices)
    if has_same_values(local, result.record.document) and not incoming.sync.context:
        return result
    return _raise_revision(result, local, incoming)


def resolve_award(record: Record, award: Award, choices: Choices) -> Resolution:
    """Return the character in `record` with `award`."""
    local = load_copy(record.document)
    pair = order_origin_writes(local, load_award(award, local), is_local_edited=True, is_delta=True)
    merged = join_copies(pair.local, pair.incoming, is_delta=True)
    return _resolve_document(
        record, pair, merged, award.character, choices._replace(prefers_incoming=True, is_from_gm=True)
    )


def _resolve_metadata(local: RecordMetadata, incoming: RecordMetadata, choices: Choices) -> tuple[Any, list[Answer]]:
    pair = CopyPair(load_copy(local), load_copy(incoming))
    # Notes without dots cannot be ordered, and an older backup's must not be appended to the current ones.
    writes = pair.incoming.writes
    pair = ask_instead_of_joining(pair, lambda path: not writes[path][0].dot.writer)
    merged = join_copies(pair.local, pair.incoming)
    metadata = store_copy(merged)
    answers = [] if choices.is_overwrite else _answer_conflicts(pair, merged, choices)
    answered = apply_answers(metadata, ((answer.conflict, answer.side) for answer in answers))
    answered = replace_values(metadata, incoming) if choices.is_overwrite else answered
    return stamp_entity(metadata, answered, choices.author)[0] if answered != metadata else metadata, answers


def resolve_backup_record(record: Record, incoming: Record, choices: Choices) -> Resolution:
    """Return `record` merged with its copy in a backup, the holder's own metadata included."""
    choices = choices._replace(prefers_incoming=incoming.metadata.saved > record.metadata.saved)
    # Whether the holder had edited the record is not known of both copies, so nothing is replaced without asking.
    unreceived = record.replace_metadata(received=0)
    result = resolve_document(unreceived, incoming.document, incoming.metadata.outbox, choices)
    metadata, answers = _resolve_metadata(result.record.metadata, incoming.metadata, choices)
    replicas = tuple(dict.fromkeys((*incoming.metadata.replicas, *metadata.replicas)))[-MAX_OWN_REPLICAS:]
    metadata = replace(
        metadata,
        replicas=replicas,
        received=record.metadata.received,
        binned=record.metadata.binned and incoming.metadata.binned,
    )
    return Resolution(Record(result.record.document, metadata), result.answers + answers, result.discarded)
