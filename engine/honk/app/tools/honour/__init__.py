"""One character's honour record."""
