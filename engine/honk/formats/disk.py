"""Files on disk, for the command and the site build."""

from collections.abc import Iterable
from os import PathLike

from honk.errors import InputError
from honk.formats.documents import read_file_bytes
from honk.model.character import Character
from honk.model.limits import MAX_FILE_BYTES
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.overlay import OverlayError, overlay_packs

type FilePath = str | PathLike[str]


def read_document_file(path: FilePath) -> Character | Pack:
    """Return the character or pack in the file at `path`, where "-" is standard input."""
    try:
        with open(0 if path == "-" else path, "rb") as file:  # noqa: PTH123 - 0 is standard input
            return read_file_bytes(file.read(MAX_FILE_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(f"It cannot be opened: {(error.strerror or str(error)).lower()}.") from None


def prefix_error_with_path(path: FilePath, error: InputError) -> InputError:
    """Return an error with `path` in front of each line of the message of `error`."""
    return InputError("\n".join(f"{path}: {line}" for line in str(error).splitlines()))


def read_file_as[T](path: FilePath, model_class: type[T]) -> T:
    """Return the `Character` or `Pack` at `path`. Every error starts with the path."""
    try:
        document = read_document_file(path)
        if not isinstance(document, model_class):
            is_pack = isinstance(document, Pack)
            raise InputError("This is a pack, not a character." if is_pack else "This is a character, not a pack.")
    except InputError as error:
        raise prefix_error_with_path(path, error) from None
    return document


def load_pack_files(book: Rulebook, paths: Iterable[FilePath]) -> tuple[Rulebook, dict[str, Pack]]:
    """Return `book` with the pack files at `paths` over it, and those packs by path."""
    packs = {str(path): read_file_as(path, Pack) for path in paths}
    first_paths: dict[str, str] = {}
    for path, pack in packs.items():
        first_path = first_paths.setdefault(pack.id or pack.name, path)
        if packs[first_path] == pack:
            continue
        if pack.id:
            raise InputError(f"{first_path} and {path} are different packs with the id “{pack.id}”. Remove one.")
        raise InputError(f"{first_path} and {path} are different packs, both named “{pack.name}”. Rename one.")
    try:
        return overlay_packs(book, tuple(packs.values())), packs
    except OverlayError as error:
        faulty_paths = [path for path, pack in packs.items() if pack in error.packs]
        raise prefix_error_with_path(" and ".join(faulty_paths), error) from None
