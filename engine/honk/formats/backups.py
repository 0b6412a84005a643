"""Reading a backup: every record of one browser, and their earlier versions, in one file.

The page writes one entry per line, straight from storage. Such a file is streamed, and an entry whose summary has the
digest of its text is taken as it is. Any other backup is parsed whole, and each of its entries is validated.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from json import JSONDecodeError, loads
from typing import Any, BinaryIO, NamedTuple

from honk.errors import InputError
from honk.formats.convert import normalize_key
from honk.formats.documents import get_format_version
from honk.formats.records import (
    RecordSummary,
    compute_text_digest,
    read_record_data,
    read_summary,
    summarize_record,
    write_record,
)
from honk.formats.serialization import dump_json
from honk.formats.syntax import check_size, decode_text, parse_json
from honk.model.ids import derive_id
from honk.model.limits import MAX_BACKUP_BYTES, MAX_FILE_BYTES, MAX_REFORMATTED_BACKUP_BYTES
from honk.model.record import DOCUMENT_TYPES, DocumentKind

MAX_BACKUP_RECORDS = 20_000
MAX_LINE_BYTES = 8 * MAX_FILE_BYTES
MAX_UNREADABLE_ENTRIES = 100
SNIFFED_BYTES = 600

_HEADER, _VERSIONS_HEADER, _FOOTER = b'{"honk":2,"backup":[', b'],"versions":[', b"]}"
_KEY = rf"({'|'.join(DOCUMENT_TYPES)}):[\w.:-]{{1,100}}"
_RECORD_KEY = re.compile(_KEY, re.ASCII)
_VERSION_KEY = re.compile(rf"version:({_KEY}):([\w.-]{{1,60}})", re.ASCII)
_ENTRY_PREFIX = re.compile(r'\{"key":"([^"\\]*+)","summary":("(?:[^"\\]++|\\.)*+"),(?="honk":)')
_TRUNCATED = "The backup stops too soon. Only the entries before that point can be restored."


class BackupRecord(NamedTuple):
    """A record in format 2, as it is stored. `key` is its storage key, or "" in a format 1 backup."""

    key: str
    kind: DocumentKind
    text: str
    summary: RecordSummary


class BackupVersion(NamedTuple):
    """An earlier version, stored as `version:<record_key>:<suffix>`. Its text is validated when it is shown."""

    record_key: str
    suffix: str
    text: str


def is_backup_file(file: BinaryIO) -> bool:
    """Return whether `file` starts like a backup, in any Unicode encoding. Its position is left at the start."""
    start = file.read(SNIFFED_BYTES).replace(b"\0", b"")
    file.seek(0)
    # An editor may have reordered the fields. A character's `versions` is a table, not a list.
    return bool(re.search(rb'"(backup"\s*:|versions"\s*:\s*\[)', start, re.IGNORECASE))


def _has_line_layout(file: BinaryIO) -> bool:
    header = file.readline(SNIFFED_BYTES).removeprefix(codecs.BOM_UTF8).strip()
    following = file.read(SNIFFED_BYTES).lstrip()
    file.seek(0)
    return header == _HEADER and following.startswith((b'{"key":"', _VERSIONS_HEADER))


def _iterate_lines(file: BinaryIO, start_marker: bytes, end_marker: bytes) -> Iterator[bytes]:
    """Yield the entries between two marker lines, without their commas. Raises `InputError` if the file ends first."""
    is_inside = False
    while line := file.readline(MAX_LINE_BYTES):
        line = line.removeprefix(codecs.BOM_UTF8).strip()
        if not is_inside:
            is_inside = line == start_marker
        elif line == end_marker:
            return
        elif line:
            yield line.removesuffix(b",")
    raise InputError(_TRUNCATED)


def _split_line(line: str) -> tuple[str, RecordSummary | None, str] | None:
    """Return the key, the summary and the stored text of an entry, or None if it is not laid out as written."""
    if not (prefix := _ENTRY_PREFIX.match(line)):
        return None
    try:
        return prefix[1], read_summary(loads(prefix[2])), "{" + line[prefix.end() :]
    except JSONDecodeError:
        return None


def _validate_entry(data: Any, number: int) -> BackupRecord | None:
    """Return the record in a parsed entry, or None for an entry that holds only the app's own notes."""
    key = data.get("key") if isinstance(data, dict) else None
    key = key if isinstance(key, str) else ""
    if key.startswith(("note:", "meta:")):
        return None
    if isinstance(data, dict) and "damaged" in data:
        raise InputError("It was already damaged when the backup was made.")
    record = read_record_data(data, key)
    if not record.document.id:  # format 1: the id is derived, so that a second restore matches the first
        document_id = derive_id(f"{number}:{dump_json(data)}")
        record = replace(record, document=replace(record.document, id=document_id))
    text = write_record(record)
    is_key_valid = _RECORD_KEY.fullmatch(key) and key.startswith(record.kind)
    return BackupRecord(key if is_key_valid else "", record.kind, text, summarize_record(record, text))


