"""The Python that the browser downloads: only what the engine imports, as bytecode, in parts. See `browser/`."""

import marshal
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from honk.errors import InputError
from site_plugins import WEB_DIRECTORY
from site_plugins.bundling.build_cache import (
    Files,
    compute_digest,
    compute_files_digest,
    find_node_tool,
    get_cached_directory,
    read_directory,
    run_command,
)
from site_plugins.bundling.compression import compress_files
from site_plugins.bundling.python_sources import (
    BROWSER_DIRECTORY,
    compile_templates,
    create_zip,
    read_browser_files,
    read_engine_files,
    read_library_files,
    read_stand_ins,
)

# What the interpreter imports before `sitecustomize` has installed the importer.
BOOTSTRAP_MODULES = ("archive_importer", "encodings/__init__", "encodings/aliases", "encodings/utf_8", "sitecustomize")
PORTABLE_MARSHAL_VERSION = 2
HEADER_SIZE_BYTES = 4


def _pack_part(files: Files, **header_fields: Any) -> bytes:
    """Return a part as `browser/archive_importer.py` reads it."""
    sizes = {path: len(content) for path, content in files.items()}
    header = marshal.dumps({"sizes": sizes, **header_fields}, PORTABLE_MARSHAL_VERSION)
    return b"".join([len(header).to_bytes(HEADER_SIZE_BYTES), header, *files.values()])


def _strip_extensions(paths: Iterable[str]) -> set[str]:
    return {path.rpartition(".")[0] for path in paths}


def check_stand_ins(stand_in_paths: Iterable[str], library_paths: Iterable[str], traced_paths: Iterable[str]) -> None:
    """Raise `InputError` unless each stand-in replaces a module, and their packages' traced modules are only those."""
    stand_ins = _strip_extensions(stand_in_paths)
    if missing := stand_ins - _strip_extensions(library_paths):
        raise InputError(f"These stand-ins replace no module: {sorted(missing)}.")
    packages = {stem.partition("/")[0] for stem in stand_ins}
    traced = {stem for stem in _strip_extensions(traced_paths) if stem.partition("/")[0] in packages}
    if traced != stand_ins:
        raise InputError(f"Expected imports of the stand-ins {sorted(stand_ins)}, but traced {sorted(traced)}.")


def prepare_pyodide(node_modules: Path) -> Path:
    """Return a copy of Pyodide's directory, without the wasm exports that only extension modules need."""
    script = WEB_DIRECTORY / "prune_exports.js"

    def prune_exports(directory: Path) -> None:
        shutil.copytree(node_modules / "pyodide", directory, dirs_exist_ok=True)
        run_command(find_node_tool("node"), script, node_modules, cwd=directory)

    inputs = (bytes(node_modules), script.read_bytes(), (WEB_DIRECTORY / "worker" / "snapshot.js").read_bytes())
    return get_cached_directory("pyodide", compute_digest(*inputs), prune_exports)


def build_python_bundle(pyodide_directory: Path) -> dict[str, bytes]:
    """Run the engine in Pyodide under Node.js, and return what it imports as compressed parts, by name.

    The parts "stdlib", "runtime" and "engine" are needed to start. The others are fetched on first use.
    """
    library_files, stand_ins = read_library_files(pyodide_directory), read_stand_ins()
    browser_files = read_browser_files() | stand_ins
    replaced_stems = _strip_extensions(browser_files)
    files = {path: content for path, content in library_files.items() if path.rpartition(".")[0] not in replaced_stems}
    files |= browser_files | read_engine_files()
    trace_script, verify_script = WEB_DIRECTORY / "trace.js", WEB_DIRECTORY / "verify_bundle.js"
    node, loader = find_node_tool("node"), pyodide_directory / "pyodide.mjs"

    def trace_imports(directory: Path) -> None:
        candidates = {path: content for path, content in files.items() if "/templates/" not in path}
        bootstrap_files = {path: files[path] for path in files if path.rpartition(".")[0] in BOOTSTRAP_MODULES}
        with TemporaryDirectory() as temporary_directory:
            work_directory = Path(temporary_directory)
            (work_directory / "stdlib.zip").write_bytes(create_zip(bootstrap_files))
            (work_directory / "runtime").write_bytes(_pack_part(candidates))
            (work_directory / "engine").write_bytes(_pack_part(compile_templates()))
            run_command(node, trace_script, loader, cwd=work_directory)
            bootstrap_zip, parts = marshal.loads((work_directory / "result").read_bytes())
        (directory / "stdlib").write_bytes(bootstrap_zip)
        for name, part in parts.items():
            (directory / name).write_bytes(_pack_part(**part))
        check_stand_ins(stand_ins, library_files, (path for part in parts.values() for path in part["files"]))
        run_command(node, verify_script, loader, BROWSER_DIRECTORY / "verification.py", cwd=directory)

    recipe = (*map(Path.read_bytes, (Path(__file__), trace_script, verify_script)), bytes(pyodide_directory))
    directory = get_cached_directory(
        "python", compute_digest(compute_files_digest(files).encode(), *recipe), trace_imports
    )
    return compress_files(read_directory(directory))
