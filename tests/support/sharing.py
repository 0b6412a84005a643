"""Helpers for tests of links, backups and the roster."""

import json
from dataclasses import replace

from honk.app.storage.writes import create_stored_value, stamp_document
from honk.formats.records import read_record
from honk.model.entry_ids import assign_entry_ids
from honk.model.record import Record


def read_stored(tab, key):
    return read_record(tab.storage[key][0], key)


def list_keys(tab, kind="character"):
    return sorted(key for key in tab.storage if key.startswith(f"{kind}:"))


def store_record(tab, key, record):
    """Write `record` as another tab of the same browser would."""
    tab.storage[key] = tuple(create_stored_value(record).stored)


def edit_document(tab, key, **changes):
    """Store an edit of the character or pack at `key`, and let `tab` hear of it."""
    record = read_stored(tab, key)
    document = replace(record.document, **changes)
    document = assign_entry_ids(document) if record.kind == "character" else document
    tab.now += 1000
    stamped = stamp_document(record.document, document, tab.replica)
    store_record(tab, key, Record(stamped, replace(record.metadata, saved=tab.now)))
    return tab.send("shell.refresh")


def edit_metadata(tab, key, **changes):
    record = read_stored(tab, key)
    store_record(tab, key, record.replace_metadata(**changes))
    return tab.send("shell.refresh")


def create_link(tab, action="share.open", **arguments):
    """Return the link that a share dialog shows."""
    link = tab.send(action, **arguments).html.find_element("link")["value"]
    tab.send("shell.close_dialog")
    return link


def confirm_dialog(tab):
    """Click the dialog's default button."""
    [control] = (control for control in tab.html.controls if "data-confirm" in control.attributes)
    return tab.send(control.action, **control.arguments)


def open_link(tab, link):
    return tab.send("shell.visit", hash=link[link.index("#") :])


def write_backup(storage):
    """Return the backup file that the page writes of `storage`."""

    def format_entries(*prefixes):
        lines = []
        for key, (text, summary) in storage.items():
            if key.startswith(prefixes):
                is_record = text.startswith('{"honk":') and text.endswith("}")
                fields = (
                    f'"summary":{json.dumps(summary)},{text[1:]}' if is_record else f'"damaged":{json.dumps(text)}}}'
                )
                lines.append(f'{{"key":{json.dumps(key)},{fields}')
        return ",\n".join(lines) + "\n" * bool(lines)

    records, versions = format_entries("character:", "pack:", "encounter:"), format_entries("version:")
    return f'{{"honk":2,"backup":[\n{records}],"versions":[\n{versions}]}}\n'.encode()
