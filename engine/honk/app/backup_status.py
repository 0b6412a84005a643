"""Prompting for a backup."""

from honk.app.context import ActionContext
from honk.app.results import Notice
from honk.views.controls import MenuItem


def create_backup_prompt(context: ActionContext, text: str) -> Notice:
    """Return the notice for a milestone that was just stored, and so is in no backup unless that is automatic."""
    is_automatic = context.browser.auto_backup == "on"
    return Notice(text, button=None if is_automatic else MenuItem("Back up", command="back-up"))
