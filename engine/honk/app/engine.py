"""The one call that the worker makes: a request in, and a reply out, as text."""

import json
from collections.abc import Callable

from honk.app.dispatch import Dispatcher
from honk.app.library import Site
from honk.app.protocol import Request, format_reply_header, parse_request
from honk.app.storage.store import Store
from honk.formats.documents import read_document
from honk.formats.records import read_record
from honk.formats.rulebook import load_published_book, load_standard_book
from honk.model.pack import Pack
from honk.views.controls import Action

# Each runs on a scratch tab, so that the code and caches of a first edit are ready before the user makes one.
# What they import is the browser's first download.
_WARM_UP_SCRIPTS = (
    (Action("shell.visit"), Action("build.choose_class", {"name": "Diabolist"})),
    (Action("build.open_premade", {"premade": "thief"}),),
)


class Engine:
    """`site_json` has the site's `packs`, whether it has the `examples`, and the address of its icon `sprite`."""

    def __init__(self, site_json: str) -> None:
        data = json.loads(site_json)
        base = load_standard_book() if data["examples"] else load_published_book()
        self.site = Site(base, tuple(read_document(pack, Pack) for pack in data["packs"]), data.get("sprite", ""))
        self.dispatcher = Dispatcher(self.site, Store(lambda _: None))

    def connect_storage(self, read_text: Callable[[str], str | None]) -> None:
        """Set the function that fetches a stored text by its key."""
        self.dispatcher.store.read_text = read_text

    def warm_up(self) -> None:
        """Exercise the common paths with no user data. The tab's own state is untouched."""
        for actions in _WARM_UP_SCRIPTS:
            dispatcher = Dispatcher(self.site, Store(lambda _: None))
            for action in actions:
                reply = dispatcher.handle_request(Request("", 0, "warm-up", "warm-up", "build", "", "", action, seed=0))
                for key, value in reply.writes.items():  # as a returning visit reads it
                    if value:
                        read_record(value.text, key)

    def __call__(self, request_json: str) -> str:
        """Return the reply's JSON on the first line, and then the text of each write on a line of its own."""
        reply = self.dispatcher.handle_request(parse_request(json.loads(request_json)))
        texts = (value.text for value in reply.writes.values() if value)
        return "\n".join([json.dumps(format_reply_header(reply)), *texts])
