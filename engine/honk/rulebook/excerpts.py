"""Excerpts: packs that were cut from a source pack, to share one class. An excerpt has its source's revision."""

from collections.abc import Iterable

from honk.model.ids import compute_digest
from honk.model.pack import Pack
from honk.text import normalize_name

EXCERPT_PREFIX = "class-"


def _get_id_prefix(source: Pack | None) -> str:
    return f"{EXCERPT_PREFIX}{compute_digest(source.id or normalize_name(source.name)) if source else ''}-"


def create_excerpt_id(source: Pack | None, class_id: str) -> str:
    """Return the id of the excerpt of `source` for one class. It is the same in every revision."""
    return _get_id_prefix(source) + compute_digest(class_id)


def is_excerpt(pack: Pack) -> bool:
    """Return whether `pack` was cut from another."""
    return pack.id.startswith(EXCERPT_PREFIX)


def find_source_pack(excerpt: Pack, packs: Iterable[Pack]) -> Pack | None:
    """Return the one of `packs` that `excerpt` was cut from, in any revision."""
    if not is_excerpt(excerpt):
        return None
    return next((pack for pack in packs if excerpt.id.startswith(_get_id_prefix(pack))), None)


def find_superseding_pack(excerpt: Pack, packs: Iterable[Pack]) -> Pack | None:
    """Return the source of `excerpt` if it is among `packs` in the same or a later revision."""
    source = find_source_pack(excerpt, packs)
    return source if source and source.revision >= excerpt.revision else None
