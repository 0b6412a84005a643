"""The honour of a whole group, in one table."""
