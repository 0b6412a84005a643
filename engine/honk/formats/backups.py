"""Reading a backup: every record of one browser, and their earlier versions, in one file.

The page writes one entry per line, straight from storage. Such a file is streamed, and an entry whose summary has the
digest of its text is taken as it is. Any other backup is parsed whole, and each of its entries is validated.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Mapping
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
    write_summary,
)
from honk.formats.serialization import dump_json
from honk.formats.syntax import check_size, decode_text, parse_json
from honk.model.ids import derive_id
from honk.model.kinds import DOCUMENT_KINDS, DocumentKind
from honk.model.limits import FORMAT_VERSION, MAX_BACKUP_BYTES, MAX_FILE_BYTES, MAX_REFORMATTED_BACKUP_BYTES
from honk.model.record import Record
from honk.text import format_count

MAX_BACKUP_RECORDS = 20_000  # of each kind
MAX_BACKUP_ENTRIES = 200_000
MAX_LINE_BYTES = 8 * MAX_FILE_BYTES
MAX_UNREADABLE_ENTRIES = 100
SNIFFED_BYTES = 600

_HEADERS = [b'{"honk":%d,"backup":[' % version for version in range(2, FORMAT_VERSION + 1)]
_VERSIONS_HEADER, _FOOTER = b'],"versions":[', b"]}"
_KEY = rf"({'|'.join(DOCUMENT_KINDS)}):[\w.:-]{{1,100}}"
_RECORD_KEY = re.compile(_KEY, re.ASCII)
_VERSION_KEY = re.compile(rf"version:({_KEY}):([\w.-]{{1,60}})", re.ASCII)
_ENTRY_PREFIX = re.compile(r'\{"key":"([^"\\]*+)","summary":("(?:[^"\\]++|\\.)*+"),(?="honk":)')
_TRUNCATED = "The backup stops too soon. Only the entries before that point can be restored."
_VERSIONS_TRUNCATED = (
    "The backup stops too soon, among the earlier versions. Every record can be restored, but not all of those."
)


class BackupRecord(NamedTuple):
    """A record as it is stored. `key` is its storage key, or "" in a format 1 backup."""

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
    return header in _HEADERS and following.startswith((b'{"key":"', _VERSIONS_HEADER))


def _iterate_lines(file: BinaryIO, start_markers: list[bytes], end_marker: bytes) -> Iterator[bytes]:
    """Yield the entries between two marker lines, without their commas. Raises `InputError` if the file ends first."""
    is_inside = False
    while line := file.readline(MAX_LINE_BYTES):
        line = line.removeprefix(codecs.BOM_UTF8).strip()
        if not is_inside:
            is_inside = line in start_markers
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
    is_key_valid = _RECORD_KEY.fullmatch(key) and key.startswith(f"{record.kind.name}:")
    return BackupRecord(key if is_key_valid else "", record.kind, text, summarize_record(record, text))


def _read_line(line: bytes, number: int) -> BackupRecord | None:
    decoded = decode_text(line, MAX_LINE_BYTES - 2)
    if parts := _split_line(decoded):
        key, summary, text = parts
        key_match = _RECORD_KEY.fullmatch(key)
        if key_match and summary and summary.digest == compute_text_digest(text) and "\n" not in text:
            return BackupRecord(key, DOCUMENT_KINDS[key_match[1]], text, summary)
    return _validate_entry(parse_json(decoded), number)


def _parse_whole_file(file: BinaryIO, field: str) -> list[Any]:
    data = parse_json(decode_text(file.read(MAX_REFORMATTED_BACKUP_BYTES + 1), MAX_REFORMATTED_BACKUP_BYTES))
    get_format_version(data)
    entries = {normalize_key(key): value for key, value in data.items()}.get(field, [])
    if not isinstance(entries, list):
        raise InputError(f"{field} must be a list of entries.")
    return entries


def _has_footer(file: BinaryIO, size: int) -> bool:
    file.seek(max(0, size - SNIFFED_BYTES))
    return file.read().rstrip().endswith((b"\n" + _FOOTER, b"\r" + _FOOTER))


def _is_past_limit(line: bytes, counts: Counter[DocumentKind], omitted_counts: Counter[DocumentKind]) -> bool:
    """Return whether the entry in `line` is of a kind that has reached the limit, and count it if so."""
    kind = DOCUMENT_KINDS.get(line.removeprefix(b'{"key":"').partition(b":")[0].decode(errors="replace"))
    if not kind or counts[kind] < MAX_BACKUP_RECORDS:
        return False
    omitted_counts[kind] += 1
    return True


def read_backup_records(file: BinaryIO, size: int) -> Iterator[BackupRecord | InputError]:
    """Yield each record of a backup of `size` bytes, or the error for it: one bad entry does not stop the others.

    Raises `InputError` if the file, or the rest of it, cannot be read.
    """
    check_size(size, MAX_BACKUP_BYTES)
    is_streamed = _has_line_layout(file)
    entries = _iterate_lines(file, _HEADERS, _VERSIONS_HEADER) if is_streamed else _parse_whole_file(file, "backup")
    counts: Counter[DocumentKind] = Counter()
    omitted_counts: Counter[DocumentKind] = Counter()
    error_count = 0
    for number, entry in enumerate(entries, 1):
        if number > MAX_BACKUP_ENTRIES:
            raise InputError(f"It has more than the limit of {MAX_BACKUP_ENTRIES:,} entries. The rest are left out.")
        if is_streamed and _is_past_limit(entry, counts, omitted_counts):
            continue
        try:
            if record := _read_line(entry, number) if is_streamed else _validate_entry(entry, number):
                counts[record.kind] += 1
                yield record
        except InputError as error:
            yield InputError(f"backup #{number} › {error}")
            if (error_count := error_count + 1) == MAX_UNREADABLE_ENTRIES:
                raise InputError(f"{error_count} entries cannot be read, so the rest are left out.") from None
    for kind, count in omitted_counts.items():
        omitted = format_count(count, kind.noun)
        yield InputError(
            f"It has more than the limit of {MAX_BACKUP_RECORDS:,} of one kind. Left out: the last {omitted}."
        )
    if is_streamed and not _has_footer(file, size):
        yield InputError(_VERSIONS_TRUNCATED)


def _iterate_version_texts(file: BinaryIO) -> Iterator[tuple[Any, str]]:
    if _has_line_layout(file):
        for line in _iterate_lines(file, [_VERSIONS_HEADER], _FOOTER):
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


def write_backup(records: Mapping[str, Record]) -> str:
    """Return a backup of `records`, by storage key, with no earlier versions."""
    lines = []
    for key, record in records.items():
        text = write_record(record)
        summary = write_summary(summarize_record(record, text))
        lines.append(f'{{"key":{dump_json(key)},"summary":{dump_json(summary)},{text[1:]}')
    return f'{{"honk":{FORMAT_VERSION},"backup":[\n{",\n".join(lines)}\n],"versions":[\n]}}\n'
