"""The table of tools, and of components that have actions. Each is one directory, imported on its first use."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from honk.app.context import ActionContext
from honk.app.results import ActionResult, DialogView, PageView

# The module that has each tool's `SPEC`. The action "play.rest" is `rest` in the `actions` of the tool "play".
TOOLS = {
    "shell": "honk.app.tools.shell.actions",
    "build": "honk.app.tools.build.actions",
    "shop": "honk.app.components.shop.actions",
    "generate": "honk.app.tools.generate.actions",
    "rules": "honk.app.tools.rules.actions",
    "play": "honk.app.tools.play.actions",
    "roll": "honk.app.components.roll.actions",
    "inventory": "honk.app.components.inventory.actions",
    "honour": "honk.app.tools.honour.actions",
    "group_honour": "honk.app.components.group_honour.actions",
    "odds": "honk.app.tools.odds.actions",
    "examples": "honk.app.tools.examples.actions",
    "roster": "honk.app.tools.roster.actions",
    "imports": "honk.app.tools.imports.actions",
    "share": "honk.app.tools.share.actions",
    "rule_update": "honk.app.components.rule_update.actions",
    "campaign": "honk.app.tools.campaign.actions",
    "party": "honk.app.tools.party.actions",
    "encounters": "honk.app.tools.encounters.actions",
    "gm_screen": "honk.app.tools.gm_screen.actions",
    "editor": "honk.app.tools.editor.actions",
}


class ToolSpec(NamedTuple):
    """A tool's actions by name, its pages by address, and its dialogs by the type of their state.

    An action is `(context, state?, **arguments) -> ActionResult`. The annotation of its `state` parameter selects
    the state that it gets; the others are filled from the control's arguments and form fields. A dialog whose
    function raises `InputError` is closed, because what it was about has gone.
    """

    actions: Mapping[str, Callable[..., ActionResult]]
    pages: Mapping[str, Callable[[ActionContext], PageView]] = {}
    dialogs: Mapping[type, Callable[[ActionContext, Any], DialogView]] = {}


class PageSpec(NamedTuple):
    """The tool that renders a page. A page that `is_embedded` is part of a rules page."""

    tool: str
    title: str
    is_embedded: bool = False


PAGES = {
    "build": PageSpec("build", "Build a character"),
    "play": PageSpec("play", "Play"),
    "honour": PageSpec("honour", "Honour and corruption"),
    "odds": PageSpec("odds", "Honour forecast"),
    "characters": PageSpec("roster", "Your characters"),
    "campaigns": PageSpec("campaign", "Your campaign"),
    "party": PageSpec("party", "The party"),
    "encounters": PageSpec("encounters", "Encounters"),
    "gm-screen": PageSpec("gm_screen", "GM screen"),
    "designer": PageSpec("editor", "Class designer"),
    "house-rules": PageSpec("editor", "House rules"),
    "try-check": PageSpec("examples", "Try a check", is_embedded=True),
    "try-honour": PageSpec("examples", "Try an honour check", is_embedded=True),
}

HISTORY_ACTIONS = ("shell.undo", "shell.redo")  # the dispatcher runs these itself
SHOP_SEARCH_PREFIX = "#find:"  # the rest of such a hash is searched for in the builder's shop


@cache
def load_tool(name: str) -> ToolSpec:
    """Import the tool called `name`, and return its spec."""
    spec: ToolSpec = import_module(TOOLS[name]).SPEC
    return spec
