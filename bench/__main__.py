"""Runs the chosen parts of the benchmark, and prints Markdown tables."""

import os
import platform
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from bench import commands, editing, peer, scaling, sites, startup
from bench.browser import Harness
from tests.support.server import StaticServer

PARTS = {
    "start": startup.run_startup,
    "profile": startup.run_profile,
    "peer": peer.run_comparison,
    "edit": editing.run_editing,
    "slow": editing.run_slowed,
    "scale": scaling.run_scaling,
    "command": commands.run_commands,
}


def main() -> None:
    """Build the sites, and run each part."""
    parser = ArgumentParser("python -m bench")
    parser.add_argument("parts", nargs="*", choices=PARTS, help="default: all")
    parser.add_argument("--peer", type=Path, metavar="DIR", help="a production build of Forge Steel")
    options = parser.parse_args()
    if (options.peer or "peer" in options.parts) and not (options.peer and (options.peer / "index.html").is_file()):
        parser.error(f"--peer is {options.peer}; it must be a directory with Forge Steel's index.html.")
    start_time = time.monotonic()
    with TemporaryDirectory() as directory, sync_playwright() as playwright, StaticServer(Path(directory)) as server:
        sites.build_sites(Path(directory))
        print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
        for name in options.parts or (name for name in PARTS if name != "peer" or options.peer):
            PARTS[name](Harness(playwright, server, options.peer))
    print(f"\nThe run took {time.monotonic() - start_time:.0f} s.")


main()
