"""Pyodide imports this at start-up. The engine exchanges only strings with JavaScript."""
