"""The concept search, generated characters and NPCs, and the ready-made characters."""
