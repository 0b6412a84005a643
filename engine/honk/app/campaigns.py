"""The campaigns of a browser, and which one each record belongs to.

The *default* campaign has whatever names no other, so nobody has to set one up. It, and the campaign of each party that
an earlier release named, exist without a record until they are first changed.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from honk.app.storage.store import Store
from honk.formats.records import RecordSummary
from honk.model.campaign import Campaign
from honk.model.kinds import CAMPAIGN, CHARACTER, ENCOUNTER, PACK
from honk.model.limits import FORMAT_VERSION
from honk.model.pack import Pack
from honk.model.record import Record, RecordMetadata
from honk.text import get_sort_key, normalize_name

DEFAULT_NAME = "My table"
PARTY_PREFIX = "party:"
_UNSTORED_DEFAULT = Record(Campaign(FORMAT_VERSION, name=DEFAULT_NAME), RecordMetadata(is_default=True))


class CampaignEntry(NamedTuple):
    """A campaign in this browser.

    Attributes:
        reference: What a selection or a control calls it, which stays the same when it is first stored.
        key: Its storage key, or "" if it has no record yet.
    """

    reference: str
    key: str
    record: Record

    @property
    def document(self) -> Campaign:
        """The campaign."""
        assert isinstance(self.record.document, Campaign)
        return self.record.document

    @property
    def name(self) -> str:
        """The name, or a placeholder for an empty one."""
        return self.document.name.strip() or "Unnamed campaign"

    @property
    def is_default(self) -> bool:
        """Whether this campaign has the records that name no other."""
        return not self.reference

    @property
    def is_run(self) -> bool:
        """Whether the user is the GM, as opposed to a player."""
        return not self.record.metadata.is_joined


class CampaignIndex:
    """Answers from the records in `store` as they are now."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._entries = {"": CampaignEntry("", "", _UNSTORED_DEFAULT)}
        self._references: dict[str, str] = {}  # by a campaign's id
        for key, summary in sorted(store.list_summaries(CAMPAIGN).items(), key=lambda item: item[1].is_binned):
            if record := store.peek_record(key):
                reference = self._choose_reference(key, record.metadata)
                self._entries[reference] = CampaignEntry(reference, key, record)
                self._references.setdefault(summary.id, reference)

    def _choose_reference(self, key: str, metadata: RecordMetadata) -> str:
        if metadata.is_default and not metadata.binned and not self.default_entry.key:
            return ""
        reference = PARTY_PREFIX + normalize_name(metadata.party)
        return reference if metadata.party.strip() and reference not in self._entries else key

    @cached_property
    def _party_names(self) -> dict[str, str]:
        summaries = self._store.list_summaries(CHARACTER).values()
        names = sorted((summary.party.strip() for summary in summaries if not summary.is_binned), reverse=True)
        return {PARTY_PREFIX + normalize_name(name): name for name in names if name}

    @property
    def default_entry(self) -> CampaignEntry:
        """The default campaign."""
        return self._entries[""]

    def _get_party_entry(self, reference: str, name: str) -> CampaignEntry:
        if entry := self._entries.get(reference):
            return entry
        return CampaignEntry(reference, "", Record(Campaign(FORMAT_VERSION, name=name), RecordMetadata(party=name)))

    def find_entry(self, reference: str) -> CampaignEntry | None:
        """Return the campaign called `reference`, which may be in the bin."""
        if reference.startswith(PARTY_PREFIX) and reference not in self._entries and reference in self._party_names:
            return self._get_party_entry(reference, self._party_names[reference])
        return self._entries.get(reference)

    def get_reference(self, summary: RecordSummary) -> str:
        """Return the reference of the campaign of the character or encounter with `summary`."""
        if summary.campaign in self._references:
            return self._references[summary.campaign]
        return PARTY_PREFIX + normalize_name(summary.party) if summary.party.strip() else ""

    def get_owner(self, summary: RecordSummary) -> CampaignEntry:
        """Return the campaign of the character or encounter with `summary`."""
        return self._get_party_entry(self.get_reference(summary), summary.party.strip())

    def get_own_reference(self, key: str) -> str:
        """Return the reference of the campaign that is stored at `key`, or is about to be."""
        return next((entry.reference for entry in self._entries.values() if entry.key == key), key)

    def has_other_than_default(self) -> bool:
        """Return whether a campaign other than the default one is stored, outside the bin."""
        return any(not (entry.is_default or entry.record.metadata.binned) for entry in self._entries.values())

    def has_id(self, campaign_id: str) -> bool:
        """Return whether the campaign with `campaign_id` is in this browser."""
        return campaign_id in self._references

    def has_default_content(self) -> bool:
        """Return whether the default campaign is stored, or has anything in it."""
        if self.default_entry.key or self.list_pack_keys(self.default_entry):
            return True
        summaries = (item for kind in (CHARACTER, ENCOUNTER) for item in self._store.list_summaries(kind).values())
        return any(not summary.is_binned and not self.get_reference(summary) for summary in summaries)

    def list_entries(self) -> list[CampaignEntry]:
        """Return the campaigns outside the bin, by name. The default one comes first, unless it is empty."""
        parties = {reference: self._get_party_entry(reference, name) for reference, name in self._party_names.items()}
        entries = (parties | self._entries).values()
        others = [entry for entry in entries if not (entry.is_default or entry.record.metadata.binned)]
        others.sort(key=lambda entry: get_sort_key(entry.name))
        return [self.default_entry, *others] if not others or self.has_default_content() else others

    def get_active_entry(self, reference: str, *, must_run: bool = False) -> CampaignEntry:
        """Return the campaign called `reference`, or if that will not do, the first that does.

        With `must_run`, a campaign that the user only plays in will not do.
        """
        entry = self.find_entry(reference)
        if entry and not (entry.is_default or entry.record.metadata.binned) and (entry.is_run or not must_run):
            return entry
        default = self.default_entry
        if self.has_default_content():
            return default
        return next((other for other in self.list_entries() if other.is_run or not must_run), default)

    def _list_unlisted_pack_keys(self, summaries: dict[str, RecordSummary]) -> list[str]:
        """A pack that was made here stays in the default campaign even if the user also plays with it."""
        is_run_by_id: dict[str, bool] = {}
        for entry in self._entries.values():
            for pack in entry.document.packs:
                is_run_by_id[pack.id] = is_run_by_id.get(pack.id, False) or entry.is_run
        records = (
            (key, self._store.get_record(key)) for key, item in summaries.items() if not is_run_by_id.get(item.id)
        )
        priorities = {
            key: record.metadata.priority
            for key, record in records
            if record and not (record.metadata.received and record.document.id in is_run_by_id)
        }
        return sorted(priorities, key=priorities.__getitem__)

    def list_pack_keys(self, entry: CampaignEntry, *, is_withdrawn: bool = False) -> list[str]:
        """Return the keys of the packs of `entry` from the lowest priority up: those in force, or the others."""
        entry = entry if entry.key else self.default_entry  # a party had the packs of the whole browser
        summaries = self._store.list_summaries(PACK)
        listed = {pack.id: pack for pack in entry.document.packs}
        keys = [key for key, summary in summaries.items() if summary.id in listed]
        keys.sort(key=lambda key: (listed[summaries[key].id].priority, summaries[key].id))
        if entry.is_default:
            keys += self._list_unlisted_pack_keys(summaries)
        withdrawn_ids = {pack.id for pack in entry.document.packs if pack.is_withdrawn}
        return [key for key in keys if is_withdrawn == (summaries[key].is_binned or summaries[key].id in withdrawn_ids)]

    def get_packs(self, keys: Iterable[str]) -> dict[str, Pack]:
        """Return the readable packs at `keys`."""
        return {key: pack for key in keys if (pack := self._store.find_document(key, Pack, is_binned=None))}

    def list_entries_with_pack(self, pack_id: str) -> list[CampaignEntry]:
        """Return the stored campaigns that list the pack with `pack_id`, binned ones included."""
        return [entry for entry in self._entries.values() if any(pack.id == pack_id for pack in entry.document.packs)]
