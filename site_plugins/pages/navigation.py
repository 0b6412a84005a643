"""The site's navigation: the theme's tabs and drawer, and the tab bar at the bottom of a phone's screen."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

from site_plugins import PROJECT_DIRECTORY
from site_plugins.pages.page import Page

GM_TOOLS = ("party", "campaigns", "encounters", "gm-screen", "designer", "house-rules")
_GUIDE_ORDER = (
    "guide/player.md",
    "guide/gm.md",
    "guide/",
    "reference/formats.md",
    "reference/merging.md",
    "reference/command.md",
    "reference/",
)


class Tab(NamedTuple):
    """A link of the tab bar. It is current on the pages whose address starts with one of `prefixes`."""

    label: str
    icon: str
    address: str
    prefixes: tuple[str, ...]


TAB_BAR = (
    Tab("Characters", "account-group", "characters/", ("characters/",)),
    Tab("Build", "hammer-wrench", "build/", ("build/",)),
    Tab("Play", "dice-multiple", "play/", ("play/", "honour/", "odds/")),
    Tab("GM", "crown", "party/", tuple(f"{name}/" for name in GM_TOOLS)),
    Tab("Rules", "book-open-page-variant", "rules/", ("rules/", "rulings/", "classes/")),
)


def list_manual_paths() -> list[str]:
    """Return the paths of the manual's pages, in reading order. Every site gets those that it does not replace."""
    docs_directory = PROJECT_DIRECTORY / "docs"
    paths = sorted(path.relative_to(docs_directory).as_posix() for path in docs_directory.rglob("*.md"))
    ordered = (path for prefix in _GUIDE_ORDER for path in paths if path.startswith(prefix))
    return [*dict.fromkeys(ordered), "credits.md"]


def build_navigation(pages: Sequence[Page], campaign_entries: Iterable[Any]) -> list[Any]:
    """Return MkDocs' `nav` setting. `campaign_entries` are the site owner's own pages."""

    def list_entries(*prefixes: str) -> list[dict[str, str]]:
        # MkDocs puts titles into its templates unescaped.
        return [
            {escape(page.title): page.path} for prefix in prefixes for page in pages if page.path.startswith(prefix)
        ]

    campaign = list(campaign_entries)
    return [
        {"Home": "index.md"},
        *([{"Campaign": campaign}] if campaign else []),
        {"Build": "build.md"},
        {"Play": "play.md"},
        {"Honour": list_entries("honour.md", "odds.md")},
        {"Characters": "characters.md"},
        {"Rules": list_entries("rules/", "rulings.md")},
        {"Classes": list_entries("classes/")},
        {"For the GM": list_entries(*(f"{name}.md" for name in GM_TOOLS))},
        {"Guide": [*list_manual_paths(), *list_entries("licences.md")]},
    ]
