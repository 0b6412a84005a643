"""The engine's copy of the browser's storage: records, versions and undo."""
