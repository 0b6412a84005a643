"""Small SVG plots. Their colours come from the page's theme, and their data is also given in words."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from honk.views.render import render_template

WIDTH, HEIGHT = 400, 240
LEFT, RIGHT, TOP, BOTTOM = 58, 388, 12, 196
MAX_BAR_WIDTH = 40

type Points = Sequence[tuple[int, float]]


class Axis(NamedTuple):
    """An axis, with the value and text of each tick."""

    label: str
    minimum: float
    maximum: float
    ticks: list[tuple[float, str]]

    def scale_value(self, value: float, start: int, end: int) -> float:
        """Return the coordinate of `value` on an axis that is drawn from `start` to `end`."""
        return round(start + (value - self.minimum) / ((self.maximum - self.minimum) or 1) * (end - start), 1)


class Bar(NamedTuple):
    """A bar, in SVG coordinates."""

    x: float
    y: float
    width: float
    height: float


def create_integer_axis(label: str, minimum: int, maximum: int, *, margin: float = 0) -> Axis:
    """Return an axis with about eight ticks on whole numbers."""
    step = max(1, ceil((maximum - minimum) / 8))
    ticks = [(float(tick), str(tick)) for tick in range(minimum + -minimum % step, maximum + 1, step)]
    return Axis(label, minimum - margin, maximum + margin, ticks)


def create_probability_axis(maximum: float = 1) -> Axis:
    """Return an axis of percentages that reaches at least `maximum`."""
    top = ceil(maximum * 5) * 20
    return Axis("Chance", 0, top / 100, [(tick / 100, f"{tick}%") for tick in range(0, top + 1, top // 4)])


def _render_plot(description: str, x: Axis, y: Axis, lines: Mapping[str, str], bars: Sequence[Bar]) -> Markup:
    return render_template(
        "plot.html",
        description=description,
        x_label=x.label,
        y_label=y.label,
        x_ticks=[(x.scale_value(value, LEFT, RIGHT), text) for value, text in x.ticks],
        y_ticks=[(y.scale_value(value, BOTTOM, TOP), text) for value, text in y.ticks],
        lines=lines,
        bars=bars,
        box={"width": WIDTH, "height": HEIGHT, "left": LEFT, "right": RIGHT, "bottom": BOTTOM},
        centre={"x": (LEFT + RIGHT) / 2, "y": (TOP + BOTTOM) / 2},
    )


def render_line_plot(description: str, x: Axis, y: Axis, series: Mapping[str, Points]) -> Markup:
    """Return a line for each of `series`. Those with a name are in the legend."""
    lines = {
        name: " ".join(
            f"{x.scale_value(across, LEFT, RIGHT)},{y.scale_value(up, BOTTOM, TOP)}" for across, up in points
        )
        for name, points in series.items()
    }
    return _render_plot(description, x, y, lines, ())


def render_bar_plot(description: str, x: Axis, y: Axis, points: Points) -> Markup:
    """Return a bar for each of `points`."""
    width = round(min((RIGHT - LEFT) / (x.maximum - x.minimum) * 0.8, MAX_BAR_WIDTH), 1)
    tops = ((x.scale_value(across, LEFT, RIGHT), y.scale_value(up, BOTTOM, TOP)) for across, up in points)
    bars = [Bar(round(centre - width / 2, 1), top, width, round(BOTTOM - top, 1)) for centre, top in tops]
    return _render_plot(description, x, y, {}, bars)
