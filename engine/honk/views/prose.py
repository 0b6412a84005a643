"""Users' Markdown, which stays text: no HTML, no images, and only http, https and relative links."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# The parser's time grows with the syntax in a text, so one with more than this is shown as it was typed.
MAX_SYNTAX_CHARACTERS = 4_000
MAX_LINK_BRACKETS = 400
_SYNTAX = re.compile(r"[\n\[\]*_`<>|~&\\#!-]")
_PLAIN_LINE = re.compile(r"[^\W\d_](?:[^\W_]|[ ,.;:'’“”()?!+%/-])*(?<! )")
# Markdown would join a plain line to the list item above it.
_LIST_MARKER = r"(?:[-*+]|\d{1,9}[.)]) "
_LIST_END = re.compile(rf"^ {{0,8}}{_LIST_MARKER}.*\n(?=\S)(?!{_LIST_MARKER})", re.MULTILINE)
_SAFE_ADDRESS = re.compile(r"https?:|[^:]*(?:[/?#]|$)", re.IGNORECASE)


def is_safe_address(url: str) -> bool:
    """Return whether `url` is http, https or relative."""
    return bool(_SAFE_ADDRESS.match(url.strip()))


@cache
def get_parser(*, keeps_line_breaks: bool) -> MarkdownIt:
    """Return the Markdown parser."""
    from markdown_it import MarkdownIt  # the browser fetches it on first use

    class SafeParser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return is_safe_address(url)

    # With no images, opening someone's character makes no request. Headings would upset the page's outline.
    parser = SafeParser("js-default", {"maxNesting": 8, "breaks": keeps_line_breaks}).disable("image")
    parser.add_render_rule("heading_open", lambda *_: '<p class="heading">')
    parser.add_render_rule("heading_close", lambda *_: "</p>\n")
    return parser


def is_too_complex(text: str) -> bool:
    """Return whether `text` has too much Markdown syntax to be parsed quickly."""
    # A table's rows are padded to the width of its header, so its size is the product of the two.
    table_cells = max(line.count("|") for line in text.split("\n")) * text.count("\n")
    counts = len(_SYNTAX.findall(text)), table_cells // 2
    return max(counts) > MAX_SYNTAX_CHARACTERS or text.count("[") > MAX_LINK_BRACKETS


@lru_cache(maxsize=64)
def render_markdown(text: str, keeps_line_breaks: bool = True) -> Markup:
    """Return `text` as HTML. A plain sentence needs no parser, which keeps that out of the first download."""
    if not text.strip():
        return Markup()
    if _PLAIN_LINE.fullmatch(text):
        return Markup(f"<p>{escape(text)}</p>\n")
    if is_too_complex(text):
        return Markup('<p class="preformatted">{}</p>\n').format(text)
    if keeps_line_breaks:
        text = _LIST_END.sub(r"\g<0>\n", text)
    return Markup(get_parser(keeps_line_breaks=keeps_line_breaks).render(text))
