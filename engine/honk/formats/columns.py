"""Long lists of tables as columns, which compress better: like values stand together, and numbers are differences.

A list becomes `{"#": row count, key: column, ...}`, with null where a row lacks the key. A column of numbers whose key
ends in "+" has differences. In a column of texts, whose key ends in "$", a number stands for the previous text with
that much added to its final digits, as in "Adventure 1", 1, 1. A column whose key ends in "&" is filled in
exactly where the one before it is, and has no nulls.
"""

import re
from itertools import accumulate, pairwise
from typing import Any

from honk.errors import InputError
from honk.model.limits import MAX_JSON_CONTAINERS

MIN_ROW_COUNT = 4
ROW_COUNT_KEY = "#"
_COLUMN_FIELDS = ("log", "gear")  # the lists that grow with play; others match the preset dictionary as rows
_NUMBERED_TEXT = re.compile(r"(.{0,200}?)([1-9][0-9]{0,8})", re.DOTALL)


def _pack_texts(texts: list[str | None]) -> list[str | int | None]:
    packed: list[str | int | None] = []
    previous = None
    for text in texts:
        match = _NUMBERED_TEXT.fullmatch(text or "")
        is_successor = match and previous and match[1] == previous[1]
        packed.append(int(match[2]) - int(previous[2]) if match and previous and is_successor else text)
        previous = match or previous
    return packed


def _unpack_texts(packed: list[Any]) -> list[Any]:
    texts, stem, number = [], "", 0
    for item in packed:
        if type(item) is int:
            number += item
            item = f"{stem}{number}"
        elif match := _NUMBERED_TEXT.fullmatch(item or ""):
            stem, number = match[1], int(match[2])
        texts.append(item)
    return texts


def _pack_rows(rows: list[dict[str, Any]]) -> dict[str, Any]:
    columns: dict[str, Any] = {ROW_COUNT_KEY: len(rows)}
    keys = dict.fromkeys(key for row in rows for key in row)
    for previous_key, key in pairwise(["", *keys]):
        values = [row.get(key) for row in rows]
        if None in values and all((key in row) == (previous_key in row) for row in rows):
            columns[f"{key}&"] = [value for value in values if value is not None]
        elif all(type(value) is int for value in values) and values == sorted(values):  # type: ignore[type-var]
            columns[f"{key}+"] = [high - low for low, high in pairwise([0, *values])]  # type: ignore[operator]
        elif all(value is None or isinstance(value, str) for value in values):
            columns[f"{key}$"] = _pack_texts(values)
        else:
            columns[key] = values
    return columns


def pack_columns(data: Any, key: str = "") -> Any:
    """Return the plain `data` of a document with its long logs and lists of gear as columns."""
    if isinstance(data, dict):
        return {name: pack_columns(value, name) for name, value in data.items()}
    if not isinstance(data, list | tuple):
        return data
    rows = [pack_columns(item) for item in data]
    return _pack_rows(rows) if key in _COLUMN_FIELDS and len(rows) >= MIN_ROW_COUNT else rows


class _Unpacker:
    def __init__(self) -> None:
        self._remaining_row_count = MAX_JSON_CONTAINERS

    def _unpack_rows(self, columns: dict[str, Any]) -> list[dict[str, Any]]:
        row_count = columns.pop(ROW_COUNT_KEY)
        self._remaining_row_count -= max(0, row_count)
        if self._remaining_row_count < 0:
            raise ValueError(f"The lists have more than {MAX_JSON_CONTAINERS} rows.")
        rows: list[dict[str, Any]] = [{} for _ in range(row_count)]
        filled_rows = rows
        for key, values in columns.items():
            if key.endswith("+"):
                values = accumulate(map(int, values))
            elif key.endswith("$"):
                values = _unpack_texts(values)
            name, targets = key.rstrip("+$&"), filled_rows if key.endswith("&") else rows
            filled_rows = []
            for row, value in zip(targets, values, strict=True):
                if value is not None:
                    row[name] = value
                    filled_rows.append(row)
        return rows

    def unpack_value(self, data: Any, key: str = "") -> Any:
        if isinstance(data, list):
            return [self.unpack_value(item) for item in data]
        if not isinstance(data, dict):
            return data
        if key in _COLUMN_FIELDS and ROW_COUNT_KEY in data:
            return self._unpack_rows(data)
        return {name: self.unpack_value(value, name) for name, value in data.items()}


def unpack_columns(data: Any) -> Any:
    """Return the plain data that `pack_columns` gave `data` for. Raises `InputError` if it is malformed."""
    try:
        return _Unpacker().unpack_value(data)
    except ValueError, TypeError, OverflowError:
        raise InputError("A list in it is damaged.") from None
