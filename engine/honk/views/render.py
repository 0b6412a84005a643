"""The template environment."""

import os.path
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, select_autoescape
from markupsafe import Markup, escape

from honk.rules.explained_values import ExplainedValue
from honk.views.controls import bind_action
from honk.views.icons import render_icon

VIEWS_DIRECTORY = os.path.dirname(__file__)  # noqa: PTH120 - pathlib would add to the browser's start-up
TEMPLATE_ROOTS: list[str] = []  # a higher layer adds the directories whose packages have templates
_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class TemplateLoader(BaseLoader):
    """Loads "sheet.html" from `views/templates`, and "play/page.html" from `play/templates` in a `TEMPLATE_ROOTS`."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool] | None]:
        """Return a template's source, without the indentation that would otherwise be in every reply."""
        from pathlib import Path  # the browser has the templates compiled

        package, _, name = template.rpartition("/")
        paths = (Path(root, package, "templates", name) for root in (TEMPLATE_ROOTS if package else [VIEWS_DIRECTORY]))
        if not (path := next(filter(Path.is_file, paths), None)):
            raise TemplateNotFound(template)
        return _INDENTATION.sub("", path.read_text("utf-8")), str(path), None

    def list_templates(self) -> list[str]:
        """Return the name of every template."""
        from pathlib import Path

        shared = [path.name for path in Path(VIEWS_DIRECTORY, "templates").iterdir()]
        package_paths = (path for root in TEMPLATE_ROOTS for path in Path(root).glob("*/templates/*"))
        return sorted(shared + [f"{path.parent.parent.name}/{path.name}" for path in package_paths])


@lru_cache(maxsize=1024)
def render_explained_value(value: ExplainedValue | None, sign: str = "") -> Markup:
    """Return a number that shows its formula on tap, focus or hover."""
    if value is None:
        return Markup('<span class="value unset">–</span>')
    explanation, number = escape(value.explanation), str(value.value).replace("-", "−")
    attributes = f'data-explanation="{explanation}" aria-description="{explanation}"'
    return Markup(f'<button type="button" class="value" {attributes}>{sign}{number}</button>')


def format_flag(value: object) -> str:
    """Return "true" or "false", for an ARIA attribute."""
    return "true" if value else "false"


environment = Environment(
    loader=TemplateLoader(),
    autoescape=select_autoescape(["html", "svg"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.globals |= {
    "bind": bind_action,
    "icon": render_icon,
    "explained": render_explained_value,
    "flag": format_flag,
}


def render_template(name: str, /, **variables: Any) -> Markup:
    """Return the template `name`, rendered with `variables`."""
    return Markup(environment.get_template(name).render(variables))


def resolve_links(html: str, root: str, sprite_address: str = "") -> str:
    """Point `~/` at the site's `root` and icons at the sprite. Users' text has neither: its quotes are escaped."""
    prefix = f'href="{escape(root)}'
    return (
        str(html).replace('href="~/', prefix).replace('<use href="~icons#', f"<use {prefix}{escape(sprite_address)}#")
    )
