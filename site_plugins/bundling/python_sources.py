"""The Python files that may go to the browser, by path. Tracing chooses among them."""

import importlib.util
import io
import json
import sys
import zipfile
from pathlib import Path

from honk.views.render import environment
from site_plugins.bundling.build_cache import Files, compute_digest, get_cached_directory, run_command

BROWSER_DIRECTORY = Path(__file__).with_name("browser")
# The distribution of each top-level module that the engine imports, directly or not.
LIBRARIES = {
    "attr": "attrs",
    "attrs": "attrs",
    "cattrs": "cattrs",
    "icepool": "icepool",
    "jinja2": "jinja2",
    "markdown_it": "markdown-it-py",
    "markupsafe": "markupsafe",
    "mdurl": "mdurl",
    "snowballstemmer": "snowballstemmer",
    "tomli_w": "tomli-w",
    "typing_extensions": "typing-extensions",
}
# No docstrings or column numbers, for size. No timestamps, so that unchanged files stay in browsers' caches.
COMPILER_ENVIRONMENT = {
    "PYTHONOPTIMIZE": "2",
    "PYTHONNODEBUGRANGES": "1",
    "PYTHONHASHSEED": "0",
    "SOURCE_DATE_EPOCH": "1000000000",
}


def create_zip(files: Files) -> bytes:
    """Return an uncompressed, reproducible zip archive of `files`."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def _read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith((".py", ".pyc"))}


def _read_installed_module(name: str, pattern: str) -> dict[str, bytes]:
    spec = importlib.util.find_spec(name)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(f"The module {name} is not installed.")
    origin = Path(spec.origin)
    if not spec.submodule_search_locations:
        return {origin.name: origin.read_bytes()}
    paths = (path for path in sorted(origin.parent.rglob(pattern)) if "__pycache__" not in path.parts)
    return {path.relative_to(origin.parent.parent).as_posix(): path.read_bytes() for path in paths if path.is_file()}


def read_engine_files() -> dict[str, bytes]:
    """Return the engine's modules, templates and data, without the command line's."""
    files = _read_installed_module("honk", "*.*")
    return {path: content for path, content in files.items() if not path.startswith("honk/cli/")}


def read_browser_files() -> dict[str, bytes]:
    """Return the modules that start the engine."""
    return {path.name: path.read_bytes() for path in BROWSER_DIRECTORY.glob("*.py")}


def read_stand_ins() -> dict[str, bytes]:
    """Return the stand-ins under the paths of the modules that they replace."""
    paths = (BROWSER_DIRECTORY / "stand_ins").glob("*.py")
    return {path.stem.replace(".", "/") + ".py": path.read_bytes() for path in paths}


def compile_templates() -> dict[str, bytes]:
    """Return the Python source of each template, so that the browser needs no template compiler."""
    loader = environment.loader
    assert loader is not None
    files = {}
    for name in loader.list_templates():
        source = environment.compile(loader.get_source(environment, name)[0], name, name, raw=True)
        files[f"templates/{name}.py"] = source.encode()
    return files


def read_library_files(pyodide_directory: Path) -> dict[str, bytes]:
    """Return the standard library and `LIBRARIES`: as bytecode if this Python can write Pyodide's, or as source."""
    files = _read_zip(pyodide_directory / "python_stdlib.zip")
    for name in LIBRARIES:
        files |= _read_installed_module(name, "*.py")
    target_version = json.loads((pyodide_directory / "pyodide-lock.json").read_bytes())["info"]["python"]
    if not target_version.startswith("{}.{}.".format(*sys.version_info)):
        return files  # the tracer compiles what it imports, which makes each build slower
    archive = create_zip(files)

    def compile_archive(directory: Path) -> None:
        (directory / "libraries.zip").write_bytes(archive)
        command = (sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", "libraries.zip")
        run_command(*command, cwd=directory, env=COMPILER_ENVIRONMENT)

    input_digest = compute_digest(archive, f"{sys.version}{COMPILER_ENVIRONMENT}".encode())
    return _read_zip(get_cached_directory("bytecode", input_digest, compile_archive) / "libraries.zip")
