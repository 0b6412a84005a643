"""From bytes to plain JSON or TOML data, within the limits."""

import io
import json
import re
import unicodedata
from collections import Counter
from typing import TYPE_CHECKING, Any

from honk.errors import InputError
from honk.model.limits import MAX_JSON_CONTAINERS, MAX_JSON_DEPTH, MAX_JSON_ENTRIES

if TYPE_CHECKING:
    from tomllib import TOMLDecodeError

_ONE_BRACKET = bytes.maketrans(b"[]{}", b"()()")
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'[]{},"'))
_STRING = re.compile(r'"[^"]*+"?')
_INNERMOST = re.compile(r"\(,*+\)")
_LONG_DOTTED_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_JSON_DEPTH * 5}}}""")
_TOO_DEEP = f"It is nested more than {MAX_JSON_DEPTH} deep, which no HoNK file is."


def check_size(size: int, max_bytes: int) -> None:
    """Raise `InputError` if `size` is over `max_bytes`."""
    if size > max_bytes:
        raise InputError(f"It is larger than the limit of {max_bytes / 1e6:g} MB.")


def decode_text(data: bytes, max_bytes: int) -> str:
    """Return `data`, in UTF-8, UTF-16 or UTF-32, as text with plain line endings."""
    check_size(len(data), max_bytes)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: this is not UTF-8 text. If it is a HoNK file, save it as UTF-8.") from None
    if not text.strip():
        raise InputError("It is empty.")
    return text


def _build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        owner = f" in “{fields['name']}”" if name != "name" and isinstance(fields.get("name"), str) else ""
        raise InputError(f"“{name[:60]}” is given twice{owner[:80]}. Keep one.")
    return fields


def _create_syntax_error(language: str, error: json.JSONDecodeError | TOMLDecodeError, cause: str) -> InputError:
    """Quote the position. A curly quote or a no-break space looks like the right character, so it is named."""
    excerpt = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    character_note = (
        f" It starts with a {unicodedata.name(excerpt[0], 'stray character').lower()}." if excerpt[:1] > "~" else ""
    )
    excerpt_note = f" It has “{excerpt.strip()}” there.{character_note}" if excerpt.strip() else ""
    return InputError(
        f"line {error.lineno}, column {error.colno}: this is not valid {language}: {cause}.{excerpt_note}"
    )


def _extract_outline(text: str) -> str:
    """The brackets and commas that are not inside a string."""
    punctuation = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    punctuation = punctuation.translate(_ONE_BRACKET, _NOT_PUNCTUATION).replace(
        b'""', b""
    )  # leaves few strings to match
    return _STRING.sub("", punctuation.decode())


def _check_shape(text: str) -> None:
    """Measured before parsing, which is slow in the browser, and where a stack overflow would end its Python."""
    outline = _extract_outline(text)
    if outline.count("(") > MAX_JSON_CONTAINERS:
        raise InputError(f"It has more than the limit of {MAX_JSON_CONTAINERS:,} lists and tables.")
    for _ in range(MAX_JSON_DEPTH):
        if "," * MAX_JSON_ENTRIES in outline:
            raise InputError(f"It has a list or table of more than the limit of {MAX_JSON_ENTRIES:,} entries.")
        outline = _INNERMOST.sub("", outline)
    if _INNERMOST.search(outline) or outline.count("(") > MAX_JSON_DEPTH:
        raise InputError(_TOO_DEEP)


def parse_json(text: str) -> Any:
    """Return the plain data of a JSON `text`. Raises `InputError` with the line and column of a mistake."""
    _check_shape(text)
    try:
        return json.loads(text, object_pairs_hook=_build_object)
    except json.JSONDecodeError as error:
        is_truncated = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file stops too soon" if is_truncated else error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        raise _create_syntax_error("JSON", error, cause) from None
    except ValueError:
        raise InputError("It holds a number with far too many digits.") from None


def parse_toml(text: str) -> dict[str, Any]:
    """Return the plain data of a TOML `text`. Raises `InputError` with the line and column of a mistake."""
    import tomllib  # the browser fetches it on first use

    if _LONG_DOTTED_KEY.search(text):  # tomllib's time grows with the square of a key's depth
        raise InputError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause = "this name is given twice" if error.msg.startswith("Cannot overwrite") else error.msg
        raise _create_syntax_error("TOML", error, cause) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError("It holds a number with far too many digits.") from None
