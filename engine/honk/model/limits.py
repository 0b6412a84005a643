"""Size limits, and the annotated types that carry them. Validation, forms and the JSON Schemas all read these."""

from typing import Annotated, NamedTuple

FORMAT_VERSION = 3

MAX_FILE_BYTES = 2_000_000
MAX_TOML_BYTES = 500_000
MAX_BACKUP_BYTES = 1_000_000_000
MAX_REFORMATTED_BACKUP_BYTES = 10_000_000
MAX_JSON_DEPTH = 20
MAX_JSON_CONTAINERS = 400_000
MAX_JSON_ENTRIES = 10_000
MAX_OVERLAPPING_SLOTS = 4
MAX_FORECAST_ADVENTURES = 100
MAX_FORECAST_BONUS = 20
MAX_FORECAST_ADDS = 50
MAX_DIFFICULTY = 12
MAX_DICE = 100
MAX_DIE_SIDES = 1_000
MAX_LOG_ENTRIES = 200
MAX_UNDO_STEPS = 100
MAX_VERSIONS = 30
MAX_COMBATANTS = 100
MAX_NUMBER = 10_000
MAX_MONEY = 999_999_999
MAX_UNITS = 9_900


class Range(NamedTuple):
    """The inclusive bounds of a number."""

    minimum: int
    maximum: int


class Length(NamedTuple):
    """The most characters in a text, or entries in a list."""

    maximum: int


class Syntax(NamedTuple):
    """The name of a syntax that a non-empty text must follow."""

    name: str


class Label(NamedTuple):
    """A field's name in the page, where it differs from the capitalized attribute name, and its hint."""

    text: str
    hint: str = ""


class Reference(NamedTuple):
    """The kinds of entry that a name can refer to. Forms suggest their names, and renames follow them."""

    kinds: tuple[str, ...]


Name = Annotated[str, Length(200)]
Line = Annotated[str, Length(1_000)]
Prose = Annotated[str, Length(50_000)]
Id = Annotated[str, Length(40), Syntax("id")]
DiceText = Annotated[str, Length(60), Syntax("dice")]
Number = Annotated[int, Range(-MAX_NUMBER, MAX_NUMBER)]
Count = Annotated[int, Range(0, MAX_NUMBER)]
Positive = Annotated[int, Range(1, MAX_NUMBER)]
Total = Annotated[int, Range(-1_000_000_000, 1_000_000_000)]
Serial = Annotated[int, Range(0, 2**53)]  # a counter, or milliseconds since 1970
Names = Annotated[tuple[Name, ...], Length(200)]
Dice = Annotated[tuple[Number, ...], Length(MAX_DICE)]
