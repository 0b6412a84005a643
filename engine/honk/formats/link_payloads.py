"""A link's payload: bytes, compressed into text that chat programs leave alone.

Format 3 is `v3`, a letter for the codec, the number of digits, and the digits in groups, all in base 62 and joined by
hyphens. It has no underscore, ends in a letter or a digit, and has no long run without a hyphen. Earlier formats are
zlib in base 64.
"""

import base64
import re
import zlib
from functools import cache, lru_cache
from itertools import batched, product
from string import ascii_letters, digits

from honk.errors import InputError
from honk.formats import ppm
from honk.formats.rulebook import load_data_file

VERSION_MARK = "v3"
DEFLATE_CODEC, PPM_CODEC = "d", "p"
MAX_DEFLATE_BYTES = 1_200  # a longer result is worth the slower codec
MAX_PPM_CONTENT_BYTES = 20_000  # more would not fit in a chat message anyway
ALPHABET = digits + ascii_letters
BLOCK_BYTES, BLOCK_DIGITS = 32, 43  # 62**43 is just over 256**32
GROUP_DIGITS = 5 * BLOCK_DIGITS
CHECKSUM_BYTES = 4
MAX_TRIMMED_CHARACTERS = 2
RAW_DEFLATE = -zlib.MAX_WBITS

_DIGIT_VALUES = {digit: value for value, digit in enumerate(ALPHABET)}
_HYPHENS = r"\-\u2010-\u2015\u2212"  # a word processor may have changed them
# What mail and chat programs insert in a long link: line breaks, quote marks, soft hyphens and Markdown escapes.
_INSERTED_CHARACTERS = re.compile(r"=\r?\n|<wbr ?/?>|[\s>\\\u00ad\u200b-\u200f\u2060\ufeff]+")
_HEADER = re.compile(rf"{VERSION_MARK}[{DEFLATE_CODEC}{PPM_CODEC}]([0-9a-zA-Z]{{1,4}})[{_HYPHENS}]")
_DIGITS_AND_HYPHENS = re.compile(rf"[0-9a-zA-Z{_HYPHENS}]*")
_BASE_64 = re.compile(r"[A-Za-z0-9_-]*")
_TRUNCATED = "This link was cut short, as chat programs do to long ones. Ask for it again, or for the file."
_CORRUPTED = "This link was changed on its way here. Ask for it again, or for the file."


class PayloadSizeError(Exception):
    """The content of a payload is longer than the `max_bytes` that it was read with."""


@cache
def load_dictionary() -> bytes:
    """Return the preset dictionary of format 3. It is a part of the format, and never changes."""
    return "".join(load_data_file("link-dictionary")["parts"]).encode()


def _encode_number(number: int, width: int = 1) -> str:
    encoded: list[str] = []
    while number or len(encoded) < width:
        number, value = divmod(number, len(ALPHABET))
        encoded.append(ALPHABET[value])
    return "".join(reversed(encoded))


def _decode_number(text: str) -> int:
    number = 0
    for digit in text:
        number = number * len(ALPHABET) + _DIGIT_VALUES[digit]
    return number


