"""The engine as the page drives it, without a browser."""

import json
from html.parser import HTMLParser
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.engine import Engine
from honk.app.protocol import parse_request
from honk.formats.convert import unstructure_entity

_tab_numbers = count(1)
_BLOCK_TAGS = {"p", "li", "div", "h2", "h3", "td", "th", "dt", "dd", "button", "small", "span", "option", "label"}


class Control(NamedTuple):
    tag: str
    action: str
    arguments: dict
    attributes: dict
    text: list
    options: list  # of a select
    fields: dict  # of a form, as it would be submitted untouched

    @property
    def label(self):
        return self.attributes.get("aria-label") or " ".join("".join(self.text).split())


class Html(HTMLParser):
    """A reply's tags, text and controls."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.controls, self._text, self._open = [], [], [], []
        self._fields, self._select, self._textarea = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.append((tag, attributes))
        self._text.append(" " * (tag in _BLOCK_TAGS))
        if tag == "form":
            self._fields = {}
        if action := attributes.get("data-action") or attributes.get("data-live"):
            arguments = json.loads(attributes.get("data-arguments", "{}"))
            has_fields = tag == "form" or "data-fields" in attributes
            self.controls.append(
                Control(tag, action, arguments, attributes, [], [], self._fields if has_fields else {})
            )
            if tag in ("button", "select"):
                self._open.append(self.controls[-1])
        self._read_field(tag, attributes)

    def _read_field(self, tag, attributes):
        name = attributes.get("name")
        if tag == "input" and name:
            if attributes.get("type") not in ("checkbox", "radio"):
                self._fields[name] = attributes.get("value", "")
            elif "checked" in attributes:
                self._fields[name] = "\n".join(filter(None, [self._fields.get(name), attributes.get("value", "on")]))
        elif tag == "select":
            self._select = name or ""
        elif tag == "textarea" and name:
            self._textarea, self._fields[name] = name, ""
        elif tag == "option" and self._select is not None:
            if self._open and self._open[-1].tag == "select":
                self._open[-1].options.append(attributes.get("value", ""))
            if self._select and ("selected" in attributes or self._select not in self._fields):
                self._fields[self._select] = attributes.get("value", "")

    def handle_endtag(self, tag):
        if self._open and self._open[-1].tag == tag:
            self._open.pop()
        if tag == "form":
            self._fields = {}
        self._select = None if tag == "select" else self._select
        self._textarea = None

    def handle_data(self, data):
        self._text.append(data)
        if self._open:
            self._open[-1].text.append(data)
        if self._textarea:
            self._fields[self._textarea] += data.removeprefix("\n")

    @property
    def text(self):
        return " ".join("".join(self._text).split())

    def find_element(self, element_id):
        return next((attributes for _, attributes in self.tags if attributes.get("id") == element_id), None)


class Tab:
    """One tab. Tabs that are given the same `storage`, a dict of (text, summary) by key, are in one browser."""

    def __init__(self, page="build", *, packs=(), storage=None, examples=True, seed=0, session=None, replica=None):
        number = next(_tab_numbers)
        self.engine = Engine(json.dumps({"examples": examples, "packs": [unstructure_entity(pack) for pack in packs]}))
        self.storage = {} if storage is None else storage
        self.page, self.now, self.seed, self.browser = page, 10**12, seed, {}
        self.id, self.replica = f"{self.now:013}-tab{number}", replica or f"r{number}"
        self.requests, self._loaded = [], {}
        self.engine.connect_storage(lambda key: self._loaded[key][0] if key in self._loaded else None)
        self.send("shell.visit", extra={"session": session})

    def send(self, action, /, *, fields=None, extra=None, catch_up=True, **arguments):
        """Run an action. With `catch_up` false the tab has not heard of other tabs' writes, and may conflict."""
        self.now += 1000
        request = {
            "id": f"{self.id}-{len(self.requests)}",
            "now": self.now,
            "tab": self.id,
            "replica": self.replica,
            "page": self.page,
            "root": "../",
            "site_url": "https://example.test/",
            "action": {"name": action, "arguments": arguments},
            "fields": {name: str(value) for name, value in (fields or {}).items()},
            "browser": self.browser,
            "seed": self.seed * 100_003 + len(self.requests) + 7919 * int(self.replica.encode().hex(), 16),
            "records": self._read_storage_changes() if catch_up else {},
        } | (extra or {})
        self._call_engine(request)
        if prefixes := tuple(self.reply["load_versions"]):
            versions = {key: value for key, value in self.storage.items() if key.startswith(prefixes)}
            self._loaded |= versions
            request |= {"records": {}, "version_keys": list(versions)}
            self._call_engine(request)
        if any(self._loaded.get(key) != self.storage.get(key) for key in self.reply["guards"]):
            written = {key: self.storage[key][1] if key in self.storage else None for key in self.reply["guards"]}
            self._call_engine(request | {"rollback": True, "records": written | self._read_storage_changes()})
        self._commit_writes()
        return self

    def _read_storage_changes(self):
        current = {key: value for key, value in self.storage.items() if not key.startswith("version:")}
        changed = [key for key in {**self._loaded, **current} if self._loaded.get(key) != current.get(key)]
        self._loaded = current
        return {key: current[key][1] if key in current else None for key in changed if not key.startswith("version:")}

    def _call_engine(self, request):
        self.requests.append(request)
        header, *self._texts = self.engine(json.dumps(request)).split("\n")
        self.reply = json.loads(header)
        assert not self.reply["error"], self.reply["error"]

    def _commit_writes(self):
        texts = iter(self._texts)
        for key, summary in self.reply["writes"]:
            value = None if summary is None else (next(texts), summary)
            for target in (self.storage, self._loaded):
                target.pop(key, None) if value is None else target.update({key: value})
        for prefix, keep_count in self.reply["trim"].items():
            keys = sorted(key for key in self.storage if key.startswith(prefix))
            for key in keys[: max(0, len(keys) - keep_count)]:
                del self.storage[key]

    def visit(self, page, link=""):
        self.page = page
        return self.send("shell.visit", hash=link)

    def reload(self):
        """Return the tab as it is after a reload."""
        tab = Tab(
            self.page,
            packs=self.engine.site.packs,
            storage=self.storage,
            session=self.reply["session"],
            replica=self.replica,
            seed=self.seed + 1,
        )
        tab.now = self.now
        return tab

    def open_files(self, *contents, name="file.json"):
        """Open files that hold `contents`, each bytes or plain data."""
        files = []
        for content in contents:
            path = Path(mkdtemp(prefix="honk-upload-"), "upload")
            path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
            files.append({"name": name, "path": str(path), "size": path.stat().st_size})
        return self.send("imports.open_files", files=files)

    def find_control(self, label):
        """Return the last control with this label, which is the dialog's if it has one."""
        controls = [control for control in self.html.controls if control.label == label]
        assert controls, f"No control “{label}” among {[control.label for control in self.html.controls]}"
        return controls[-1]

    def click(self, *labels):
        for label in labels:
            control = self.find_control(label)
            self.send(control.action, fields=control.fields, **control.arguments)
        return self

    def submit(self, action, **fields):
        """Submit the form with this action as it is on screen, with `fields` typed over it."""
        [*_, form] = (control for control in self.html.controls if control.tag == "form" and control.action == action)
        return self.send(action, fields=form.fields | fields, **form.arguments)

    def fill(self, element_id, value):
        """Type `value` into the control with this id."""
        [control] = (control for control in self.html.controls if control.attributes.get("id") == element_id)
        return self.send(control.action, fields={"value": value}, **control.arguments)

    @property
    def context(self):
        dispatcher = self.engine.dispatcher
        return ActionContext(
            dispatcher.site, dispatcher.store, dispatcher.tab, parse_request(self.requests[-1]), dispatcher.rng
        )

    @property
    def character(self):
        return self.context.character

    @property
    def career(self):
        return self.context.career

    @property
    def html(self):
        return Html(self.reply["html"])

    @property
    def text(self):
        return self.html.text

    @property
    def notice(self):
        return self.reply["notice"]

    @property
    def documents(self):
        """The stored texts of characters, packs and encounters, by key."""
        return {key: text for key, (text, _) in self.storage.items() if not key.startswith(("note:", "version:"))}
