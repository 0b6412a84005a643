"""Zstandard compression, which the worker undoes: GitHub Pages serves only gzip, which is a fifth larger."""

from pathlib import Path

from site_plugins import WEB_DIRECTORY
from site_plugins.bundling.build_cache import (
    Files,
    compute_files_digest,
    find_node_tool,
    get_cached_directory,
    read_directory,
    run_command,
)


def compress_files(files: Files) -> dict[str, bytes]:
    """Return each of `files`, compressed. Node.js does it, because Python's own module is optional."""

    def write_compressed(directory: Path) -> None:
        for name, content in files.items():
            (directory / name).write_bytes(content)
        run_command(find_node_tool("node"), WEB_DIRECTORY / "compress.js", cwd=directory)

    return read_directory(get_cached_directory("zstd", compute_files_digest(files), write_compressed))