@lru_cache(maxsize=4)  # a dialog is rendered more than once
def encode_payload(content: bytes) -> str:
    """Return the format 3 payload that holds `content`."""
    compressor = zlib.compressobj(9, wbits=RAW_DEFLATE, memLevel=9, zdict=load_dictionary())
    codec, data = DEFLATE_CODEC, compressor.compress(content) + compressor.flush()
    if len(data) > MAX_DEFLATE_BYTES and len(content) <= MAX_PPM_CONTENT_BYTES:
        codec, data = PPM_CODEC, ppm.compress_content(content, load_dictionary())
    data += zlib.crc32(content).to_bytes(CHECKSUM_BYTES)
    blocks = (data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES))
    text = "".join(
        _encode_number(int.from_bytes(block), -(-len(block) * BLOCK_DIGITS // BLOCK_BYTES)) for block in blocks
    )
    return "-".join(
        [VERSION_MARK + codec + _encode_number(len(text)), *map("".join, batched(text, GROUP_DIGITS, strict=False))]
    )


def _match_prefix(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""


def _read_digits(text: str) -> str | None:
    """Return the digits of the format 3 payload at the start of `text`, or None if some are missing."""
    if not (header := _HEADER.match(text)):
        return None
    digit_count = _decode_number(header[1])
    payload_digits = re.sub(f"[{_HYPHENS}]", "", _match_prefix(_DIGITS_AND_HYPHENS, text[header.end() :]))
    return payload_digits[:digit_count] if len(payload_digits) >= digit_count else None


def _decode_format_3(text: str, max_bytes: int) -> bytes:
    contiguous_digits = _read_digits(text)
    if not (payload_digits := contiguous_digits or _read_digits(_INSERTED_CHARACTERS.sub("", text))):
        raise InputError(_TRUNCATED)
    blocks = (payload_digits[start : start + BLOCK_DIGITS] for start in range(0, len(payload_digits), BLOCK_DIGITS))
    try:
        data = b"".join(_decode_number(block).to_bytes(len(block) * BLOCK_BYTES // BLOCK_DIGITS) for block in blocks)
        data, checksum = data[:-CHECKSUM_BYTES], data[-CHECKSUM_BYTES:]
        if _INSERTED_CHARACTERS.sub("", text[:100]).startswith(VERSION_MARK + PPM_CODEC):
            content = ppm.decompress_data(data, load_dictionary(), min(max_bytes + 1, MAX_PPM_CONTENT_BYTES))
        else:
            content = zlib.decompressobj(RAW_DEFLATE, load_dictionary()).decompress(data, max_bytes + 1)
        if len(content) > max_bytes:
            raise PayloadSizeError
        if checksum == zlib.crc32(content).to_bytes(CHECKSUM_BYTES):
            return content
    except OverflowError, ValueError, zlib.error:
        pass
    # The words after a link that was cut short are not its continuation.
    raise InputError(_CORRUPTED if contiguous_digits else _TRUNCATED)


def _decompress_base_64(payload: str, max_bytes: int) -> bytes | None:
    """Return the content of the zlib stream at the start of `payload`, or None if the stream is incomplete."""
    payload = payload[:-1] if len(payload) % 4 == 1 else payload
    stream = zlib.decompressobj()
    content = stream.decompress(base64.urlsafe_b64decode(payload + "=="), max_bytes + 1)
    if len(content) > max_bytes:
        raise PayloadSizeError
    return content if stream.eof else None


def _decode_base_64(text: str, max_bytes: int) -> bytes:
    payload = _match_prefix(_BASE_64, text)
    try:
        if content := _decompress_base_64(payload, max_bytes):
            return content
    except zlib.error:
        raise InputError(_CORRUPTED) from None
    joined_payload = _match_prefix(_BASE_64, _INSERTED_CHARACTERS.sub("", text))
    # Chat programs take a final hyphen or underscore for punctuation. The stream's checksum says which it was.
    endings = (
        "".join(ending) for count in range(1, MAX_TRIMMED_CHARACTERS + 1) for ending in product("-_", repeat=count)
    )
    for candidate in (joined_payload, *(payload + ending for ending in endings)):
        try:
            if content := _decompress_base_64(candidate, max_bytes):
                return content
        except zlib.error:
            continue
    raise InputError(_TRUNCATED)


def decode_payload(text: str, max_bytes: int) -> bytes:
    """Return the content of the payload at the start of `text`. Whatever follows the payload is ignored.

    Raises `InputError` if it is damaged, and `PayloadSizeError` if it holds more than `max_bytes`.
    """
    if re.match(r"v[4-9]", text):
        raise InputError("This link is in a newer format than this version of HoNK reads. Reload the page to upgrade.")
    return _decode_format_3(text, max_bytes) if text.startswith("v") else _decode_base_64(text, max_bytes)
