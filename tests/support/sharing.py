"""Helpers for tests of links, backups and the roster."""

import json
import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace

from honk.app.storage.writes import create_stored_value, stamp_edit
from honk.formats.records import read_record
from honk.model.record import Record


def read_stored(tab, key):
    return read_record(tab.storage[key][0], key)


def list_keys(tab, kind="character"):
    return sorted(key for key in tab.storage if key.startswith(f"{kind}:"))


def store_record(tab, key, record):
    """Write `record` as another tab of the same browser would."""
    tab.storage[key] = tuple(create_stored_value(record).stored)


def _store_edit(tab, key, record):
    """Store `record` as an edit by another tab of the same browser, and let `tab` hear of it."""
    context = tab.send("shell.refresh").context
    store_record(tab, key, stamp_edit(key, record, context.store, context.request))
    return tab.send("shell.refresh")


def edit_document(tab, key, **changes):
    record = read_stored(tab, key)
    return _store_edit(
        tab, key, Record(replace(record.document, **changes), replace(record.metadata, saved=tab.now + 1))
    )


def edit_metadata(tab, key, **changes):
    return _store_edit(tab, key, read_stored(tab, key).replace_metadata(**changes))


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

    def format_entries(is_included):
        lines = []
        for key, (text, summary) in storage.items():
            if is_included(key.partition(":")[0]):
                is_record = text.startswith('{"honk":') and text.endswith("}")
                fields = (
                    f'"summary":{json.dumps(summary)},{text[1:]}' if is_record else f'"damaged":{json.dumps(text)}}}'
                )
                lines.append(f'{{"key":{json.dumps(key)},{fields}')
        return ",\n".join(lines) + "\n" * bool(lines)

    records = format_entries(lambda prefix: prefix not in ("note", "version"))
    versions = format_entries(lambda prefix: prefix == "version")
    return f'{{"honk":3,"backup":[\n{records}],"versions":[\n{versions}]}}\n'.encode()


def create_old_link(name, data):
    return f"#{name}={urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode()}"
