"""Printing users' text without letting it control the terminal."""

import json
import re
from typing import TextIO

# Control characters, bidirectional overrides, and the surrogates of a file name that is not Unicode.
_UNSAFE_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def print_lines(*lines: str, file: TextIO | None = None) -> None:
    """Print each of `lines` with its unsafe characters escaped."""
    for line in lines:
        print(_UNSAFE_CHARACTER.sub(lambda match: f"\\u{ord(match[0]):04x}", line), file=file)


def print_json(value: object) -> None:
    """Print `value` as one line of ASCII JSON."""
    print(json.dumps(value))
