"""Stands in for Pyodide's Python API, whose event loop imports asyncio, ssl, subprocess and logging."""

# A memory snapshot expects the references to JavaScript that the original holds, in the same order.
from pyodide_js._api import scheduleCallback  # noqa: F401
