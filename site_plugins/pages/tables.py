"""A table of a generated page, and the marks that go in its cells."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from honk.rulebook.book import Rulebook
from site_plugins.pages.rendering import render_page_template


class Row(NamedTuple):
    """The first of `cells` is the row's header."""

    cells: Sequence[object]
    css_class: str = ""


def render_table(headings: Sequence[str], rows: Iterable[Row], *, label: str = "", css_class: str = "") -> Markup:
    """Return a table. One with a `label` is too wide for a phone, and scrolls inside a box of that name."""
    return render_page_template("table.html", headings=headings, rows=list(rows), label=label, css_class=css_class)


def render_link(address: str, text: object) -> Markup:
    """Return a link to `address`, which is under the site's root."""
    return Markup('<a href="~/{}">{}</a>').format(address, text)


def render_entry_name(book: Rulebook, section: str, key: str, text: object) -> Markup:
    """Return `text`, marked if the entry at `key` comes from one of the site's packs."""
    if book.get_source(section, key) != "house":
        return escape(text)
    return Markup('<mark class="house">{} <small>(house rule)</small></mark>').format(text)


def join_markup(items: Iterable[object], separator: str = ", ") -> Markup:
    """Return `items` joined by `separator`, each escaped unless it is markup."""
    return escape(separator).join(map(escape, items))
