"""Share links: a document, a campaign or awards, compressed into a URL's fragment."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from honk.errors import InputError
from honk.formats.columns import pack_columns, unpack_columns
from honk.formats.convert import unstructure_entity
from honk.formats.documents import read_document
from honk.formats.link_payloads import PayloadSizeError, decode_payload, encode_payload
from honk.formats.serialization import dump_json
from honk.formats.syntax import decode_text, parse_json
from honk.formats.validation import validate_entity
from honk.model.character import Character
from honk.model.entry_ids import assign_entry_ids
from honk.model.kinds import DOCUMENT_KINDS, Document
from honk.model.limits import MAX_FILE_BYTES
from honk.model.merging import Scope
from honk.model.messages import Awards, Invitation
from honk.sync.compaction import compact_writes, expand_writes
from honk.sync.dots import SCOPE_SUFFIXES
from honk.sync.origins import prune_vectors
from honk.sync.units import find_unit_spec, strip_local_values

type LinkValue = Document | Invitation | Awards

LINK_TYPES: dict[str, type[LinkValue]] = {
    **{kind.name: kind.model for kind in DOCUMENT_KINDS.values() if kind.get_link_page},
    "campaign": Invitation,
    "awards": Awards,
}
MAX_LINKS = 100
MAX_TEXT_LENGTH = 2 * MAX_FILE_BYTES
MAX_ESCAPE_DEPTH = 3  # a link inside a redirect inside another
_LINK_START = re.compile(rf"(?:^|#|&#35;)({'|'.join(LINK_TYPES)})(?:=3D|=|&#61;)", re.IGNORECASE | re.ASCII)


def strip_local_parts[T: Document](document: T) -> T:
    """Return `document` without what would make its link too long, such as the roll log and the portrait.

    The dots of those parts are left out too, so the copy that receives the link keeps its own.
    """
    sync = document.sync
    context = {
        replica: text for replica, text in sync.context.items() if not replica.endswith(SCOPE_SUFFIXES[Scope.LOCAL])
    }
    writes = {
        path: text
        for path, text in sync.writes.items()
        if (spec := find_unit_spec(type(document), path)) and Scope.LOCAL not in spec.scope
    }
    stripped: Any = strip_local_values(document)
    result: T = replace(stripped, sync=replace(sync, context=context, writes=writes))
    return result


def _map_documents(value: Any, convert: Callable[[Any], Any]) -> Any:
    """Return a link's `value` with `convert` applied to each document in it."""
    if isinstance(value, Invitation):
        return replace(
            value, packs=tuple(map(convert, value.packs)), campaign=value.campaign and convert(value.campaign)
        )
    if isinstance(value, Awards):
        return replace(
            value, awards=tuple(replace(award, character=convert(award.character)) for award in value.awards)
        )
    return convert(value)


def _compact_document(document: Document) -> Document:
    return compact_writes(prune_vectors(document) if isinstance(document, Character) else document)


def _expand_document(document: Document) -> Document:
    return expand_writes(assign_entry_ids(document) if isinstance(document, Character) else document)


def serialize_link_value(value: LinkValue) -> bytes:
    """Return what a link to `value` holds, before compression."""
    return dump_json(pack_columns(unstructure_entity(_map_documents(value, _compact_document)))).encode()


def encode_link(value: LinkValue, *, keep_local_parts: bool = False) -> str:
    """Return the fragment, without "#", that holds `value`. Raises `InputError` if `find_links` would refuse it."""
    content = serialize_link_value(
        validate_entity(value if keep_local_parts else _map_documents(value, strip_local_parts))
    )
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"This link would hold {len(content):,} bytes; the maximum is {MAX_FILE_BYTES:,}.")
    name = next(name for name, model_class in LINK_TYPES.items() if isinstance(value, model_class))
    return f"{name}={encode_payload(content)}"


def _read_content(name: str, content: bytes) -> LinkValue | InputError:
    try:
        data = unpack_columns(parse_json(decode_text(content, MAX_FILE_BYTES)))
        value: LinkValue = _map_documents(read_document(data, LINK_TYPES[name]), _expand_document)
    except InputError as error:
        return InputError(f"This link cannot be opened. {error}")
    return value


def _split_links(text: str) -> list[tuple[str, str]]:
    """Return the name of each link in `text`, with the text from its payload up to the next link."""
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"The text has {len(text):,} characters; the maximum is {MAX_TEXT_LENGTH:,}.")
    for _ in range(MAX_ESCAPE_DEPTH):
        text = unquote(text)
    _, *parts = _LINK_START.split(text.strip())
    if (link_count := len(parts) // 2) > MAX_LINKS:
        raise InputError(f"The text has {link_count:,} links; the maximum is {MAX_LINKS}.")
    return [(name.casefold(), remainder) for name, remainder in zip(parts[::2], parts[1::2], strict=True)]


def find_links(text: str) -> list[LinkValue | InputError]:
    """Return the value of each distinct link in `text`, or the error that says why it cannot be read.

    `text` may be anything that has links in it, such as a chat log, and the links may be for any address. They share
    one size limit. Raises `InputError` if `text` is past a limit.
    """
    results: list[LinkValue | InputError] = []
    seen_contents: set[bytes] = set()
    remaining_bytes = MAX_FILE_BYTES
    for name, remainder in _split_links(text):
        try:
            content = decode_payload(remainder, remaining_bytes)
        except PayloadSizeError:
            subject = "This link holds" if remaining_bytes == MAX_FILE_BYTES else "Together, these links hold"
            results.append(InputError(f"{subject} more than the limit of {MAX_FILE_BYTES / 1e6:g} MB."))
            remaining_bytes = 0
        except InputError as error:
            results.append(error)
        else:
            remaining_bytes -= len(content)
            if content not in seen_contents:
                seen_contents.add(content)
                results.append(_read_content(name, content))
    return results
