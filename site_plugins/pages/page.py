"""A generated page."""

import re
from typing import Literal, NamedTuple


class Page(NamedTuple):
    """A page's content is HTML, not Markdown, so that a pack's text is never read as markup."""

    path: str  # of the Markdown file that it stands for, which other pages link to
    title: str
    html: str
    layout: Literal["document", "wide", "tool"] = "document"

    @property
    def headings(self) -> list[tuple[str, str]]:
        """The id and the markup of each second-level heading."""
        return re.findall(r'<h2 id="([^"]+)">(.*?)</h2>', self.html)

    @property
    def has_example(self) -> bool:
        """Whether the page is a document with a live example in it."""
        return self.layout != "tool" and 'id="honk"' in self.html


def get_root_path(path: str) -> str:
    """Return the relative address of the site's root from the page whose source is at `path`."""
    return "../" * (path.count("/") + (path.rpartition("/")[2] != "index.md"))
