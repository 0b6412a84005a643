"""Finding the stored record that an incoming document is a copy of."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from honk.formats.records import RecordSummary
from honk.model.ids import is_assigned_id
from honk.model.kinds import DOCUMENT_KINDS, DocumentKind
from honk.sync.imports.items import RecordSource
from honk.text import normalize_name

MAX_CANDIDATES = 20


class RecordIndex:
    """The keys of the stored records, and of those that an import is about to add, by id and by name."""

    def __init__(self, records: RecordSource) -> None:
        self.summaries: dict[str, RecordSummary] = {}
        self.claimed_keys: set[str] = set()  # matched or added by an earlier item of this import
        self._keys_by_kind: dict[DocumentKind, set[str]] = defaultdict(set)
        self._keys_by_id: dict[tuple[DocumentKind, str], list[str]] = defaultdict(list)
        self._keys_by_name: dict[tuple[DocumentKind, str], list[str]] = defaultdict(list)
        for kind in DOCUMENT_KINDS.values():
            for key, summary in records.list_summaries(kind).items():
                self.add_summary(kind, key, summary)

    def add_summary(self, kind: DocumentKind, key: str, summary: RecordSummary) -> None:
        """Index the record at `key`, which may already be indexed under an earlier id or name."""
        self.summaries[key] = summary
        self._keys_by_kind[kind].add(key)
        self._keys_by_id[kind, summary.id].append(key)
        self._keys_by_name[kind, normalize_name(summary.name)].append(key)

    def list_keys(self, kind: DocumentKind) -> list[str]:
        """Return the keys of the records of `kind`, oldest first."""
        return sorted(self._keys_by_kind[kind])

    def _order_candidates(self, keys: Sequence[str]) -> list[str]:
        """Records outside the bin come first, and of those the newest."""
        return sorted(sorted(set(keys[-MAX_CANDIDATES:]), reverse=True), key=lambda key: self.summaries[key].is_binned)

    def list_keys_by_id(self, kind: DocumentKind, document_id: str) -> list[str]:
        """Return the keys of the records with `document_id`, best match first."""
        return self._order_candidates(self._keys_by_id.get((kind, document_id), ())) if document_id else []

    def list_keys_by_name(self, kind: DocumentKind, name: str) -> list[str]:
        """Return the keys of the latest records called `name`, best match first."""
        return self._order_candidates(self._keys_by_name.get((kind, normalize_name(name)), ()))

    def list_name_matches(self, kind: DocumentKind, incoming: RecordSummary) -> list[str]:
        """Return the records that `incoming` may be a copy of, because one of the two has no random id."""

        def is_candidate(local: RecordSummary) -> bool:
            is_same_kind = (local.is_npc, local.is_honour_only) == (incoming.is_npc, incoming.is_honour_only)
            return is_same_kind and not (is_assigned_id(local.id) and is_assigned_id(incoming.id))

        return [key for key in self.list_keys_by_name(kind, incoming.name) if is_candidate(self.summaries[key])]

    def find_match(self, kind: DocumentKind, incoming: RecordSummary, is_equal: Callable[[str], bool]) -> str:
        """Return the key of the record with the id of `incoming`, or else of one with its name, or else "".

        One whose content `is_equal` is preferred. An unnamed document matches only such a one.
        """
        if keys := self.list_keys_by_id(kind, incoming.id):
            return keys[0]
        name_matches = [key for key in self.list_name_matches(kind, incoming) if not self.summaries[key].is_binned]
        if equal_key := next(filter(is_equal, name_matches), ""):
            return equal_key
        return next((key for key in name_matches if key not in self.claimed_keys and incoming.name.strip()), "")
