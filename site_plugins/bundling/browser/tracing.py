"""Runs the engine in Pyodide while the site is built, and writes what it used to `/result`. Runs at build time only.

Nothing is imported at the top that the engine might not need, since every import is recorded.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from typing import Any

import trace_recorder as recorder
from archive_importer import PYC_HEADER_SIZE, archive

STARTUP_PARTS = ("runtime", "engine")
PORTABLE_MARSHAL_VERSION = 2
SHARED_PART = "shared"
BUILD_TIME_FILES = ("tracing.py", "trace_recorder.py")
DATA_DIRECTORY = "honk/rulebook/data/"
LAZY_LIBRARIES = {"icepool": "icepool", "markdown_it": "markdown", "mdurl": "markdown", "snowballstemmer": "stemmer"}
LAZY_LAYERS = ("generator", "odds", "sync")
# Libraries import these inside functions: for an unusual file or address, or after an error.
RARE_MODULES = [
    "_colorize",
    "encodings.ascii",
    "encodings.cp1252",
    "encodings.idna",
    "encodings.latin_1",
    "encodings.mac_roman",
    "encodings.punycode",
    "encodings.utf_8_sig",
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
    "jinja2.debug",
    "tomllib",
]


def _choose_lazy_part(path: str) -> str:
    """Return the part of a file that start-up does not need: its tool's, its library's, or the shared one."""
    match path.removesuffix(".pyc").removesuffix(".py").split("/"):
        case ["honk", "app", "tools" | "components", tool, _, *_] | ["templates", tool, _, *_]:
            return f"tool-{tool}"
        case ["honk", "rulebook", "data", name, *_]:
            return f"data-{name.partition('.')[0]}"
        case ["honk", layer, *_] if layer in LAZY_LAYERS:
            return layer
        case [library, *_] if library in LAZY_LIBRARIES:
            return LAZY_LIBRARIES[library]
        case ["honk" | "templates", *_]:
            return SHARED_PART
    return "stdlib-rest"


def _parse_data_files() -> None:
    """Replace each TOML file of the rulebook with its marshalled value."""
    modules_before, files_before = set(sys.modules), set(recorder.file_stages)
    compilations_before = set(recorder.compilation_stages)
    tomllib = import_module("tomllib")
    for path in [path for path in archive.part_names if path.startswith(DATA_DIRECTORY) and path.endswith(".toml")]:
        value = tomllib.loads(recorder.read_unrecorded_file(path).decode())
        recorder.parsed_files[path.removesuffix(".toml") + ".marshal"] = marshal.dumps(value)
        del archive.part_names[path]
    # Forget the parser, so that it is a part of start-up only if the engine imports it.
    for name in sys.modules.keys() - modules_before:
        del sys.modules[name]
    for path in recorder.file_stages.keys() - files_before:
        del recorder.file_stages[path]
    for key in recorder.compilation_stages.keys() - compilations_before:
        del recorder.compilation_stages[key]
    import_module("re").purge()


def _list_imported_names(source: bytes) -> list[str]:
    """Return every module that `source` imports by its absolute name, inside functions too."""
    ast = import_module("ast")
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.append(node.module)
    return names


def _import_remaining_modules() -> None:
    """Import all that the engine can import later, so that it is in some part."""
    paths = (*archive.part_names, *recorder.parsed_files)
    for path in sorted(path for path in paths if path.startswith(("honk/", "templates/"))):
        recorder.stage = _choose_lazy_part(path)
        content = archive.read_file(path)
        if path.startswith("honk/") and path.endswith(".py"):
            module_name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            has_local_imports = b"  import " in content or b"  from " in content
            for name in (module_name, *(_list_imported_names(content) if has_local_imports else ())):
                import_module(name)
    recorder.stage = "stdlib-rest"
    for name in RARE_MODULES:
        import_module(name)


def _compile_module(path: str) -> bytes:
    code = compile(recorder.read_unrecorded_file(path), path, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER.ljust(PYC_HEADER_SIZE, b"\0") + marshal.dumps(code)


def _collect_parts() -> dict[str, dict[str, Any]]:
    """Return each part's `files` and `compilations`. The engine's part also has the `part_names` of the others."""
    parts: dict[str, dict[str, Any]] = {}
    lazy_part_names = {}
    for path, stage in sorted(recorder.file_stages.items()):
        if path in BUILD_TIME_FILES:
            continue
        part_name = stage if stage in STARTUP_PARTS else _choose_lazy_part(path)
        if path.endswith(".py"):
            packed_path, content = path + "c", _compile_module(path)
        else:
            packed_path, content = path, recorder.read_unrecorded_file(path)
        parts.setdefault(part_name, {"files": {}, "compilations": {}})["files"][packed_path] = content
        if part_name not in STARTUP_PARTS:
            lazy_part_names[packed_path] = part_name
    for key, stage in recorder.compilation_stages.items():
        if stage in parts:
            parts[stage]["compilations"][key] = recorder.compilations[key]
    parts["engine"]["part_names"] = lazy_part_names
    return parts


def _create_bootstrap_zip() -> bytes:
    """Return the interpreter's own zip with every module as bytecode."""
    io, zipfile = import_module("io"), import_module("zipfile")
    buffer = io.BytesIO()
    source_path = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(source_path) as source, zipfile.ZipFile(buffer, "w") as target:
        for path in source.namelist():
            is_source = path.endswith(".py")
            content = _compile_module(path) if is_source else source.read(path)
            target.writestr(zipfile.ZipInfo(path + "c" if is_source else path), content)
    return bytes(buffer.getvalue())


def write_result() -> None:
    """Trace start-up and then everything else, and write the interpreter's zip and the parts."""
    _parse_data_files()
    boot = import_module("browser_boot")  # in the runtime's part, because it loads the engine's
    recorder.stage = "engine"
    boot.start_engine('{"examples": true, "packs": [], "sprite": ""}')
    boot.warm_up_engine()
    _import_remaining_modules()

    parts = _collect_parts()
    with open("/result", "wb") as file:
        file.write(marshal.dumps((_create_bootstrap_zip(), parts), PORTABLE_MARSHAL_VERSION))
