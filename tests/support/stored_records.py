"""Puts documents straight into the storage of a `Tab`."""

from dataclasses import replace

from honk.app.storage.writes import create_stored_value
from honk.model.record import Record, RecordMetadata
from tests.support.characters import read_data


def store_file(tab, file, **metadata):
    """Store the character or pack in the plain data `file`, redraw the page, and return the storage key."""
    record_id = f"stored{len(tab.storage):04}"
    record = Record(replace(read_data(file | {"honk": 2}), id=record_id), RecordMetadata(**metadata))
    key = f"{record.kind.name}:{tab.now:013}-{record_id}"
    tab.storage[key] = tuple(create_stored_value(record).stored)
    tab.send("shell.refresh")
    return key
