"""Prediction by partial matching (Cleary and Witten, 1984), primed with a dictionary, over a range coder.

It is slower than deflate and about a quarter shorter on a long campaign's names and numbers, which is what lets such
a link fit in a chat message. No library that the browser has can be primed. Every constant here is a part of format 3.
"""

from collections.abc import Callable, Iterator
from functools import cache

type Counts = dict[int, int]  # by the byte that followed a context

ORDERS = (16, 5, 3, 2, 1, 0)  # the lengths of the contexts that are tried, in bytes
END_SYMBOL = 256
CERTAINTY_WEIGHT = 12  # for a longest context that has only ever been followed by one byte
MIN_RANGE = 2**32
RANGE_BYTES = 5


@cache
def _prime_tables(dictionary: bytes) -> dict[bytes, Counts]:
    tables: dict[bytes, Counts] = {}
    for position in range(ORDERS[0], len(dictionary)):
        symbol = dictionary[position]
        for order in ORDERS:
            counts = tables.setdefault(dictionary[position - order : position], {})
            counts[symbol] = count = counts.get(symbol, 0) + 1
            if count > 1:
                break
    return tables


class _Model:
    """What has followed each context, in the dictionary and in the content so far."""

    def __init__(self, dictionary: bytes) -> None:
        self._primed_tables = _prime_tables(dictionary)
        self._tables: dict[bytes, Counts] = {}
        self._history = dictionary[-ORDERS[0] :].rjust(ORDERS[0])

    def _iterate_predictions(self) -> Iterator[tuple[Counts, int]]:
        """Yield the weights of the symbols that each context predicts, with the weight of an escape from it."""
        excluded: set[int] = set()
        for order in ORDERS:
            context = self._history[ORDERS[0] - order :]
            if not (counts := self._tables.get(context) or self._primed_tables.get(context)):
                continue
            factor = CERTAINTY_WEIGHT if order == ORDERS[0] and len(counts) == 1 else 1
            if weights := {
                symbol: (2 * count - 1) * factor for symbol, count in counts.items() if symbol not in excluded
            }:
                yield weights, len(weights)
                excluded.update(weights)
        yield {symbol: 1 for symbol in range(END_SYMBOL + 1) if symbol not in excluded}, 0

    def _count_symbol(self, symbol: int) -> None:
        for order in ORDERS:
            context = self._history[ORDERS[0] - order :]
            if (counts := self._tables.get(context)) is None:
                counts = self._tables[context] = dict(self._primed_tables.get(context, ()))
            counts[symbol] = count = counts.get(symbol, 0) + 1
            if count > 1:
                break
        self._history = self._history[1:] + symbol.to_bytes()

    def code_symbol(self, code_choice: Callable[[Counts, int], int | None]) -> int:
        """Return the next symbol. `code_choice` codes one of some weights or an escape, for which it returns None."""
        for weights, escape_weight in self._iterate_predictions():
            if (symbol := code_choice(weights, escape_weight)) is not None:
                if symbol != END_SYMBOL:
                    self._count_symbol(symbol)
                return symbol
        raise ValueError("The data escapes from the last context.")


class _Encoder:
    def __init__(self) -> None:
        self.symbol = 0
        self._low, self._range, self._byte_count = 0, 256**RANGE_BYTES, RANGE_BYTES

    def code_choice(self, weights: Counts, escape_weight: int) -> int | None:
        start = 0
        for symbol, weight in weights.items():
            if symbol == self.symbol:
                break
            start += weight
        step = self._range // (sum(weights.values()) + escape_weight)
        self._low += step * start
        self._range = step * weights.get(self.symbol, escape_weight)
        while self._range < MIN_RANGE:
            self._low, self._range, self._byte_count = self._low << 8, self._range << 8, self._byte_count + 1
        return self.symbol if self.symbol in weights else None

    def get_data(self) -> bytes:
        """Return a number in the final range, without the zeros at its end, which the decoder supplies."""
        return (-(-self._low // MIN_RANGE) * MIN_RANGE).to_bytes(self._byte_count).rstrip(b"\0")


class _Decoder:
    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data[RANGE_BYTES:])
        self._offset, self._range = int.from_bytes(data[:RANGE_BYTES].ljust(RANGE_BYTES, b"\0")), 256**RANGE_BYTES

    def code_choice(self, weights: Counts, escape_weight: int) -> int | None:
        step = self._range // (sum(weights.values()) + escape_weight)
        target, start = self._offset // step, 0
        chosen_symbol, chosen_weight = None, escape_weight or 1
        for symbol, weight in weights.items():
            if target < start + weight:
                chosen_symbol, chosen_weight = symbol, weight
                break
            start += weight
        self._offset -= step * start
        self._range = step * chosen_weight
        while self._range < MIN_RANGE:
            self._offset, self._range = (self._offset << 8) + next(self._bytes, 0), self._range << 8
        return chosen_symbol


def compress_content(content: bytes, dictionary: bytes) -> bytes:
    """Return `content` compressed with a model that has first read `dictionary`."""
    model, encoder = _Model(dictionary), _Encoder()
    for encoder.symbol in (*content, END_SYMBOL):
        model.code_symbol(encoder.code_choice)
    return encoder.get_data()


def decompress_data(data: bytes, dictionary: bytes, max_bytes: int) -> bytes:
    """Return the content of `data`, or its first `max_bytes`. Raises `ValueError` for some damage, but not all."""
    model, decoder, content = _Model(dictionary), _Decoder(data), bytearray()
    while len(content) < max_bytes and (symbol := model.code_symbol(decoder.code_choice)) != END_SYMBOL:
        content.append(symbol)
    return bytes(content)
