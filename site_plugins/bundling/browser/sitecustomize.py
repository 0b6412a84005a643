"""The first module that the browser's Python runs, before Pyodide's own. It installs the importer."""

import gc
import os
import sys

from archive_importer import archive

# Start-up creates only long-lived objects, so collecting is wasted time. `browser_boot` enables it again.
gc.disable()
archive.load_part("runtime")
sys.meta_path.insert(-1, archive)  # after the built-in and frozen modules
if "HONK_TRACE" in os.environ:
    import trace_recorder  # noqa: F401
