"""A document's writes, shortened for a link.

The writes of each family of units, such as `gear/`, become one text in the order of the document, so that no key is
repeated. In it, a replica is its index in the context, and numbers and times are differences.
"""

import re
from dataclasses import replace
from string import ascii_letters
from typing import Any

from honk.errors import InputError
from honk.model.merging import SyncState
from honk.sync.units import get_unit_spec, split_units

PLAIN_FAMILY = ""  # the key for units that are in no family
_SIMPLE_WRITE = re.compile(r"([^\s:]+):([0-9]+)(?:@([1-9][0-9]*))?")
_TOKEN = re.compile(r"([a-zA-Z]?)(-?[0-9]{1,16})(?:@(-?[0-9]{1,16}))?")


class _Cursor:
    """The last replica, number and time in one family's text."""

    def __init__(self, replicas: list[str], time: int) -> None:
        self._replicas, self._replica, self.time = replicas[: len(ascii_letters)], "", time
        self._numbers: dict[str, int] = {}

    def encode_write(self, text: str) -> str:
        """Return the token for a unit's `text`, or "" if that is more than one dot and its time."""
        if not (match := _SIMPLE_WRITE.fullmatch(text)) or match[1] not in self._replicas:
            return ""
        replica, number = match[1], int(match[2])
        token = "" if replica == self._replica else ascii_letters[self._replicas.index(replica)]
        token += str(number - self._numbers.get(replica, 0))
        self._replica, self._numbers[replica] = replica, number
        if match[3]:
            token, self.time = f"{token}@{int(match[3]) - self.time}", int(match[3])
        return token

    def decode_write(self, token: str) -> str:
        """Return the text that `encode_write` gave `token` for."""
        if not (match := _TOKEN.fullmatch(token)):
            raise ValueError(f"The token {token[:40]!r} is malformed.")
        if match[1]:
            self._replica = self._replicas[ascii_letters.index(match[1])]
        number = self._numbers[self._replica] = self._numbers.get(self._replica, 0) + int(match[2])
        if match[3] is None:
            return f"{self._replica}:{number}"
        self.time += int(match[3])
        return f"{self._replica}:{number}@{self.time}"


def _list_families(document: Any) -> dict[str, list[str]]:
    """Return the paths of the units of `document` by family. Those in none are sorted, so fields can be added."""
    families: dict[str, list[str]] = {PLAIN_FAMILY: []}
    for path in split_units(document):
        family = get_unit_spec(type(document), path).path
        families.setdefault(family if family.endswith("/") else PLAIN_FAMILY, []).append(path)
    families[PLAIN_FAMILY].sort()
    return dict(sorted(families.items()))


def compact_writes[T](document: T) -> T:
    """Return `document` with its writes in the short form. Only `expand_writes` can read the result."""
    entity: Any = document
    texts, replicas, time = dict(entity.sync.writes), sorted(entity.sync.context), 0
    families = {}
    for family, paths in _list_families(entity).items():
        cursor = _Cursor(replicas, time)
        tokens = [cursor.encode_write(texts.get(path, "")) for path in paths]
        for path, token in zip(paths, tokens, strict=True):
            if token:
                del texts[path]
        if any(tokens):
            families[family], time = ",".join(tokens), cursor.time
    compacted: T = replace(entity, sync=replace(entity.sync, writes=families | dict(sorted(texts.items()))))
    return compacted


def expand_writes[T](document: T) -> T:
    """Return the document that `compact_writes` gave `document` for. Raises `InputError` if it is malformed."""
    entity: Any = document
    sync: SyncState = entity.sync
    texts, time = dict(sync.writes), 0
    try:
        for family, paths in _list_families(entity).items() if texts else ():
            if (tokens := texts.pop(family, None)) is not None:
                cursor = _Cursor(sorted(sync.context), time)
                pairs = zip(paths, tokens.split(","), strict=True)
                texts |= {path: cursor.decode_write(token) for path, token in pairs if token}
                time = cursor.time
    except ValueError, IndexError:
        raise InputError("Its record of edits is damaged.") from None
    expanded: T = replace(entity, sync=replace(sync, writes=texts))
    return expanded
