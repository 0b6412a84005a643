"""Icons. The site build puts these, and the rulebook's emblems, in one SVG sprite."""

from functools import lru_cache

from markupsafe import Markup

DEFAULT_EMBLEM = "hooded-figure"

# Names of Material Design icons.
UI_ICONS = (
    "account-group",
    "account-plus",
    "arrow-up-bold",
    "auto-fix",
    "book-open-variant",
    "check",
    "chevron-down",
    "chevron-right",
    "close",
    "content-copy",
    "content-paste",
    "content-save-outline",
    "delete-outline",
    "dice-multiple",
    "dots-vertical",
    "download",
    "folder-open-outline",
    "hammer-wrench",
    "help-circle-outline",
    "history",
    "image-outline",
    "link-variant",
    "magnify",
    "minus",
    "pencil-outline",
    "play",
    "plus",
    "printer-outline",
    "redo",
    "scale-balance",
    "share-variant",
    "shield-outline",
    "skip-next",
    "skull-outline",
    "sleep",
    "sword",
    "sword-cross",
    "undo",
)


@lru_cache(maxsize=256)
def render_icon(name: str) -> Markup:
    """Return a decorative icon. `resolve_links` points it at the sprite."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="~icons#{}"/></svg>').format(name)
