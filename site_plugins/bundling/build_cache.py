"""Slow build steps, run once and kept in the user's cache directory under a digest of their inputs."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from honk.errors import InputError
from site_plugins import PROJECT_DIRECTORY

MAX_ERROR_LENGTH = 3000

type Files = Mapping[str, bytes]


def compute_digest(*parts: bytes) -> str:
    """Return a short hexadecimal digest of `parts`."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:12]


def compute_files_digest(files: Files) -> str:
    """Return a digest of the names and contents of `files`."""
    return compute_digest(*(name.encode() + b"\0" + files[name] for name in sorted(files)))


def get_cached_directory(step_name: str, input_digest: str, populate: Callable[[Path], object]) -> Path:
    """Return the directory that `populate` filled for these inputs. It appears atomically, for concurrent builds."""
    cache_directory = user_cache_path("honk", ensure_exists=True)
    directory = cache_directory / f"{step_name}-{input_digest}"
    if not directory.is_dir():
        with tempfile.TemporaryDirectory(dir=cache_directory) as temporary_directory:
            output_directory = Path(temporary_directory, "output")
            output_directory.mkdir()
            populate(output_directory)
            with suppress(OSError):  # a concurrent build finished first
                output_directory.rename(directory)
    return directory


def read_directory(directory: Path) -> dict[str, bytes]:
    """Return the contents of the files directly in `directory`, by name."""
    return {path.name: path.read_bytes() for path in sorted(directory.iterdir()) if path.is_file()}


def run_command(*command: str | Path, cwd: Path, env: Mapping[str, str] | None = None) -> None:
    """Run `command`. Raises `InputError` with its output if it fails."""
    process = subprocess.run(command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, encoding="utf-8")
    if process.returncode:
        output = (process.stderr or process.stdout)[-MAX_ERROR_LENGTH:]
        raise InputError(f"{Path(command[0]).name} failed while building the site:\n{output}")


def find_node_tool(name: str) -> str:
    """Return the path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise InputError(
        f"Building the site needs Node.js, and `{name}` was not found. "
        "Install Node.js 26 or later, which comes with npm, from https://nodejs.org, then try again."
    )


def install_node_modules() -> Path:
    """Return a `node_modules` directory with the packages that the lock file pins, Pyodide among them."""
    find_node_tool("node")

    def install_packages(directory: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(PROJECT_DIRECTORY / name, directory)
        options = ("--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        run_command(find_node_tool("npm"), "ci", *options, cwd=directory)

    lock_digest = compute_digest((PROJECT_DIRECTORY / "package-lock.json").read_bytes())
    return get_cached_directory("npm", lock_digest, install_packages) / "node_modules"
