"""The worked examples, live examples and odds at the end of two rules pages."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from honk.formats.convert import structure_data
from honk.formats.rulebook import load_data_file
from honk.model.honour import HonourRecord
from honk.odds.dice import compute_check_probability, compute_honour_probability
from honk.rulebook.book import Rulebook
from honk.rules.honour.checks import HonourCheck
from honk.rules.honour.chronicle import compute_chronicle
from honk.views.formatting import format_percent
from honk.views.honour import describe_arithmetic, describe_entry, describe_outcome
from honk.views.plots import create_integer_axis, create_probability_axis, render_line_plot
from site_plugins.pages.rendering import render_page_template
from site_plugins.pages.tables import Row, render_table

CHECK_TARGETS = range(3, 25)
SPIRIT_SCORES = range(6, 15)
DEED_BONUSES = (8, 6, 4, 2)

# Renders the embedded tool of a page name.
type RenderTool = Callable[[str], Markup]


class WorkedExample(NamedTuple):
    """`steps` are the heading and the result of each entry."""

    title: str
    story: str
    steps: list[tuple[str, str]]


def _render_odds(axis_label: str, values: range, series: dict[str, list[float]]) -> Markup:
    plot = render_line_plot(
        f"Chance of success by {axis_label}. The table below has the figures.",
        create_integer_axis(axis_label, values[0], values[-1]),
        create_probability_axis(),
        {name: list(zip(values, probabilities, strict=True)) for name, probabilities in series.items()},
    )
    rows = (Row((value, *map(format_percent, row))) for value, *row in zip(values, *series.values(), strict=True))
    return render_page_template("supplements/odds.html", plot=plot, table=render_table((axis_label, *series), rows))


def _render_checks_appendix(book: Rulebook, render_tool: RenderTool) -> Markup:
    usual = book.numbers["usual_difficulty"]
    series = {
        f"{count} dice": [float(compute_check_probability(count, target, book)) for target in CHECK_TARGETS]
        for count in range(usual - 1, usual + 3)
    }
    odds = _render_odds("Target", CHECK_TARGETS, series)
    return render_page_template("supplements/checks-appendix.html", tool=render_tool("try-check"), odds=odds)


def _render_honour_appendix(book: Rulebook, render_tool: RenderTool) -> Markup:
    examples = []
    for example in load_data_file("worked-examples")["examples"]:
        chronicle = compute_chronicle(structure_data(example["honour"], HonourRecord), book)
        steps = [
            (describe_entry(step), f"{describe_arithmetic(step, book)} {describe_outcome(step)}")
            for step in chronicle.steps
        ]
        examples.append(WorkedExample(example["title"], example["story"], steps))
    is_unskilled = book.options["first_add_unskilled"]
    series = {
        f"Deed +{bonus}": [
            float(compute_honour_probability(HonourCheck("first-add", "honour", spirit, bonus, is_unskilled), book))
            for spirit in SPIRIT_SCORES
        ]
        for bonus in DEED_BONUSES
    }
    odds = _render_odds("Spirit", SPIRIT_SCORES, series)
    tool = render_tool("try-honour")
    return render_page_template("supplements/honour-appendix.html", examples=examples, tool=tool, odds=odds)


# By the id of the topic that each ends.
APPENDICES: dict[str, Callable[[Rulebook, RenderTool], Markup]] = {
    "checks": _render_checks_appendix,
    "honour": _render_honour_appendix,
}
