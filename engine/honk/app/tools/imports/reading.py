"""From files and text to import items. One unreadable file or link does not stop the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypedDict

from honk.app.campaign_edits import put_packs_on_top
from honk.app.tools.imports.state import ImportDialog
from honk.errors import InputError
from honk.formats.backups import is_backup_file, read_backup_records
from honk.formats.documents import read_file_bytes
from honk.formats.syntax import decode_text
from honk.model.campaign import Campaign
from honk.model.ids import derive_id
from honk.model.limits import FORMAT_VERSION, MAX_FILE_BYTES
from honk.model.messages import Awards, Invitation
from honk.sync.imports.items import AwardItem, BackupItem, DocumentItem, ImportItem
from honk.sync.links import LinkValue, find_links
from honk.text import normalize_name

MAX_FILES = 500
READ_BUFFER_BYTES = 2**20  # each read of a mounted file is a round trip to the browser


class UploadedFile(TypedDict):
    """A file that the page has mounted at `path`."""

    name: str
    path: str
    size: int


def _read_content(content: bytes, file_name: str) -> Iterator[ImportItem | InputError]:
    """A file that starts with an address holds links, as Share saves one that is too long for a chat."""
    text = decode_text(content, MAX_FILE_BYTES)
    if text.lstrip().lower().startswith(("http://", "https://")) and (links := read_links(text)) != ImportDialog(()):
        yield from links.items
        yield from map(InputError, links.errors)
    else:
        yield DocumentItem(read_file_bytes(content, file_name), file_name)


def _read_file(upload: UploadedFile) -> Iterator[ImportItem | InputError]:
    try:
        with open(upload["path"], "rb", READ_BUFFER_BYTES) as file:  # noqa: PTH123 - pathlib is not loaded in the browser
            if is_backup_file(file):
                for entry in read_backup_records(file, upload["size"]):
                    yield entry if isinstance(entry, InputError) else BackupItem(entry, upload["path"])
            else:
                yield from _read_content(file.read(MAX_FILE_BYTES + 1), upload["name"])
    except InputError as error:
        yield error
    except OSError:
        yield InputError("It cannot be opened. If it is a directory, open the files in it.")


def read_files(files: Sequence[UploadedFile]) -> ImportDialog:
    """Return what `files` hold. Each line of an error starts with its file's name."""
    if len(files) > MAX_FILES:
        raise InputError(f"That is {len(files):,} files; the maximum is {MAX_FILES} at once.")
    items: list[ImportItem] = []
    errors: list[str] = []
    for upload in files:
        for result in _read_file(upload):
            if isinstance(result, InputError):
                errors += (f"{upload['name']}: {line}" for line in str(result).splitlines())
            else:
                items.append(result)
    return ImportDialog(tuple(items), tuple(errors))


def _list_invitation_items(invitation: Invitation) -> list[ImportItem]:
    """A link of format 2 has only packs, and is a campaign that is named after them."""
    packs = [replace(pack, id=pack.id or derive_id(normalize_name(pack.name))) for pack in invitation.packs]
    campaign = invitation.campaign
    if not campaign and packs:
        campaign = Campaign(FORMAT_VERSION, derive_id(f"campaign|{packs[0].id}"), packs[0].name)
        campaign = put_packs_on_top(campaign, (pack.id for pack in packs))
    return [DocumentItem(document, is_in_campaign=True) for document in (*packs, campaign) if document]


def _list_link_items(value: LinkValue) -> list[ImportItem]:
    if isinstance(value, Invitation):
        return _list_invitation_items(value)
    if isinstance(value, Awards):
        return [AwardItem(award, value.adventure) for award in value.awards]
    return [DocumentItem(value)]


def read_links(text: str) -> ImportDialog:
    """Return what the links in `text` hold. With several links, each error says which one it is about."""
    results = find_links(text)
    items: list[ImportItem] = []
    errors: list[str] = []
    for number, result in enumerate(results, 1):
        prefix = f"Link {number}: " if len(results) > 1 else ""
        if isinstance(result, InputError):
            errors.append(f"{prefix}{result}")
        elif link_items := _list_link_items(result):
            items += link_items
        else:
            errors.append(f"{prefix}This link is empty.")
    return ImportDialog(tuple(items), tuple(errors))
