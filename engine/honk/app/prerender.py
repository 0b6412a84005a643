"""Screens that are rendered when the site is built, and shown before the engine has loaded."""

from honk.app.dispatch import Dispatcher
from honk.app.library import Site
from honk.app.protocol import Request
from honk.app.storage.store import Store
from honk.generator.premades import list_premades
from honk.views.controls import Action

# The page replaces this tab's name with its own, so a control's key for the new character is left empty.
_PLACEHOLDER_TAB = "prerendered"


def _render_screen(site: Site, page: str, root: str, action: Action) -> str:
    dispatcher = Dispatcher(site, Store(lambda _: None))
    request = Request("prerendered", 0, _PLACEHOLDER_TAB, "", page, root, "", action, seed=0)
    reply = dispatcher.handle_request(request)
    # A second request draws the screen without the notice: nothing has been stored yet.
    reply = reply if reply.error else dispatcher.handle_request(request._replace(id="", action=Action("shell.refresh")))
    if reply.error:
        raise RuntimeError(reply.error)
    return reply.html.replace(f"character:{_PLACEHOLDER_TAB}", "")


def render_first_view(site: Site, page: str, root: str) -> str:
    """Return what a newcomer sees on `page`. `root` is the relative path from there to the site's root."""
    return _render_screen(site, page, root, Action("shell.refresh"))


def render_premade_views(site: Site, root: str) -> dict[str, str]:
    """Return the builder's screen for each ready-made character, by key."""
    return {
        premade.key: _render_screen(site, "build", root, Action("build.open_premade", {"premade": premade.key}))
        for premade in list_premades(site.book)
    }
