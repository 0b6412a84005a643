"""The `honk` command. Each subcommand is a module with a `run_command`, imported only when it is called."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from honk.cli.arguments import create_parser
from honk.cli.terminal import print_lines
from honk.errors import InputError

COMMAND_MODULES = {
    "check": "honk.cli.check",
    "random": "honk.cli.random",
    "sheet": "honk.cli.sheet",
    "odds": "honk.cli.odds",
    "new": "honk.cli.new",
    "serve": "honk.cli.site",
    "build": "honk.cli.site",
}


def start() -> int:
    """Run the command as a process's entry point, and return its exit status."""
    # Collecting garbage during imports and again at exit would be a tenth of a `honk check`.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    exit_status = main()
    gc.freeze()
    return exit_status


def _dispatch_command(options: Namespace) -> int:
    exit_status: int = import_module(COMMAND_MODULES[options.command]).run_command(options)
    sys.stdout.flush()
    return exit_status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the subcommand that `arguments` name, and return its exit status. Refused input is status 2."""
    options = create_parser().parse_args(arguments)
    try:
        return _dispatch_command(options)
    except InputError as error:
        print_lines(*str(error).splitlines(), file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
