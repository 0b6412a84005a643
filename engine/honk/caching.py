"""Memoization for functions of frozen data that is too large to hash on every call."""

from collections.abc import Callable
from functools import wraps

_VALUE_TYPES = frozenset({str, int, float, bool})


def _create_key(value: object) -> object:
    return (type(value), value) if type(value) in _VALUE_TYPES else id(value)


def memoize[**P, R](max_size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep a pure function's last `max_size` results.

    Texts and numbers are compared by value, and other arguments, which must never be mutated, by identity. An edit
    keeps the identity of each part that it does not change.
    """

    def decorate_function(function: Callable[P, R]) -> Callable[P, R]:
        # An entry holds its arguments, so that their ids cannot be reused while it is cached.
        cache: dict[tuple[object, ...], tuple[R, object, object]] = {}

        @wraps(function)
        def call_cached(*args: P.args, **kwargs: P.kwargs) -> R:
            key = tuple(map(_create_key, args))
            if kwargs:
                key += (tuple(kwargs), *map(_create_key, kwargs.values()))
            entry = cache.pop(key, None) or (function(*args, **kwargs), args, kwargs)
            cache[key] = entry
            if len(cache) > max_size:
                del cache[next(iter(cache))]
            return entry[0]

        return call_cached

    return decorate_function
