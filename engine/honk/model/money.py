"""Money: named amounts, and reading them from text."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated

from honk.model.limits import MAX_MONEY, Name, Range
from honk.model.merging import Merge
from honk.text import normalize_name

MAX_CURRENCIES = 50
_AMOUNT = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}(?![0-9])|[0-9]{1,9}"
_WORD = r"(?!and\b)[^\W\d_]{1,30}"
_SEPARATOR = r"(?:\s*[,;+&]\s*(?:and\s+)?|\s+and\s+|\s+|\.?$)"
_PATTERNS = (
    rf"(?P<amount>{_AMOUNT}) ?(?P<name>{_WORD}(?: (?:pieces?|coins?))?){_SEPARATOR}",
    rf"(?P<name>{_WORD}(?: (?:pieces?|coins?))?):? ?(?P<amount>{_AMOUNT}){_SEPARATOR}",
)
_DEBT_WORDS = ("owe", "owes", "owed", "owing", "debt", "debts")


@dataclass(frozen=True, slots=True)
class Money:
    """An amount of one currency."""

    name: Annotated[Name, Merge.LATEST]
    amount: Annotated[int, Range(0, MAX_MONEY), Merge.COUNTER] = 0


def _match_amounts(pattern: str, text: str) -> list[Money]:
    """Return the amounts in `text` if all of it is repetitions of `pattern`, and otherwise none."""
    amounts, position = [], 0
    expression = re.compile(pattern, re.IGNORECASE)
    while position < len(text):
        match = expression.match(text, position)
        if not match or match["name"].lower() in _DEBT_WORDS:
            return []
        amounts.append(Money(match["name"], int(match["amount"].replace(",", ""))))
        position = match.end()
    return amounts


def parse_money(text: str) -> tuple[Money, ...]:
    """Return the amounts in `text`, such as "3 gold, 12 silver" or "silver 12".

    The result is empty if `text` has anything else in it, or names a currency twice.
    """
    cleaned = unicodedata.normalize("NFKC", text).strip()
    for pattern in _PATTERNS:
        amounts = _match_amounts(pattern, cleaned)
        currency_count = len({normalize_name(money.name) for money in amounts})
        if 0 < len(amounts) == currency_count <= MAX_CURRENCIES:
            return tuple(amounts)
    return ()


def format_money(amounts: tuple[Money, ...]) -> str:
    """Return the non-zero `amounts`, as in "3 gold, 12 silver"."""
    return ", ".join(f"{money.amount:,} {money.name}" for money in amounts if money.amount)
