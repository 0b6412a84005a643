"""The homebrew editor: every section of a pack, with forms that are derived from the model."""
