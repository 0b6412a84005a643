"""Collecting timings side by side, and printing them."""

import os
import time
from collections.abc import Callable, Iterable
from statistics import median, quantiles

ROUND_COUNT = int(os.environ.get("BENCH_ROUNDS", "3"))

type Metrics = dict[str, float]


def collect_medians[T](
    measure: Callable[[T], Metrics], subjects: Iterable[T], round_count: int = ROUND_COUNT
) -> list[Metrics]:
    """Measure each of `subjects` in turn, round after round, so that a busy moment falls on all alike."""
    subjects = list(subjects)
    rounds = [[measure(subject) for subject in subjects] for _ in range(round_count)]
    return [{name: median(run[name] for run in runs) for name in runs[0]} for runs in zip(*rounds, strict=True)]


def compute_95th_percentile(values: Iterable[float]) -> float:
    """Return the value that 95% of `values` do not exceed."""
    return quantiles(values, n=20, method="inclusive")[-1]


def time_call(function: Callable[[], object]) -> float:
    """Return the milliseconds that `function` takes."""
    start = time.perf_counter()
    function()
    return (time.perf_counter() - start) * 1000


def print_row(*cells: str) -> None:
    """Print a row of a Markdown table."""
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*headings: str) -> None:
    """Start a table whose first column is text, and the others numbers."""
    print()
    print_row(*headings)
    print_row("---", *["--:"] * (len(headings) - 1))


def print_target_heading(title: str, first: str, second: str) -> None:
    """Start a table for `print_ratio` and `print_limit`."""
    print_heading(title, first, second, "Ratio", "Target", "Result")


def print_ratio(
    label: str, numerator: float, denominator: float, *, minimum: float = 0, maximum: float = 0, unit: str = "ms"
) -> None:
    """Print two metrics, their ratio, and whether it is within `minimum` or `maximum`, if either is given."""
    ratio = numerator / denominator
    target, is_met = (f"≥ {minimum:g}", ratio >= minimum) if minimum else (f"≤ {maximum:g}", ratio <= maximum)
    verdict = (target, "met" if is_met else "MISSED") if minimum or maximum else ("", "")
    print_row(label, f"{numerator:,.0f} {unit}", f"{denominator:,.0f} {unit}", f"{ratio:.2f}", *verdict)


def print_limit(label: str, value: float, maximum: float, unit: str = "ms") -> None:
    """Print a figure, and whether it is at most `maximum`."""
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print_row(label, f"{figure} {unit}", "", "", f"≤ {maximum:g}", "met" if value <= maximum else "MISSED")
