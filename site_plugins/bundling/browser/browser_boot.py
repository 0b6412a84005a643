"""Starts the engine in the browser's worker."""

import gc
import marshal
from collections.abc import Callable, MutableMapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from archive_importer import archive

if TYPE_CHECKING:
    from honk.app.engine import Engine

engine: Engine


def _load_parsed_data_file(name: str) -> Any:
    return marshal.loads(archive.read_file(f"honk/rulebook/data/{name}.marshal"))


def _use_precompiled_files() -> None:
    """Replace the template compiler and the TOML parser with their results."""
    from honk.formats import rulebook

    rulebook.load_data_file = _load_parsed_data_file

    from jinja2 import BaseLoader, Environment, Template, TemplateNotFound

    from honk.views.render import environment

    class PrecompiledLoader(BaseLoader):
        def load(
            self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
        ) -> Template:
            if not archive.has_code(f"templates/{name}"):
                raise TemplateNotFound(name)
            return Template.from_code(environment, archive.load_code(f"templates/{name}"), globals or {})

    environment.loader = PrecompiledLoader()


def start_engine(site_json: str) -> None:
    """Do all that needs neither the user's data nor JavaScript, so that a memory snapshot can follow."""
    global engine
    archive.load_part("engine")
    _use_precompiled_files()
    from honk.app.engine import Engine

    engine = Engine(site_json)


def warm_up_engine() -> None:
    """Run the common paths once, so that the user's first actions do not wait for imports."""
    engine.warm_up()


def import_all_tools() -> None:
    """Import every tool, and draw each page on a scratch tab. Every part must be in the file system."""
    from honk.app.dispatch import Dispatcher
    from honk.app.protocol import Request
    from honk.app.registry import PAGES, TOOLS, load_tool
    from honk.app.storage.store import Store
    from honk.views.controls import Action

    for name in TOOLS:
        load_tool(name)
    import_module("honk.odds.dice")
    dispatcher = Dispatcher(engine.site, Store(lambda _: None))
    request = Request(
        "", 0, "warm-up", "warm-up", "build", "", "", Action("build.open_premade", {"premade": "diabolist"})
    )
    dispatcher.handle_request(request)
    for page in PAGES:
        dispatcher.handle_request(request._replace(page=page, action=Action("shell.visit")))


def connect_engine(read_text: Callable[[str], str | None], fetch_part: Callable[[str], object]) -> Callable[[str], str]:
    """Give the engine the worker's callbacks, and return the function that answers a request."""
    gc.freeze()
    gc.enable()
    archive.fetch_part = fetch_part
    engine.connect_storage(read_text)
    return engine
