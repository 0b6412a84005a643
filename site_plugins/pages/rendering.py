"""The templates of the generated pages, which can also import the engine's."""

from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, FileSystemLoader
from markupsafe import Markup

from honk.views.render import TemplateLoader, environment

_environment = environment.overlay(
    loader=ChoiceLoader([FileSystemLoader(Path(__file__).with_name("templates")), TemplateLoader()])
)


def render_page_template(name: str, /, **variables: Any) -> Markup:
    """Return the template `name`, rendered with `variables`."""
    return Markup(_environment.get_template(name).render(variables))
