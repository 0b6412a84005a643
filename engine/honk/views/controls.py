"""Controls: the action that one sends, and the entries of menus."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape


class Action(NamedTuple):
    """An action's name, as in "play.rest", and its JSON arguments. In a template it is a control's attributes.

    The name and the keys are literals wherever one is made, which `site_plugins.action_check` verifies.
    """

    name: str
    arguments: Mapping[str, Any] = {}

    @classmethod
    def from_data(cls, name: str, arguments: Mapping[str, Any]) -> Action:
        """Return the action that the page has sent, or that was stored to be sent again."""
        return cls(name, arguments)

    def __html__(self) -> Markup:
        return bind_action(self.name, **self.arguments)


class MenuItem(NamedTuple):
    """A button that sends an `action` or runs a page `command`, or a link to `href` under the site's root."""

    label: str
    action: Action | None = None
    icon: str = ""
    href: str = ""
    command: str = ""
    text: str = ""  # what the command "copy" or "share" hands over
    is_current: bool = False
    css_class: str = ""


def _format_attributes(name: str, arguments: Mapping[str, Any]) -> Markup:
    if not arguments:
        return Markup(f'data-action="{escape(name)}"')
    return Markup(
        f'data-action="{escape(name)}" data-arguments="{escape(json.dumps(arguments, separators=(",", ":")))}"'
    )


@lru_cache(maxsize=4096, typed=True)
def _format_cached_attributes(name: str, /, **arguments: Any) -> Markup:
    return _format_attributes(name, arguments)


def bind_action(name: str, /, **arguments: Any) -> Markup:
    """Return the attributes that make a control send the action `name` with `arguments`."""
    if any(isinstance(value, list | dict) for value in arguments.values()):
        return _format_attributes(name, arguments)
    return _format_cached_attributes(name, **arguments)
