"""Files, links and backups coming in: what they would add or update, a preview, and the import."""
