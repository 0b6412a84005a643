"""The honour forecast."""
