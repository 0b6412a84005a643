"""What several tools share. A component may have actions and dialogs, and has no page."""
