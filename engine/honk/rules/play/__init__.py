"""The rules at the table: pools, checks, fights and spells."""
