"""What Pyodide reads from its package loader at start-up. The worker loads no packages."""

from collections import UserString

from pyodide_js import loadedPackages  # noqa: F401 - a memory snapshot expects this reference

# JavaScript calls their `__str__`, which a plain string would lose in conversion.
SITE_PACKAGES = UserString("/lib/site-packages")
DSO_DIR = UserString("/usr/lib")


def init_loaded_packages() -> None:
    """There are none."""
