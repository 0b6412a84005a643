"""Editing the weapons, spells and gear of the open character."""
