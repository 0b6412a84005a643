"""Pyodide imports this at start-up. The worker runs no source text."""
