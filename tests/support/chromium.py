"""Locates the installed Chromium for Playwright."""

import os
import shutil
from pathlib import Path
from typing import Any

EXECUTABLE_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def get_launch_options() -> dict[str, Any]:
    """Return the keyword arguments for `playwright.chromium.launch`.

    Raises:
        FileNotFoundError: If neither $CHROMIUM nor PATH gives an executable.
    """
    executable = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, EXECUTABLE_NAMES)), None)
    if not executable or not Path(executable).exists():
        raise FileNotFoundError(
            "Chromium was not found. Install it (Debian: apt-get install chromium; macOS: brew install --cask "
            "google-chrome), or set CHROMIUM to its path."
        )
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return {"executable_path": executable, "chromium_sandbox": not is_root}
