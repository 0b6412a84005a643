"""The messages between the page and the engine."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from honk.views.controls import Action


class Browser(NamedTuple):
    """What the page knows of its browser. `storage_fault` says why saving fails, if it does.

    `fault_epoch` changes whenever a save fails.
    """

    is_installed: bool = False
    is_ios: bool = False
    can_share: bool = False
    auto_backup: Literal["unsupported", "off", "paused", "on"] = "unsupported"
    storage_fault: str = ""
    fault_epoch: str = ""


class Request(NamedTuple):
    """One action, and the changes to storage that come before it."""

    id: str
    now: int  # milliseconds since 1970
    tab: str  # the tab in which the action began, which names that tab's first new character
    replica: str  # the id of this browser's database
    page: str
    root: str  # the relative path from the page to the site's root
    site_url: str
    action: Action
    fields: Mapping[str, str] = {}
    base: str | None = None  # for typed text: the value that the typing started from
    skip_render: bool = False
    browser: Browser = Browser()
    session: str | None = None  # the persisted tab state, with the first request
    records: Mapping[str, str | None] = {}  # the summary of each changed record, or None for a deleted one
    version_keys: Sequence[str] | None = None  # the answer to `Reply.load_versions`
    rollback: bool = False  # the previous request's writes were not committed
    seed: int | None = None  # makes the dice repeatable, for tests


class Download(NamedTuple):
    """A file to hand over. The page sends `on_saved` once it has."""

    name: str
    text: str
    on_saved: Action | None = None


class Effects(NamedTuple):
    """What the page does besides drawing: focus an element's id, or go to an address under the site's root."""

    focus: str = ""
    download: Download | None = None
    print: bool = False
    go: str = ""
    clear_hash: bool = False


class StoredText(NamedTuple):
    """A value of the browser's storage."""

    text: str
    summary: str = ""


class Reply(NamedTuple):
    """The page commits `writes` in one transaction, guarded by the revisions of `guards`, and then draws `html`."""

    html: str = ""
    notice: str = ""
    is_refused: bool = False
    writes: Mapping[str, StoredText | None] = {}
    guards: Sequence[str] = ()
    trim: Mapping[str, int] = {}  # how many records to keep, by key prefix
    load_versions: Sequence[str] = ()  # key prefixes to load before the request is sent again
    session: str = ""
    is_cacheable: bool = False
    effects: Effects = Effects()
    error: str = ""


def parse_request(data: dict[str, Any]) -> Request:
    """Return the request in the page's JSON `data`."""
    fields = {name: value for name, value in data.items() if name in Request._fields and value is not None}
    fields["action"] = Action.from_data(data["action"]["name"], data["action"].get("arguments") or {})
    fields["browser"] = Browser(**data.get("browser", {}))
    return Request(**fields)


def format_reply_header(reply: Reply) -> dict[str, Any]:
    """Return `reply` as JSON data, with the summaries of its writes and without their texts."""
    header = reply._asdict()
    header |= header.pop("effects")._asdict()
    header["writes"] = [(key, value and value.summary) for key, value in reply.writes.items()]
    if download := reply.effects.download:
        header["download"] = download._asdict() | {"on_saved": download.on_saved and download.on_saved._asdict()}
    return header
