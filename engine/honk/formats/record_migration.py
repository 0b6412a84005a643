"""The migration of a stored record from format 1, which had no ids and other metadata."""

from collections.abc import Iterator
from dataclasses import replace

from honk.formats.rulebook import load_example_pack, load_published_book
from honk.model.character import Character
from honk.model.entry_ids import assign_entry_ids
from honk.model.ids import derive_id
from honk.model.record import Record
from honk.rulebook.overlay import overlay_packs
from honk.rules.career import evaluate_character
from honk.rules.review import ReviewKind, get_review_key
from honk.text import normalize_name

FORMAT_1_DECLINED = "format-1"


def _list_review_sentences(character: Character) -> Iterator[tuple[str, str]]:
    """Yield each sentence that release 1.0.0 could have stored as an approval, with the key that replaces it."""
    book = overlay_packs(load_published_book(), (load_example_pack(), *character.packs))
    for entry in evaluate_character(character, book).ledger.entries:
        pick = entry.pick
        reason_kind: ReviewKind = "grant" if pick.is_from_gm else "reason"
        yield (
            f"{entry.title} at level {entry.level}: {pick.why or 'no reason given'}",
            get_review_key(reason_kind, entry),
        )
        yield f"{entry.title}, taken as {'minor' if pick.minor else 'significant'}", get_review_key("limitation", entry)
        yield f"{pick.name.strip()} {pick.level}, entered at {pick.cost or 0}", get_review_key("price", entry)
    for pack in character.packs:
        yield f"Carries “{pack.name}”, which is not among your packs in that form", get_review_key("pack", pack)


def _migrate_approvals(character: Character, sentences: tuple[str, ...]) -> tuple[str, ...]:
    approved = set(map(normalize_name, sentences))
    keys = (key for sentence, key in _list_review_sentences(character) if normalize_name(sentence) in approved)
    return tuple(dict.fromkeys(keys))


def migrate_record(record: Record, storage_key: str) -> Record:
    """Return a format 1 record, whose document is already migrated, with ids and with current metadata.

    The document's id is derived from `storage_key`, if one is given, so that every tab agrees on it.
    """
    document, metadata = record.document, record.metadata
    if storage_key and not document.id:
        document = replace(document, id=derive_id(storage_key))
    if isinstance(document, Character):
        document = assign_entry_ids(document)
        if metadata.approved:
            metadata = replace(metadata, approved=_migrate_approvals(document, metadata.approved))
    if metadata.declined:
        metadata = replace(metadata, declined=FORMAT_1_DECLINED)
    return Record(document, metadata)
