"""The plan of an import. It is derived from the records on each render, so Undo and other tabs cannot make it stale."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from honk.errors import InputError
from honk.formats.records import summarize_record
from honk.model.ids import derive_id, is_assigned_id
from honk.model.kinds import CAMPAIGN, CHARACTER, PACK, Document
from honk.model.merging import NO_SYNC_STATE, Outbox
from honk.model.pack import Pack
from honk.model.record import Record, RecordMetadata
from honk.rulebook.settings import may_be_same_pack
from honk.sync.awards import adopt_format_2_awards
from honk.sync.files import stamp_hand_edits
from honk.sync.imports.items import (
    AwardItem,
    BackupItem,
    Decisions,
    DocumentItem,
    Holder,
    ImportItem,
    ImportStep,
    Mode,
    Status,
)
from honk.sync.imports.matching import RecordIndex
from honk.sync.resolution import (
    Choices,
    Resolution,
    choose_merged_id,
    has_same_values,
    resolve_award,
    resolve_backup_record,
    resolve_document,
)
from honk.sync.restoring import replace_values
from honk.sync.stamping import stamp_record
from honk.sync.units import split_units
from honk.text import normalize_name, number_name

MAX_REMERGED_UNITS = 30_000  # bounds the time that many copies of one large document take


class ImportPlan(NamedTuple):
    """A step for each item that can be imported, and an error for each other.

    `pack_records` has the packs outside the bin as they would be afterwards, by key.
    """

    steps: list[ImportStep]
    errors: list[str]
    pack_records: dict[str, Record]


def _has_new_rolls(before: Document, after: Document) -> bool:
    before_log, after_log = (getattr(getattr(item, "play", item), "log", ()) for item in (before, after))
    return before_log != after_log


def _get_status(local: Record, incoming: Document | None, resolution: Resolution) -> Status:
    """`incoming` is None for an award, which is never called older: it has only a part of the character."""
    result = resolution.record
    if resolution.answers:
        return "conflict"
    is_unchanged = has_same_values(local.document, result.document) and has_same_values(local.metadata, result.metadata)
    if not is_unchanged or _has_new_rolls(local.document, result.document):
        return "newer"
    is_behind = incoming and not has_same_values(replace_values(local.document, incoming), local.document)
    return "older" if is_behind else "same"


class _Planner:
    """Plans items in order. Each is compared with what the earlier ones would leave."""

    def __init__(self, items: Sequence[ImportItem], holder: Holder, decisions: Decisions) -> None:
        self.items, self.holder, self.decisions = items, holder, decisions
        self.index = RecordIndex(holder.records)
        self.pending: dict[str, Record | BackupItem] = {}
        self._remerged_unit_count = 0
        self._top_priority = max((record.metadata.priority for record in self.list_pack_records().values()), default=0)
        self._backup_paths: dict[tuple[str, str], str] = {}  # by the kind and id of a record
        self._name_counts = Counter(normalize_name(name) for name, _ in set(map(_get_identity, items)))

    def get_record(self, key: str) -> Record | None:
        """Return the record at `key` as the steps so far would leave it."""
        pending = self.pending.get(key)
        if isinstance(pending, BackupItem):
            return pending.record
        return pending or self.holder.records.get_record(key)

    def _get_merged_record(self, key: str) -> Record | None:
        if isinstance(pending := self.pending.get(key), Record):
            self._remerged_unit_count += len(split_units(pending.document))
            if self._remerged_unit_count > MAX_REMERGED_UNITS:
                raise InputError(f"There are too many copies of “{pending.document.name}” to open at once.")
        record = self.get_record(key)
        return record and adopt_format_2_awards(record, self.holder.database_id)

    def list_pack_records(self) -> dict[str, Record]:
        """Return the readable packs outside the bin, as the steps so far would leave them."""
        records = {}
        for key in self.index.list_keys(PACK):
            try:
                if (record := self.get_record(key)) and not record.metadata.binned:
                    records[key] = record
            except InputError:
                continue  # a backup's damaged pack, which the Characters page will list
        return records

    def plan_item(self, index: int) -> ImportStep:
        """Return the step for the item at `index`, which later items are then compared with."""
        item = self.items[index]
        match item:
            case DocumentItem():
                step = self._plan_document(index, item)
            case AwardItem():
                step = self._plan_award(index, item)
            case BackupItem():
                step = self._plan_backup_entry(index, item)
        self.index.claimed_keys.add(step.key)
        if step.result:
            self.pending[step.key] = step.result
            self.index.add_summary(step.result.kind, step.key, summarize_record(step.result, ""))
        elif step.is_added and isinstance(item, BackupItem):
            self.pending[step.key] = item
            self.index.add_summary(item.entry.kind, step.key, item.entry.summary)
        return step

    def _get_mode(self, index: int, default: Mode = "merge") -> Mode:
        return self.decisions.modes.get(index, default)

    def _create_choices(self, step: ImportStep, document_id: str) -> Choices:
        sides = {key: side for (index, key), side in self.decisions.sides.items() if index == step.item_index}
        return Choices(self.holder.get_author(step.key, document_id), sides, is_overwrite=step.mode == "overwrite")

    def _allocate_priority(self) -> int:
        self._top_priority += 1
        return self._top_priority

    def _create_record(self, document: Document) -> Record:
        """A new pack overrides those that are stored. The holder plays in a new campaign."""
        outbox = document.sync.outbox
        record = Record(
            replace(document, sync=replace(document.sync, outbox=None)), RecordMetadata(received=self.holder.now)
        )
        if record.kind is PACK:
            return record.replace_metadata(priority=self._allocate_priority())
        if record.kind is CAMPAIGN:
            return record.replace_metadata(is_joined=True)
        return record.replace_metadata(is_gm_copy=self.holder.is_gm, outbox=outbox or Outbox())

    def _add_record(self, step: ImportStep, record: Record) -> ImportStep:
        document, key = record.document, self.holder.create_key(record.kind)
        if not document.id:  # derived, so that another copy of the same file can still be matched by name
            record = replace(record, document=replace(document, id=derive_id(self.holder.create_id())))
        elif self.index.list_keys_by_id(record.kind, document.id):
            name = number_name(
                document.name, (self.index.summaries[key].name for key in self.index.list_keys(record.kind))
            )
            document = replace(document, id=self.holder.create_id(), name=name, sync=NO_SYNC_STATE)
            record = stamp_record(None, replace(record, document=document), self.holder.get_author(key, document.id))
        return step._replace(key=key, result=record, answers=(), discarded=None)

    def _attach_resolution(self, step: ImportStep, incoming: Document | None, resolution: Resolution) -> ImportStep:
        assert step.local
        return step._replace(
            status="older" if step.mode == "overwrite" else _get_status(step.local, incoming, resolution),
            result=resolution.record,
            answers=tuple(resolution.answers),
            discarded=resolution.discarded,
        )

    def _merge_document(self, step: ImportStep, item: DocumentItem) -> ImportStep:
        assert step.local
        local, document = step.local, item.document
        choices = self._create_choices(step, choose_merged_id(local.document.id, document.id))
        outbox = document.sync.outbox if local.metadata.is_gm_copy or self.holder.is_gm else None
        step = self._attach_resolution(step, document, resolve_document(local, document, outbox or Outbox(), choices))
        assert step.result
        result = step.result.replace_metadata(binned=False)
        if result.document != local.document:
            result = result.replace_metadata(received=self.holder.now)
        return step._replace(result=None if result == local else result)

    def _plan_document(self, index: int, item: DocumentItem) -> ImportStep:
        document, incoming = item.document, Record(item.document)

        def is_equal(key: str) -> bool:
            record = self.get_record(key)
            return bool(record and has_same_values(record.document, document))

        key = self.index.find_match(incoming.kind, summarize_record(incoming, ""), is_equal)
        if not key and incoming.kind is CHARACTER:
            key = self._find_placeholder(document)
        local = self._get_merged_record(key)
        is_matched_by_name = bool(local and local.document.id != document.id)
        document = stamp_hand_edits(document, self.holder.now // 1000, local.document if local else None)
        is_ambiguous = is_matched_by_name and bool(document.id) and self._name_counts[normalize_name(document.name)] > 1
        mode = self._get_mode(index, "copy" if is_ambiguous else "merge")
        step = ImportStep(index, item, document.name, "new", mode, key, local, is_matched_by_name=is_matched_by_name)
        if local:
            step = self._merge_document(step, replace(item, document=document))
        elif isinstance(document, Pack):
            step, document = self._compare_site_pack(step, document)
        if step.mode == "skip":
            return step._replace(result=None)
        if step.is_added:
            return self._add_record(step, self._create_record(document))
        if not local and step.mode == "overwrite":
            return self._add_record(step, self._create_record(document))._replace(status="new", mode="merge")
        return step

    def _find_placeholder(self, document: Document) -> str:
        """Return the key of the honour record that was made here with the name of `document`, as by Add player."""
        for key in self.index.list_keys_by_name(CHARACTER, document.name) if document.name.strip() else ():
            summary = self.index.summaries[key]
            is_candidate = summary.is_honour_only and not summary.is_binned and key not in self.index.claimed_keys
            if is_candidate and (record := self.get_record(key)) and not record.metadata.received:
                return "" if CHARACTER.summarize(document).is_npc else key
        return ""

    def _compare_site_pack(self, step: ImportStep, pack: Pack) -> tuple[ImportStep, Pack]:
        """A pack that the site itself has is stored only if it differs, and then takes the place of the site's."""
        site_pack = next((other for other in self.holder.site_packs if may_be_same_pack(other, pack)), None)
        if not site_pack:
            return step, pack
        status: Status = "new"
        if has_same_values(site_pack, pack):
            status = "same"
        elif site_pack.id == pack.id and 0 < pack.revision < site_pack.revision:
            status = "older"
        revision = max(site_pack.revision, pack.revision, 1)
        return step._replace(status=status), replace(
            pack, id=choose_merged_id(site_pack.id, pack.id), revision=revision
        )

    def _match_award(self, item: AwardItem) -> tuple[str, Mode]:
        """Return the key of the award's character, or of one that it may be offered to, and the default mode."""
        award, summaries = item.award, self.index.summaries
        award_id = award.character.id
        if keys := [key for key in self.index.list_keys_by_id(CHARACTER, award_id) if not summaries[key].is_binned]:
            return keys[0], "merge"
        awarded_ids = {document_id for _, document_id in map(_get_identity, self.items)}
        is_from_placeholder = award.complete or not is_assigned_id(award_id)
        for key in self.index.list_keys_by_name(CHARACTER, award.name) if award.name.strip() else ():
            summary = summaries[key]
            if summary.is_binned or summary.is_npc or summary.id in awarded_ids or key in self.index.claimed_keys:
                continue
            if is_from_placeholder or not is_assigned_id(summary.id):
                are_both_from_format_1 = not (is_assigned_id(award_id) or is_assigned_id(summary.id))
                is_unique = self._name_counts[normalize_name(award.name)] == 1
                return key, "merge" if are_both_from_format_1 and is_unique else "skip"
        return "", "skip"

    def _plan_award(self, index: int, item: AwardItem) -> ImportStep:
        award = item.award
        key, default_mode = self._match_award(item)
        mode, local = self._get_mode(index, default_mode), self._get_merged_record(key)
        if mode == "copy" and award.complete:
            step = ImportStep(index, item, award.name, "unmatched", mode)
            return self._add_record(step, Record(award.character, RecordMetadata(received=self.holder.now)))
        if not local:
            return ImportStep(index, item, award.name, "unmatched", "skip")
        step = ImportStep(index, item, local.document.name, "same", "merge", key, local)
        resolution = resolve_award(local, award, self._create_choices(step, local.document.id))
        step = self._attach_resolution(step, None, resolution)
        step = step._replace(is_matched_by_name=award.character.id != local.document.id)
        if mode != "merge":
            return step._replace(mode="skip", key="", result=None)
        return step._replace(result=None) if step.result == local else step

    def _match_backup_entry(self, item: BackupItem) -> str:
        """Each entry of one backup has a record of its own, even if two are equal or have one id."""
        entry, index = item.entry, self.index
        if (same_key := index.summaries.get(entry.key)) and same_key.id == entry.summary.id:
            return entry.key
        keys = index.list_keys_by_id(entry.kind, entry.summary.id)
        if self._backup_paths.setdefault((entry.kind.name, entry.summary.id), item.path) == item.path:
            keys = [key for key in keys if key not in index.claimed_keys]
        if keys or entry.key:
            return keys[0] if keys else ""

        # A format 1 backup has neither keys nor ids.
        def rank_candidate(key: str) -> tuple[bool, bool]:
            local = self.get_record(key)
            is_equal = bool(local and has_same_values(local.document, item.record.document))
            return not is_equal, index.summaries[key].party != entry.summary.party

        candidates = (
            key for key in index.list_name_matches(entry.kind, entry.summary) if key not in index.claimed_keys
        )
        key = min(candidates, key=rank_candidate, default="")
        return key if key and (entry.summary.name.strip() or not rank_candidate(key)[0]) else ""

    def _plan_backup_entry(self, index: int, item: BackupItem) -> ImportStep:
        entry, key, records = item.entry, self._match_backup_entry(item), self.holder.records
        step = ImportStep(index, item, entry.summary.name, "new", self._get_mode(index), key)
        # A summary can outlive damage to its record's text.
        has_same_digest = key and self.index.summaries[key].digest == entry.summary.digest
        if has_same_digest and (key in self.pending or records.get_text(key) == entry.text):
            return step._replace(status="same", mode="merge")
        if not (local := self._get_merged_record(key)):
            is_key_free = entry.key and entry.key not in self.pending and not records.has_key(entry.key)
            return step._replace(key=entry.key if is_key_free else self.holder.create_key(entry.kind))
        incoming = item.record
        step = step._replace(local=local, is_matched_by_name=local.document.id != incoming.document.id)
        choices = self._create_choices(step, choose_merged_id(local.document.id, incoming.document.id))
        step = self._attach_resolution(step, incoming.document, resolve_backup_record(local, incoming, choices))
        if step.mode == "copy":
            return self._add_record(step, incoming)
        return step._replace(result=None) if step.mode == "skip" or step.result == local else step


def _get_identity(item: ImportItem) -> tuple[str, str]:
    """Return the name and the id of the document that `item` is about."""
    match item:
        case DocumentItem():
            return item.document.name, item.document.id
        case AwardItem():
            return item.award.name, item.award.character.id
        case BackupItem():
            return item.entry.summary.name, item.entry.summary.id


def plan_import(items: Sequence[ImportItem], holder: Holder, decisions: Decisions) -> ImportPlan:
    """Return what importing `items` into the records of `holder` would do, under the user's `decisions` so far."""
    planner = _Planner(items, holder, decisions)
    steps, errors = [], []
    for index, item in enumerate(items):
        try:
            steps.append(planner.plan_item(index))
        except InputError as error:
            errors.append(f"“{_get_identity(item)[0].strip() or 'Unnamed'}”: {error}")
    return ImportPlan(steps, errors, planner.list_pack_records())
