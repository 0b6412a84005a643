"""The shop: what can be bought, for a character or for a class that is being designed."""
