"""Imports modules from the bundle's parts, which are files at the root of the file system.

A part is the size of its header, the marshalled header, and then its files' contents. Those stay outside Python's
memory, to keep snapshots small. The header also holds the results of compilations that libraries run on import,
which were recorded when the site was built.

This module runs before the standard library is available, so it imports only built-in and frozen modules.
"""

import builtins
import marshal
import os
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

PYC_HEADER_SIZE = 16
HEADER_SIZE_BYTES = 4
# These compile source text for every class: a dataclass's methods, a named tuple's `__new__`, cattrs' hooks.
CODE_GENERATORS = {"annotationlib", "attr._make", "cattrs.gen", "collections", "dataclasses"}


class Archive:
    """A finder and a loader for `sys.meta_path`."""

    def __init__(self) -> None:
        # By path: the name of the part that holds the file, and for a loaded part, its offset and size there.
        self.part_names: dict[str, str] = {}
        self.extents: dict[str, tuple[int, int]] = {}
        self.compilations: dict[object, bytes] = {}
        # Downloads a part by name, and writes it to the file system.
        self.fetch_part: Callable[[str], object] | None = None

    def _read_bytes(self, part_name: str, offset: int, size: int) -> bytes:
        # A restored snapshot starts with an empty file system.
        if self.fetch_part and not os.access(f"/{part_name}", os.F_OK):
            self.fetch_part(part_name)
        descriptor = os.open(f"/{part_name}", os.O_RDONLY)
        try:
            return os.pread(descriptor, size, offset)
        finally:
            os.close(descriptor)

    def load_part(self, part_name: str) -> None:
        """Read a part's header."""
        header_size = int.from_bytes(self._read_bytes(part_name, 0, HEADER_SIZE_BYTES))
        header = marshal.loads(self._read_bytes(part_name, HEADER_SIZE_BYTES, header_size))
        self.part_names |= header.get("part_names", {})
        self.compilations |= header.get("compilations", {})
        offset = HEADER_SIZE_BYTES + header_size
        for path, size in header["sizes"].items():
            self.part_names[path], self.extents[path] = part_name, (offset, size)
            offset += size

    def read_file(self, path: str) -> bytes:
        """Return the content of `path`, downloading its part if necessary."""
        if path not in self.part_names:
            raise FileNotFoundError(f"{path} is not in the bundle.")
        if path not in self.extents:
            self.load_part(self.part_names[path])
        return self._read_bytes(self.part_names[path], *self.extents[path])

    def has_code(self, stem: str) -> bool:
        """Return whether there is a module at `stem`, which is its path without the extension."""
        return stem + ".pyc" in self.part_names or stem + ".py" in self.part_names

    def load_code(self, stem: str) -> CodeType:
        """Return the code of the module at `stem`. Only the tracer is given source files."""
        if stem + ".pyc" in self.part_names:
            code: CodeType = marshal.loads(self.read_file(stem + ".pyc")[PYC_HEADER_SIZE:])
            return code
        return compile(self.read_file(stem + ".py"), stem + ".py", "exec", dont_inherit=True, optimize=2)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Return the spec of the module `name`, if the bundle has it."""
        directory = name.replace(".", "/")
        for stem in (directory, directory + "/__init__"):
            if self.has_code(stem):
                loader: Any = self
                spec = ModuleSpec(name, loader, origin=f"/{stem}.py", loader_state=stem)
                spec.has_location = True
                spec.cached = spec.origin  # spares the computation of a `__pycache__` path
                spec.submodule_search_locations = None if stem == directory else ["/" + directory]
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Use the default module type."""

    def exec_module(self, module: ModuleType) -> None:
        """Run the module's code, with the recorded compilations in place of the compiler."""
        assert module.__spec__ is not None
        name, namespace = module.__name__, vars(module)
        if name in CODE_GENERATORS:
            namespace.update(compile=compile_cached, eval=evaluate_cached, exec=execute_cached)
        exec(self.load_code(module.__spec__.loader_state), namespace)
        if name == "re._compiler":
            _cache_pattern_compilation(namespace)
        elif name == "dataclasses":
            _skip_signature_docstrings(namespace)

    def get_compilation(self, key: object, compute: Callable[[], Any]) -> Any:
        """Return the result recorded for `key`, or else compute it."""
        recorded = self.compilations.get(key)
        return compute() if recorded is None else marshal.loads(recorded)


archive = Archive()


def compile_cached(source: Any, filename: str, mode: str) -> Any:
    """`compile`, with recorded results."""
    if not isinstance(source, str):
        return builtins.compile(source, filename, mode, dont_inherit=True)
    return archive.get_compilation((source, mode), lambda: builtins.compile(source, filename, mode, dont_inherit=True))


def evaluate_cached(source: Any, *namespaces: Any, **options: Any) -> Any:
    """`eval`, with recorded compilations."""
    code = compile_cached(source, "<string>", "eval") if isinstance(source, str) else source
    return builtins.eval(code, *namespaces, **options)


def execute_cached(source: Any, *namespaces: Any, **options: Any) -> None:
    """`exec`, with recorded compilations."""
    code = compile_cached(source, "<string>", "exec") if isinstance(source, str) else source
    builtins.exec(code, *namespaces, **options)


def _cache_pattern_compilation(compiler: dict[str, Any]) -> None:
    """Record the two slow steps of `re._compiler.compile`, which are written in Python, by pattern and flags."""
    parse_pattern, generate_code = compiler["_parser"].parse, compiler["_code"]
    compile_uncached, create_pattern = compiler["compile"], compiler["_sre"].compile

    def compute_arguments(pattern: str | bytes, flags: int) -> tuple[object, ...]:
        parsed = parse_pattern(pattern, flags)
        code = [int(word) for word in generate_code(parsed, flags)]
        group_indexes = dict(parsed.state.groupdict)
        group_names = {index: name for name, index in group_indexes.items()}
        names = tuple(group_names.get(index) for index in range(parsed.state.groups))
        return int(flags | parsed.state.flags), code, parsed.state.groups - 1, group_indexes, names

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        if not isinstance(pattern, str | bytes):
            return compile_uncached(pattern, flags)
        arguments = archive.get_compilation((pattern, int(flags)), lambda: compute_arguments(pattern, flags))
        return create_pattern(pattern, *arguments)

    compiler["compile"] = compile_pattern


def _skip_signature_docstrings(dataclasses: dict[str, Any]) -> None:
    """A dataclass with no docstring gets one from `inspect.signature`, which is slow. The bundle has no docstrings."""
    process_class = dataclasses["_process_class"]

    def process_documented_class(cls: type, *options: object) -> object:
        cls.__doc__ = cls.__doc__ or cls.__name__
        return process_class(cls, *options)

    dataclasses["_process_class"] = process_documented_class
