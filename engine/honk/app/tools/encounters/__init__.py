"""Encounters: making NPCs, preparing a fight, and running it from one screen."""
