"""Comparing and merging copies of one document, with no server and no clock. Everything here is pure."""
