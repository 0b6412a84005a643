"""The play sheet."""
