"""MkDocs empties the directory that it builds into. These functions keep it from deleting a user's files."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from honk.errors import InputError
from honk.text import join_words

MANIFEST_NAME = ".honk-build.json"
MAX_NAMES_SHOWN = 3
# Every build writes these after its pages.
_FINAL_FILES = ("404.html", "search/search_index.json", "service-worker.js", "sitemap.xml", "sitemap.xml.gz")
_DESKTOP_FILES = (".DS_Store", "Thumbs.db")


def _list_deletable_files(directory: Path) -> Iterator[str]:
    """MkDocs keeps the hidden entries at the top level, such as `.git`."""
    for path in directory.rglob("*"):
        name = path.relative_to(directory).as_posix()
        if not name.startswith(".") and path.name not in _DESKTOP_FILES and (path.is_symlink() or not path.is_dir()):
            yield name


def _read_built_files(directory: Path) -> set[str]:
    try:
        return set(json.loads((directory / MANIFEST_NAME).read_bytes()))
    except OSError, ValueError, TypeError:
        return set()


def check_output_directory(directory: Path) -> None:
    """Raise `InputError` if `directory` holds any file that a build did not write."""
    if directory.is_file():
        raise InputError(f"The output directory {directory} is a file. Name an empty or new directory.")
    if names := sorted(set(_list_deletable_files(directory)) - _read_built_files(directory)):
        shown = names[:MAX_NAMES_SHOWN]
        if len(names) > len(shown):
            shown.append(f"{len(names) - len(shown)} more")
        raise InputError(
            f"The output directory {directory} has files that no build wrote ({join_words(shown)}), and a build "
            "would delete them. Move them, or name an empty or new directory."
        )


def record_built_files(directory: Path, planned_names: Iterable[str] = ()) -> None:
    """Write the manifest by which the next build recognizes this one's files, even if this one is interrupted."""
    directory.mkdir(parents=True, exist_ok=True)
    names = {*planned_names, *_FINAL_FILES, *_list_deletable_files(directory)}
    (directory / MANIFEST_NAME).write_text(json.dumps(sorted(names)), "utf-8")
