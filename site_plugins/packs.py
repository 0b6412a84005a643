"""A site's packs. A broken one stops the build; none is ever skipped."""

from pathlib import Path

from honk.app.library import Site
from honk.errors import InputError
from honk.formats.disk import load_pack_files
from honk.formats.rulebook import load_published_book, load_standard_book
from honk.rules.pack_checks import check_pack


def _is_pack_file(path: Path) -> bool:
    return path.is_file() and not path.name.startswith(".") and not path.name.lower().endswith((".md", "~"))


def load_site(pack_directory: Path, *, has_examples: bool) -> Site:
    """Read every file under `pack_directory` as a pack, apart from Markdown, hidden files and editors' backups."""
    base = load_standard_book() if has_examples else load_published_book()
    paths = [path for path in sorted(pack_directory.rglob("*")) if _is_pack_file(path)]
    book, packs = load_pack_files(base, paths)
    if messages := [f"{path}: {problem.message}" for path, pack in packs.items() for problem in check_pack(pack, book)]:
        raise InputError("\n".join(messages))
    return Site(base, tuple(dict.fromkeys(packs.values())))
