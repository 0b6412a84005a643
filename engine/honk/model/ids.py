"""Identifiers of documents and list entries."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from random import Random

ID_ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyz"
DERIVED_ID_PREFIX = "d-"


def create_id(rng: Random, length: int = 10) -> str:
    """Return a new random id."""
    return "".join(rng.choices(ID_ALPHABET, k=length))


def compute_digest(text: str) -> str:
    """Return a short, stable digest of `text`."""
    return blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


def derive_id(text: str) -> str:
    """Return an id for something that was written without one. Equal `text` always gives the same id."""
    return DERIVED_ID_PREFIX + compute_digest(text)


def is_assigned_id(identifier: str) -> bool:
    """Return whether `identifier` is random. Copies with a derived id, or none, may also be matched by name."""
    return bool(identifier) and not identifier.startswith(DERIVED_ID_PREFIX)


def derive_item_ids(descriptions: Iterable[str]) -> list[str]:
    """Return an id for each item of a list, from its description and the number of equal items before it."""
    occurrences: Counter[str] = Counter()
    item_ids = []
    for description in descriptions:
        occurrences[description] += 1
        item_ids.append(derive_id(f"{description}#{occurrences[description]}"))
    return item_ids
