"""Starts the engine from the finished parts, and raises if a patch has no effect. Runs at build time only."""

import gc
import sys
from importlib import import_module
from typing import Any

import browser_boot

# The source of attrs' `__hash__` methods depends on the hash seed, so no recorded compilation matches it.
SEED_DEPENDENT_SOURCE = "def __hash__("


def verify_startup() -> None:
    """Raise `RuntimeError` with each step that start-up ran although a patch should have removed it."""
    problems: set[str] = set()
    parse_pattern_code = import_module("re._parser").parse.__code__

    def record_compilation(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "compile" and SEED_DEPENDENT_SOURCE not in repr(arguments[0]):
            problems.add(f"Source text was compiled; check CODE_GENERATORS: {arguments[0]!r:.100}")

    def record_pattern_parsing(code: object, offset: int) -> None:
        problems.add("A regular expression was parsed; check _cache_pattern_compilation.")

    monitoring = sys.monitoring
    monitoring.use_tool_id(monitoring.PROFILER_ID, "verification")
    monitoring.register_callback(monitoring.PROFILER_ID, monitoring.events.PY_START, record_pattern_parsing)
    monitoring.set_local_events(monitoring.PROFILER_ID, parse_pattern_code, monitoring.events.PY_START)
    sys.addaudithook(record_compilation)
    browser_boot.start_engine('{"examples": true, "packs": [], "sprite": ""}')
    browser_boot.warm_up_engine()

    if import_module("honk.model.pack").Pack.__doc__ != "Pack":
        problems.add("A dataclass has a generated docstring; check _skip_signature_docstrings.")
    if "tomllib" in sys.modules:
        problems.add("tomllib was imported; check _use_precompiled_files.")
    if gc.isenabled():
        problems.add("The garbage collector is enabled; check sitecustomize.")
    if problems:
        raise RuntimeError("\n".join(["A patch has no effect on start-up.", *sorted(problems)[:10]]))


if __name__ == "__main__":
    verify_startup()
