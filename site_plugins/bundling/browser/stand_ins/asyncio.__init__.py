"""Pyodide's core imports this at start-up, and uses it only for promises. The engine is synchronous."""
