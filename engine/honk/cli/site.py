"""`honk serve` and `honk build`"""

import os
from argparse import Namespace
from pathlib import Path

from honk.errors import InputError


def run_command(options: Namespace) -> int:
    """Run MkDocs on the current directory. The plugin refuses an output directory that holds a user's files."""
    if not Path("mkdocs.yml").exists():
        raise InputError("This directory has no mkdocs.yml. Go to a site's directory, or make one with `honk new DIR`.")
    # This hides the notice that Material for MkDocs reaches end of life on 5 May 2027. It does apply, but only this
    # project can act on it, not the owner of a site: see docs/reference/architecture.md.
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    from mkdocs.__main__ import cli

    if options.command == "serve":
        # With recent versions of click, MkDocs 1.6 leaves live reload off unless it is named.
        arguments = ["serve", "--livereload"]
        if options.address:
            arguments += ["--dev-addr", options.address]
    else:
        arguments = ["build", "--strict"]
        if options.site_dir:
            arguments += ["--site-dir", os.path.realpath(options.site_dir)]
    cli(arguments, prog_name="honk")
    return 0
