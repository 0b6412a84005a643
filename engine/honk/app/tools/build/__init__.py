"""The builder: its start screen, and the steps of building a character."""
