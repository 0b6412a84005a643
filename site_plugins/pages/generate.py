"""Every generated page of a site."""

from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from honk.app.library import Site
from honk.app.prerender import render_first_view, render_premade_views
from honk.app.registry import PAGES
from honk.views.render import resolve_links
from site_plugins.bundling.build_cache import install_node_modules
from site_plugins.pages.class_pages import build_class_pages
from site_plugins.pages.home import PLACEHOLDERS
from site_plugins.pages.notices import build_notices_view
from site_plugins.pages.page import Page, get_root_path
from site_plugins.pages.rendering import render_page_template
from site_plugins.pages.rules_pages import build_rules_pages

TOOL_ROOT = get_root_path("tool.md")
TOPIC_ROOT = get_root_path("rules/topic.md")


def _render_tool(site: Site, root: str, name: str) -> Markup:
    """Return a tool's root element, holding the screen that a newcomer sees until the engine has loaded."""
    premade_views = render_premade_views(site, root) if name == "build" else {}
    return render_page_template(
        "tool-root.html",
        name=name,
        is_embedded=PAGES[name].is_embedded,
        first_view=Markup(render_first_view(site, name, root)),
        premade_views={key: Markup(html) for key, html in premade_views.items()},
    )


def _build_pages(site: Site) -> Iterator[Page]:
    for name, spec in PAGES.items():
        if not spec.is_embedded:
            html = render_page_template("tool.html", title=spec.title, tool=_render_tool(site, TOOL_ROOT, name))
            yield Page(f"{name}.md", spec.title, html, "tool")
    yield from build_rules_pages(site, partial(_render_tool, site, TOPIC_ROOT))
    yield from build_class_pages(site.book)
    notices = render_page_template("notices.html", view=build_notices_view(install_node_modules()))
    yield Page("licences.md", "Licences", notices)


def generate_pages(site: Site) -> dict[str, Page]:
    """Return the tools, the rules, the classes and the licences, by path."""
    return {
        page.path: page._replace(html=resolve_links(page.html, get_root_path(page.path), site.sprite))
        for page in _build_pages(site)
    }


def fill_placeholders(html: str, path: str, site: Site) -> str:
    """Return the `html` of the written page at `path`, with a generated part in place of each placeholder."""
    for placeholder, render_part in PLACEHOLDERS.items():
        if placeholder in html:
            html = html.replace(placeholder, resolve_links(render_part(site.book), get_root_path(path), site.sprite))
    return html
