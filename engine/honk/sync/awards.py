"""Awards: whatever a GM has changed on a character that no copy from its player has seen.

A record's `Outbox` names those changes. They stay in every award link until a copy from the player has them, so the
next link makes good one that was missed.
"""

from collections.abc import Iterable
from dataclasses import replace

from honk.model.character import Character
from honk.model.ids import is_assigned_id
from honk.model.limits import FORMAT_VERSION
from honk.model.merging import Merge, Outbox, Scope
from honk.model.messages import Award, Awards
from honk.model.record import Record
from honk.rulebook.embedded_packs import list_named_entries
from honk.rulebook.settings import filter_pack_settings
from honk.sync.dots import DotSet, mark_awarders
from honk.sync.merge import Copy, load_copy, store_copy
from honk.sync.origins import get_vector_name, has_origin_fields
from honk.sync.units import assemble_units, get_unit_spec, get_unit_specs, split_units
from honk.sync.writes import Write, Writes, combine_entry_writes


def _is_awarded(path: str) -> bool:
    return Scope.AWARDED in get_unit_spec(Character, path).scope


def _list_text_paths(path: str) -> list[str]:
    """Return the paths of the text fields of the entry at `path`, or none if the unit is not an entry."""
    spec = get_unit_spec(Character, path)
    field_specs = get_unit_specs(spec.value_type).values() if spec.merge is Merge.MAP else ()
    return [field.path for field in field_specs if field.merge is Merge.TEXT]


def _omit_players_text(path: str, write: Write, written: DotSet) -> Write:
    """Return the GM's `write` to an entry without the notes that someone else wrote in it."""
    gm_replicas = {replica.rstrip("+") for replica in written.intervals}

    def is_by_gm(text_path: str) -> bool:
        stamp = write.stamps.get(text_path)
        return write.dot.writer == "" or (stamp.dot.writer if stamp else write.creator) in gm_replicas - {""}

    if not (omitted_paths := [text_path for text_path in _list_text_paths(path) if not is_by_gm(text_path)]):
        return write
    fields = {name: value for name, value in split_units(write.value).items() if name not in omitted_paths}
    stamps = {name: stamp for name, stamp in write.stamps.items() if name not in omitted_paths}
    return write._replace(value=assemble_units(write.value, fields), stamps=stamps)


def _restore_omitted_text(path: str, write: Write, local: Copy) -> Write:
    if not write.dot.writer or path not in local.writes or not (text_paths := _list_text_paths(path)):
        return write
    local_write = combine_entry_writes(local.writes[path])
    fields, local_fields, stamps = split_units(write.value), split_units(local_write.value), dict(write.stamps)
    for text_path in text_paths:
        if text_path not in fields and text_path not in stamps and text_path in local_fields:
            fields[text_path] = local_fields[text_path]
            stamps |= {text_path: local_write.stamps[text_path]} if text_path in local_write.stamps else {}
    return write._replace(value=assemble_units(write.value, fields), stamps=stamps)


def restore_omitted_texts(copy: Copy, other: Copy) -> Copy:
    """Return `copy` with the notes that an award link left out of its entries, where `other` has them."""
    writes: dict[str, Writes] = {
        path: items
        if items == other.writes.get(path)
        else [_restore_omitted_text(path, write, other) for write in items]
        for path, items in copy.writes.items()
    }
    return copy._replace(writes=writes)


def _is_all_by_gm(record: Record, copy: Copy, written: DotSet) -> bool:
    """Return whether `record` is an honour record with entries, and with no text by its player."""
    character = copy.entity
    if not character.is_honour_only or not character.honour.log:
        return False
    if is_assigned_id(character.id) and not record.metadata.received:
        return True
    text_paths = (path for path in copy.writes if get_unit_spec(Character, path).merge in (Merge.MAP, Merge.TEXT))
    writes = [(path, write) for path in text_paths for write in copy.writes[path]]
    return all(write.dot in written and _omit_players_text(path, write, written) == write for path, write in writes)


