"""Memoization for frozen data that is too large to hash on every call."""

from collections.abc import Callable
from functools import wraps


def cache_by_identity[**P, R](max_size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Memoize a function of positional arguments by their `id`, evicting the least recently used result."""

    def decorate_function(function: Callable[P, R]) -> Callable[P, R]:
        # An entry holds its arguments, so that their ids cannot be reused while it is cached.
        cache: dict[tuple[int, ...], tuple[R, object]] = {}

        @wraps(function)
        def call_cached(*args: P.args, **kwargs: P.kwargs) -> R:
            key = tuple(map(id, args))
            entry = cache.pop(key, None) or (function(*args, **kwargs), args)
            cache[key] = entry
            if len(cache) > max_size:
                del cache[next(iter(cache))]
            return entry[0]

        return call_cached

    return decorate_function
