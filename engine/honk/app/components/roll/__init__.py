"""The roll dialog and the roll log, for a character or for a row of an encounter."""