def _build_award(record: Record) -> Award | None:
    character = record.document
    assert isinstance(character, Character)
    copy, outbox = load_copy(character), record.metadata.outbox
    written, removed = DotSet.decode(outbox.written), DotSet.decode(outbox.removed)
    if _is_all_by_gm(record, copy, written):
        return Award(character, character.name, complete=True)
    if not (written or removed):
        return None
    writes: dict[str, Writes] = {
        path: [_omit_players_text(path, write, written) for write in writes]
        for path, writes in copy.filter_writes(lambda _, write: write.dot in written).writes.items()
    }
    live_dots = copy.collect_live_dots()
    context = (written | (removed - live_dots)) - DotSet({"": (live_dots & written).intervals.get("", ())})
    delta: Character = store_copy(
        Copy(Character(FORMAT_VERSION, character.id), writes, mark_awarders(context, written))
    )
    named = list_named_entries(delta, None)
    vector_names = {get_vector_name(path) for path in writes if any(map(has_origin_fields, writes[path]))}
    delta = replace(
        delta,
        packs=filter_pack_settings(character.packs, lambda _, setting: setting in named),
        versions={name: vector for name, vector in character.versions.items() if name in vector_names},
    )
    return Award(delta, character.name)


def build_awards(records: Iterable[Record], adventure: str = "") -> Awards:
    """Return the award of each of the characters in `records` that has any. `adventure` is the link's title."""
    return Awards(FORMAT_VERSION, adventure, tuple(filter(None, map(_build_award, records))))


def load_award(award: Award, local: Copy) -> Copy:
    """Return the units that `award` speaks for, to be joined with the `local` copy."""
    delta = load_copy(award.character)
    if award.complete and local.entity.id == award.character.id:
        return delta
    return restore_omitted_texts(delta.filter_writes(lambda path, _: _is_awarded(path)), local)


def _subtract_outbox(outbox: Outbox, dots: DotSet) -> tuple[DotSet, DotSet]:
    return DotSet.decode(outbox.written) - dots, DotSet.decode(outbox.removed) - dots


def _list_delivered_dots(copy: Copy, outbox: Outbox, merged_live_dots: DotSet) -> DotSet:
    """Return the dots whose write or removal has reached the holder of `copy`, and is not still in its `outbox`."""
    live_dots = copy.collect_live_dots()
    up_to_date = (copy.context | live_dots) - (live_dots - merged_live_dots)
    return up_to_date - DotSet.decode(outbox.written) - DotSet.decode(outbox.removed)


def merge_outboxes(local: Copy, local_outbox: Outbox, incoming: Copy, incoming_outbox: Outbox, merged: Copy) -> Outbox:
    """Return what is still to be sent after `incoming` was received. Only a GM's copy brings an outbox."""
    live_dots = merged.collect_live_dots()
    local_part = _subtract_outbox(local_outbox, _list_delivered_dots(incoming, incoming_outbox, live_dots))
    incoming_part = _subtract_outbox(incoming_outbox, _list_delivered_dots(local, local_outbox, live_dots))
    written, removed = local_part[0] | incoming_part[0], local_part[1] | incoming_part[1]
    return Outbox(written.encode(), (removed - written).encode())


def adopt_format_2_awards(record: Record, database_id: str) -> Record:
    """Return `record` with the entries that the browser `database_id` wrote in format 2 in its outbox.

    That is needed once, before the character's first write in format 3.
    """
    character = record.document
    if not isinstance(character, Character) or not character.versions or character.sync.context:
        return record
    dots = DotSet.from_dots(
        writes[0].dot
        for path, writes in load_copy(character).writes.items()
        if _is_awarded(path) and get_unit_spec(Character, path).merge is Merge.MAP
        if list(character.versions.get(path.rpartition("/")[2], ())) == [database_id]
    )
    return record.replace_metadata(outbox=Outbox(dots.encode()))
