"""The site builder: functions that generate the pages and the browser's runtime, and a thin MkDocs plugin."""

from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parent
WEB_DIRECTORY = PACKAGE_DIRECTORY / "web"
# Holds the guides and the npm lock file: the root of a checkout, or their copy inside the wheel.
PROJECT_DIRECTORY = PACKAGE_DIRECTORY / "project"
if not PROJECT_DIRECTORY.is_dir():
    PROJECT_DIRECTORY = PACKAGE_DIRECTORY.parent
