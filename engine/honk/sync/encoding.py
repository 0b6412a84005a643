"""A unit's writes as the text in `SyncState.writes`.

Each write is a line: its dot, then `@` and its time if it has one, then a JSON table of whatever cannot be derived
from the dot and the value in the document. A unit that has only its origin write has no text.
"""

import json
import zlib
from typing import Any

from honk.errors import InputError
from honk.formats.convert import structure_data, unstructure_value
from honk.formats.serialization import dump_json
from honk.formats.syntax import parse_json
from honk.model.merging import Merge, Scope
from honk.sync.dots import Dot, parse_counter, parse_dot
from honk.sync.units import UnitSpec, find_unit_spec
from honk.sync.writes import Contribution, Stamp, Write, Writes, find_counter_spec, format_count_key, replace_counter

MAX_CONCURRENT_WRITES = 100


def create_origin_write(spec: UnitSpec, path: str, value: Any) -> Write:
    """Return the write of a `value` that was stored without metadata. Every device derives the same one."""
    content = json.dumps([path, unstructure_value(value)], sort_keys=True)
    return Write(Dot("~" if Scope.LOCAL in spec.scope else "", zlib.crc32(content.encode())), value)


def _derive_write(spec: UnitSpec, dot: Dot, value: Any, counts: dict[str, Contribution] | None) -> Write:
    """Return the write that a line with only `dot` and `counts` stands for, in a unit that shows `value`."""
    if spec.merge is not Merge.MAP:
        return Write(dot, value)
    if not dot.writer or not (counter := find_counter_spec(spec.value_type)) or value is None:
        return Write(dot, value, creator=dot.writer)
    amount = getattr(value, counter.field.name)
    counts = counts or {format_count_key(dot): Contribution(dot.number, amount)}
    base = max(0, amount - sum(contribution.amount for contribution in counts.values()))
    return Write(dot, replace_counter(value, counter, base), counts=counts, creator=dot.writer)


def _format_stamp(stamp: Stamp) -> str:
    return f"{stamp.dot}@{stamp.time}" if stamp.time else str(stamp.dot)


def _parse_stamp(text: str) -> Stamp:
    dot, _, time = text.partition("@")
    return Stamp(parse_counter(time or "0"), parse_dot(dot))


def parse_writer(line: str) -> str:
    """Return the replica id of the write on one `line` of a unit's text."""
    return Dot(line.partition(":")[0], 0).writer


def _encode_write(spec: UnitSpec, write: Write, value: Any) -> str:
    details: dict[str, Any] = {}
    derived = _derive_write(spec, write.dot, value, None)
    if write.counts and (write.counts, write.value) != (derived.counts, derived.value):
        details["counts"] = dict(sorted(write.counts.items()))
        derived = _derive_write(spec, write.dot, value, dict(write.counts))
    if write.creator != derived.creator:
        details["creator"] = write.creator
    if write.stamps:
        details["stamps"] = {path: _format_stamp(stamp) for path, stamp in sorted(write.stamps.items())}
    if write.value != derived.value:
        details["value"] = unstructure_value(write.value)
    header = _format_stamp(Stamp(write.time, write.dot))
    return f"{header} {dump_json(details)}" if details else header


def encode_writes(spec: UnitSpec, writes: Writes, value: Any) -> str:
    """Return the text for the `writes` of a unit whose value in the document is `value`."""
    return "\n".join(_encode_write(spec, write, value) for write in sorted(writes, key=lambda write: write.dot))


def _decode_write(spec: UnitSpec, line: str, value: Any) -> Write:
    header, _, details_text = line.partition(" ")
    stamp, details = _parse_stamp(header), parse_json(details_text) if details_text else {}
    counts = {
        replica: Contribution(int(number), int(amount))
        for replica, (number, amount) in details.get("counts", {}).items()
    }
    write = _derive_write(spec, stamp.dot, value, counts)
    if "value" in details:
        is_default = details["value"] is None and not spec.is_removable
        written_value = spec.default if is_default else structure_data(details["value"], spec.value_type)
        write = write._replace(value=written_value, counts=counts)
    if not details:
        return write._replace(time=stamp.time) if stamp.time else write
    stamps = {
        path: _parse_stamp(text)
        for path, text in details.get("stamps", {}).items()
        if spec.merge is Merge.MAP and find_unit_spec(spec.value_type, path)
    }
    return write._replace(time=stamp.time, stamps=stamps, creator=str(details.get("creator", write.creator)))


def decode_writes(spec: UnitSpec, path: str, text: str | None, value: Any) -> Writes:
    """Return the writes of the unit at `path`, whose text is `text` and whose value in the document is `value`.

    Text that is missing or malformed counts as no metadata, so the value itself is never lost.
    """
    if spec.is_removable and value is None:
        return ()
    if text:
        try:
            lines = text.split("\n")[:MAX_CONCURRENT_WRITES]
            return tuple({write.dot: write for write in (_decode_write(spec, line, value) for line in lines)}.values())
        except InputError, ValueError, TypeError, AttributeError, OverflowError:
            pass
    return () if value == spec.default else (create_origin_write(spec, path, value),)
