"""The command's arguments, in argparse: importing typer would take half of `honk check`'s time budget."""

from argparse import ArgumentParser


def _add_pack_argument(parser: ArgumentParser) -> None:
    description = "use this pack, in place of any that a character carries; may be repeated"
    parser.add_argument("--pack", action="append", default=[], metavar="FILE", help=description)


def _add_check_arguments(parser: ArgumentParser) -> None:
    _add_pack_argument(parser)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a character or a pack; - is standard input")
    parser.add_argument("--level", type=int, metavar="N", help="judge at this level, not the one being played")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def _add_random_arguments(parser: ArgumentParser) -> None:
    _add_pack_argument(parser)
    parser.add_argument("--class", dest="class_name", metavar="NAME", help="a class, or none (default: any)")
    parser.add_argument("--concept", default="", metavar="TEXT", help="words that steer the class and the purchases")
    parser.add_argument("--level", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument("--npc", action="store_true", help="make non-player characters")
    parser.add_argument("--points", type=int, metavar="N", help="with --npc, the level 1 budget")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same character")
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many, on seeds that count up")


def _add_sheet_arguments(parser: ArgumentParser) -> None:
    _add_pack_argument(parser)
    parser.add_argument("files", nargs="*", metavar="FILE", help="a character; leave out for a blank sheet")
    parser.add_argument("--stat-block", action="store_true", help="show a compact stat block for each file")
    parser.add_argument("--level", type=int, metavar="N", help="show this level, not the one being played")
    parser.add_argument("-o", "--output", metavar="OUT.html", help="write a page to print")


def _add_odds_arguments(parser: ArgumentParser) -> None:
    _add_pack_argument(parser)
    parser.add_argument("--spirit", type=int, required=True, metavar="N")
    parser.add_argument("--adds", type=int, default=0, metavar="N", help="adds at the start")
    parser.add_argument("--tally", type=int, default=0, metavar="N", help="the tally at the start")
    parser.add_argument(
        "--deed",
        action="append",
        required=True,
        metavar="N[:WEIGHT]",
        help="a deed's bonus: 0 is a quiet adventure, --deed=-2 a contrary deed; repeat it for a mix",
    )
    parser.add_argument("--adventures", type=int, required=True, metavar="N")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_new_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR")
    parser.add_argument("--title", help="the site's title (default: from the directory's name)")
    parser.add_argument("--source", metavar="URL", help="where GitHub installs HoNK from, as git+https://...@VERSION")


def _add_serve_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-a", "--address", metavar="HOST:PORT", help="default: 127.0.0.1:8000")


def _add_build_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-d", "--site-dir", metavar="DIR", help="default: site_dir in mkdocs.yml, or else site")


_SUBCOMMANDS = (
    ("check", "check character files and packs against the rules", _add_check_arguments),
    ("random", "print legal random characters, one line of JSON each", _add_random_arguments),
    ("sheet", "show a character sheet or stat blocks, or write them as one web page", _add_sheet_arguments),
    ("odds", "forecast honour adds exactly, for one deed in each adventure", _add_odds_arguments),
    ("new", "make a campaign site", _add_new_arguments),
    ("serve", "serve the site of this directory, and reload it on changes", _add_serve_arguments),
    ("build", "build the site of this directory", _add_build_arguments),
)


def create_parser() -> ArgumentParser:
    """Return the parser. The subcommand's name is parsed into `command`."""
    parser = ArgumentParser("honk", description="Check, roll and print HoNK characters, and publish a rules site.")
    parser.suggest_on_error = True
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, description, add_arguments in _SUBCOMMANDS:
        add_arguments(subparsers.add_parser(name, help=description, description=description))
    return parser
