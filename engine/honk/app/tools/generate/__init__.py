"""Random characters in the page."""
