"""Reading and writing: the rulebook, characters, packs, backups and share links."""
