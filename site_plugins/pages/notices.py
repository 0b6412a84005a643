"""The licence notices of all that a built site redistributes, from the installed packages."""

import json
import re
import tomllib
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from honk.errors import InputError
from site_plugins import PROJECT_DIRECTORY
from site_plugins.bundling.python_sources import LIBRARIES
from site_plugins.bundling.sprite import EMBLEM_PACKAGE

LICENCE_DIRECTORY = Path(__file__).with_name("licences")
PYODIDE_REPOSITORY = "https://github.com/pyodide/pyodide"
# esbuild is not redistributed. The other two have no licence file, and get their notices here.
_SPECIAL_NPM_PACKAGES = ("esbuild", "pyodide", EMBLEM_PACKAGE)
_LICENCE_FILE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_EMBLEM_NOTICE = """\
Icons made by Lorc, Delapouite and the other contributors to https://game-icons.net, which names the author of each.
They are licensed under {title}: https://creativecommons.org/licenses/by/3.0/
This site shows them in its own colours, without their backgrounds."""


class Notice(NamedTuple):
    """One component, the address of its source, and its licence text."""

    name: str
    url: str
    text: str


class NoticeSection(NamedTuple):
    """A heading of the notices page."""

    id: str
    title: str
    notices: list[Notice]


class NoticesView(NamedTuple):
    """The notices page."""

    pyodide: Notice
    sections: list[NoticeSection]


def _read_licence_copy(name: str) -> str:
    return (LICENCE_DIRECTORY / f"{name}.txt").read_text("utf-8")


def _list_copied_notices(section: str) -> Iterator[Notice]:
    for entry in tomllib.loads((LICENCE_DIRECTORY / "index.toml").read_text("utf-8"))[section]:
        yield Notice(entry["name"], entry["url"], "\n\n".join(map(_read_licence_copy, entry["files"])))


def _create_package_notice(name: str, version: str, url: str, texts: list[str]) -> Notice:
    if not texts:
        raise InputError(f"The installed package {name} {version} has no licence file, which the site must reproduce.")
    return Notice(f"{name} {version}", url, "\n\n".join(texts))


def _read_python_notice(name: str) -> Notice:
    package = distribution(name)
    metadata_paths = (path for path in package.files or () if path.parts[0].endswith(".dist-info"))
    texts = [path.read_text("utf-8") for path in metadata_paths if _LICENCE_FILE_NAME.match(path.name)]
    url = "" if name == "honk-rules" else f"https://pypi.org/project/{name}/"
    return _create_package_notice(name, package.version, url, texts)


def _list_npm_notices(node_modules: Path) -> Iterator[Notice]:
    for name, version in json.loads((PROJECT_DIRECTORY / "package.json").read_bytes())["dependencies"].items():
        if name not in _SPECIAL_NPM_PACKAGES:
            paths = (path for path in sorted((node_modules / name).iterdir()) if _LICENCE_FILE_NAME.match(path.name))
            texts = [path.read_text("utf-8") for path in paths]
            yield _create_package_notice(name, version, f"https://www.npmjs.com/package/{name}", texts)


def _list_icon_notices(node_modules: Path) -> Iterator[Notice]:
    emblem_licence = json.loads((node_modules / EMBLEM_PACKAGE / "info.json").read_bytes())["license"]
    yield Notice("Game Icons", "https://game-icons.net/", _EMBLEM_NOTICE.format_map(emblem_licence))
    material_licence = (files("material") / "templates" / ".icons" / "material" / "LICENSE").read_text("utf-8")
    yield Notice("Material Design Icons", "https://pictogrammers.com/", material_licence)
    yield Notice("Apache License 2.0", "https://www.apache.org/licenses/", _read_licence_copy("apache-2.0"))


def build_notices_view(node_modules: Path) -> NoticesView:
    """Return the notices of the runtime, the Python packages, the scripts, the font and the icons."""
    version = json.loads((node_modules / "pyodide" / "package.json").read_bytes())["version"]
    pyodide = Notice(f"Pyodide {version}", f"{PYODIDE_REPOSITORY}/tree/{version}", _read_licence_copy("pyodide"))
    python_notices = [_read_python_notice(name) for name in ("honk-rules", *dict.fromkeys(LIBRARIES.values()))]
    script_notices = [
        *_list_npm_notices(node_modules),
        _read_python_notice("mkdocs-material"),
        *_list_copied_notices("theme"),
    ]
    sections = [
        NoticeSection("runtime", "The Python runtime", [pyodide, *_list_copied_notices("runtime")]),
        NoticeSection("python", "Python packages", python_notices),
        NoticeSection("scripts", "Scripts, styles and the font", script_notices),
        NoticeSection("icons", "Icons", list(_list_icon_notices(node_modules))),
    ]
    return NoticesView(pyodide, sections)
