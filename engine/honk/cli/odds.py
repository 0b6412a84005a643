"""`honk odds`: an exact forecast of honour adds."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable

from honk.cli.books import RulebookProvider
from honk.cli.terminal import print_json, print_lines
from honk.errors import InputError
from honk.odds.forecast import compute_forecast
from honk.rules.honour.checks import Standing
from honk.views.formatting import format_median_wait, format_percent


def _parse_deed_weights(deeds: Iterable[str]) -> Counter[int]:
    weights: Counter[int] = Counter()
    for deed in deeds:
        bonus, _, weight = deed.partition(":")
        try:
            weights[int(bonus)] += int(weight or 1)
        except ValueError:
            raise InputError(f"--deed is “{deed}”; it must be a bonus, or a bonus and a weight as in 2:3.") from None
    return weights


def run_command(options: Namespace) -> int:
    """Print the probability of each number of adds after `--adventures`."""
    start = Standing(options.spirit, "honour" if options.adds else None, options.adds, options.tally)
    book = RulebookProvider(options.pack).get_full_book()
    forecast = compute_forecast(start, "honour", _parse_deed_weights(options.deed), options.adventures, book)
    if options.json:
        adds = {str(count): float(probability) for count, probability in forecast.adds.items()}
        print_json({"adds": adds, "mean": float(forecast.mean), "wait": forecast.median_wait})
        return 0
    rows = (f"{count:>4} {format_percent(probability):>8}" for count, probability in forecast.adds.items())
    print_lines("Adds   Chance", *rows, f"Mean: {float(forecast.mean):.2f} adds")
    print_lines(f"Typical wait for the next add: {format_median_wait(forecast.median_wait)}")
    if min(forecast.adds) < 0:
        print_lines("Adds below 0 are on the other side.")
    return 0
