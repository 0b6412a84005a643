"""One SVG file that holds every icon, as a `<symbol>` with the icon's name as its id."""

import json
import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from honk.errors import InputError

EMBLEM_PACKAGE = "@iconify-json/game-icons"


def read_material_icon(name: str) -> str:
    """Return the markup inside one of the Material Design icons that the theme ships."""
    path = files("material") / "templates" / ".icons" / "material" / f"{name}.svg"
    if not path.is_file():
        raise InputError(f"The icon “{name}” is not a Material Design icon.")
    return re.sub(r"</?svg[^>]*>", "", path.read_text("utf-8")).strip()


def build_sprite(node_modules: Path, emblem_names: Iterable[str], icon_names: Iterable[str]) -> bytes:
    """Return the sprite. Emblems come from game-icons.net, and interface icons from Material Design."""
    collection = json.loads((node_modules / EMBLEM_PACKAGE / "icons.json").read_bytes())
    symbols = {name: (24, read_material_icon(name)) for name in icon_names}
    for name in emblem_names:
        if name not in collection["icons"]:
            raise InputError(f"The emblem “{name}” is not in {EMBLEM_PACKAGE}.")
        symbols.setdefault(name, (collection["width"], collection["icons"][name]["body"]))
    markup = "".join(
        f'<symbol id="{name}" viewBox="0 0 {size} {size}" fill="currentColor">{body}</symbol>'
        for name, (size, body) in sorted(symbols.items())
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{markup}</svg>'.encode()
