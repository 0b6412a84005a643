"""`honk new`"""

from argparse import Namespace
from pathlib import Path

from honk.cli.terminal import print_lines
from site_plugins.campaign import create_campaign, get_installation_source


def run_command(options: Namespace) -> int:
    """Create a campaign site in `options.directory`."""
    directory = Path(options.directory)
    title = options.title or directory.resolve().name.replace("-", " ").replace("_", " ").title()
    source = options.source or get_installation_source()
    create_campaign(directory, title, source)
    print_lines(f"Made “{title}” in {directory}. Go there and run `honk serve` to see it.")
    if not source.startswith(("git+https:", "https:")):
        print_lines(
            "GitHub cannot install HoNK from a directory on this computer. Before you publish, put the address",
            f"of HoNK's repository in {directory / 'requirements.txt'}; that file shows how.",
        )
    return 0
