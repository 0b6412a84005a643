"""Parsing what users type in forms."""

import re
import unicodedata
from collections.abc import Sequence

from honk.errors import FieldError, FieldProblem
from honk.model.honour import Roll
from honk.model.limits import MAX_DICE, MAX_NUMBER

# Digits, plain or in groups of three with one kind of separator: a comma, point, space or apostrophe.
_NUMBER = re.compile(r"([+-]?) ?(\d{1,15}|[1-9]\d{0,2}([,. '’])\d{3}(?:\3\d{3}){0,3})")


def create_form_error(label: str, predicate: str) -> FieldError:
    """Return an error about the form field called `label`."""
    return FieldError([FieldProblem((), predicate, label)])


def parse_number(text: str, label: str, minimum: int = -MAX_NUMBER, maximum: int = MAX_NUMBER) -> int | None:
    """Return the whole number in `text`, or None if it is empty. Thousands separators are accepted."""
    cleaned = unicodedata.normalize("NFKC", text[:100]).strip().replace("−", "-").replace("–", "-")
    if not cleaned:
        return None
    if not (match := _NUMBER.fullmatch(cleaned)):
        raise create_form_error(label, f"is “{cleaned[:20]}”; it must be a whole number.")
    value = int(match[1] + re.sub(r"\D", "", match[2]))
    if not minimum <= value <= maximum:
        bound = f"minimum is {minimum:,}" if value < minimum else f"maximum is {maximum:,}"
        raise create_form_error(label, f"is {value:,}; the {bound}.")
    return value


def parse_required_number(text: str, label: str, minimum: int = -MAX_NUMBER, maximum: int = MAX_NUMBER) -> int:
    """Return the whole number in `text`, which must not be empty."""
    if (value := parse_number(text, label, minimum, maximum)) is None:
        raise create_form_error(label, "is empty. Enter a number.")
    return value


def parse_dice(text: str, label: str = "Dice") -> tuple[int, ...]:
    """Return the numbers in `text`, which has spaces, commas or plus signs between them."""
    parts = [part for part in re.split(r"[\s,+;]+", unicodedata.normalize("NFKC", text)) if part]
    if len(parts) > MAX_DICE:
        raise create_form_error(label, f"has {len(parts):,} numbers; the maximum is {MAX_DICE}.")
    return tuple(parse_required_number(part, label, 1) for part in parts)


def parse_torg_roll(text: str, sides: int, label: str = "Dice") -> Roll | None:
    """Return a typed honour roll. One number that the die cannot show is a total; anything else is the dice."""
    dice = parse_dice(text, label)
    return dice[0] if len(dice) == 1 and dice[0] > sides else dice or None


def format_roll(roll: int | Sequence[int] | None) -> str:
    """Return `roll` as it would be typed."""
    return str(roll or "") if roll is None or isinstance(roll, int) else " ".join(map(str, roll))
