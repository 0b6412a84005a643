"""Records the files and compilations that are used, from the start of the interpreter. Runs at build time only."""

import marshal
from _collections_abc import Callable

from archive_importer import Archive, archive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each value is the stage of first use: "runtime", "engine", or the name of a part that is fetched on first use.
file_stages: dict[str, str] = {}
compilation_stages: dict[object, str] = {}
compilations: dict[object, bytes] = {}
stage = "runtime"

parsed_files: dict[str, bytes] = {}

_read_file = Archive.read_file


def read_unrecorded_file(path: str) -> bytes:
    """Return a file's content without counting that as a use."""
    return parsed_files[path] if path in parsed_files else _read_file(archive, path)


def _read_recorded_file(self: Archive, path: str) -> bytes:
    file_stages.setdefault(path, stage)
    return read_unrecorded_file(path)


def _get_recorded_compilation(self: Archive, key: object, compute: Callable[[], Any]) -> Any:
    result = compute()
    compilations.setdefault(key, marshal.dumps(result))
    compilation_stages.setdefault(key, stage)
    return result


Archive.read_file = _read_recorded_file  # type: ignore[method-assign]
Archive.get_compilation = _get_recorded_compilation  # type: ignore[method-assign]
