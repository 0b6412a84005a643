"""What the theme's search index is told about a page."""

import re

# Multipliers of a result's score. A player who searches for a term wants its rule first.
SEARCH_BOOSTS = {
    "rules/": 4.0,
    "rulings.md": 1.5,
    "classes/": 2.0,
    "guide/": 0.5,
    "reference/": 0.1,
    "licences.md": 0.1,
}
# An excluded heading excludes its whole section, which is left to the theme.
_EXCLUDED_START_TAG = re.compile(r"<(?!h\d)(\w+)\b[^<>]* data-search-exclude\b[^<>]*>")


def get_search_boost(path: str) -> float | None:
    """Return the boost of the page whose source is at `path`, if it has one."""
    return next((boost for prefix, boost in SEARCH_BOOSTS.items() if path.startswith(prefix)), None)


def _separate_table_cells(html: str) -> str:
    """Return `html` with each table row as a paragraph. The index drops table tags, which would join "+1" and "5"."""
    html = re.sub(r"</t[dh]>\s*<t[dh]\b[^>]*>", " · ", html)
    html = re.sub(r"</dt>\s*<dd\b[^>]*>", ": ", html)
    html = re.sub(r"<(?:tr|dt)\b[^>]*>", "<p>", html)
    html = re.sub(r"</(?:tr|dd)>", "</p>", html)
    return re.sub(r"</?t[dh]\b[^>]*>", "", html)


def _remove_excluded_elements(html: str) -> str:
    """The theme's own exclusion ends at the first closing tag of the same name, even that of a nested element."""
    kept, position = [], 0
    while start := _EXCLUDED_START_TAG.search(html, position):
        kept.append(html[position : start.start()])
        depth, position = 1, start.end()
        for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, position):
            depth += -1 if tag[1] else 1
            if not depth:
                position = tag.end()
                break
    return "".join(kept) + html[position:]


def prepare_search_html(html: str) -> str:
    """Return a page's content as the search index should read it."""
    return _separate_table_cells(_remove_excluded_elements(html))