def _read_line(line: bytes, number: int) -> BackupRecord | None:
    decoded = decode_text(line, MAX_LINE_BYTES - 2)
    if parts := _split_line(decoded):
        key, summary, text = parts
        key_match = _RECORD_KEY.fullmatch(key)
        if key_match and summary and summary.digest == compute_text_digest(text) and "\n" not in text:
            kind = next(kind for kind in DOCUMENT_TYPES if kind == key_match[1])
            return BackupRecord(key, kind, text, summary)
    return _validate_entry(parse_json(decoded), number)


def _parse_whole_file(file: BinaryIO, field: str) -> list[Any]:
    data = parse_json(decode_text(file.read(MAX_REFORMATTED_BACKUP_BYTES + 1), MAX_REFORMATTED_BACKUP_BYTES))
    get_format_version(data)
    entries = {normalize_key(key): value for key, value in data.items()}.get(field, [])
    if not isinstance(entries, list):
        raise InputError(f"{field} must be a list of entries.")
    return entries


def read_backup_records(file: BinaryIO, size: int) -> Iterator[BackupRecord | InputError]:
    """Yield each record of a backup of `size` bytes, or the error for it: one bad entry does not stop the others.

    Raises `InputError` if the file, or the rest of it, cannot be read.
    """
    check_size(size, MAX_BACKUP_BYTES)
    is_streamed = _has_line_layout(file)
    entries = _iterate_lines(file, _HEADER, _VERSIONS_HEADER) if is_streamed else _parse_whole_file(file, "backup")
    error_count = 0
    for number, entry in enumerate(entries, 1):
        if number > MAX_BACKUP_RECORDS:
            raise InputError(f"It has more than the limit of {MAX_BACKUP_RECORDS:,} records. The rest are left out.")
        try:
            if record := _read_line(entry, number) if is_streamed else _validate_entry(entry, number):
                yield record
        except InputError as error:
            yield InputError(f"backup #{number} › {error}")
            if (error_count := error_count + 1) == MAX_UNREADABLE_ENTRIES:
                raise InputError(f"{error_count} entries cannot be read, so the rest are left out.") from None


def _iterate_version_texts(file: BinaryIO) -> Iterator[tuple[Any, str]]:
    if _has_line_layout(file):
        for line in _iterate_lines(file, _VERSIONS_HEADER, _FOOTER):
            if (parts := _split_line(line.decode(errors="replace"))) and line.endswith(b"}"):
                yield parts[0], parts[2]
        return
    for entry in _parse_whole_file(file, "versions"):
        if isinstance(entry, dict) and "honk" in entry:
            text = dump_json({field: value for field, value in entry.items() if field not in ("key", "summary")})
            yield entry.get("key"), text.encode(errors="replace").decode()


def read_backup_versions(file: BinaryIO) -> Iterator[BackupVersion]:
    """Yield the earlier versions in a backup, as far as the file can be read."""
    try:
        for key, text in _iterate_version_texts(file):
            if isinstance(key, str) and (match := _VERSION_KEY.fullmatch(key)):
                yield BackupVersion(match[1], match[3], text)
    except InputError:
        return
