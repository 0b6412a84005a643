"""The forecast's page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.honour_log.state import list_honour_sections
from honk.app.context import ActionContext
from honk.app.form_parsing import parse_number, parse_required_number
from honk.app.results import PageView
from honk.app.tools.odds.state import DEED_ROWS, DEFAULT_FIELDS, ForecastForm
from honk.errors import InputError
from honk.model.honour import Side
from honk.odds.forecast import compute_forecast, get_other_side
from honk.rulebook.book import Rulebook
from honk.rules.honour.checks import Standing
from honk.text import format_count
from honk.views.controls import Action, MenuItem
from honk.views.formatting import format_median_wait, format_percent
from honk.views.plots import create_integer_axis, create_probability_axis, render_bar_plot
from honk.views.render import render_template

MIN_PROBABILITY_SHOWN = 1 / 20_000


class ForecastView(NamedTuple):
    """A forecast in words. `sides` has the chance of each side, if both are possible."""

    length: str
    mean: str
    sides: str
    wait: str
    other_side: str
    plot: Markup
    rows: Sequence[tuple[str, str]]


@lru_cache(maxsize=4)
def _create_forecast_view(
    start: Standing, side: Side, deeds: tuple[tuple[int, int], ...], adventure_count: int, book: Rulebook
) -> ForecastView:
    forecast, other_side = compute_forecast(start, side, dict(deeds), adventure_count, book), get_other_side(side)
    shown = {adds: float(chance) for adds, chance in forecast.adds.items() if chance >= MIN_PROBABILITY_SHOWN}
    mode, has_both_sides = max(shown, key=shown.__getitem__), min(shown) < 0
    axis_label = f"Adds in {side}" + (f" ({other_side} below 0)" if has_both_sides else "")
    plot = render_bar_plot(
        f"Chance of each number of adds. The likeliest is {mode}, at {format_percent(shown[mode])}. The table has all.",
        create_integer_axis(axis_label, min(shown), max(shown), margin=0.6),
        create_probability_axis(shown[mode]),
        list(shown.items()),
    )
    own_chance, other_chance = (
        format_percent(sum(chance for adds, chance in forecast.adds.items() if adds * sign > 0)) for sign in (1, -1)
    )
    return ForecastView(
        length=format_count(adventure_count, "adventure"),
        mean=f"{float(forecast.mean):.2f}",
        sides=f"{side} {own_chance}, {other_side} {other_chance}" if has_both_sides else "",
        wait=format_median_wait(forecast.median_wait),
        other_side=other_side,
        plot=plot,
        rows=[
            (f"{abs(adds)} in {side if adds > 0 else other_side}" if adds else "None", format_percent(chance))
            for adds, chance in shown.items()
        ],
    )


def _compute_view(fields: Mapping[str, str], book: Rulebook) -> ForecastView:
    side: Side = "corruption" if fields["side"] == "corruption" else "honour"
    adds, tally = parse_number(fields["adds"], "Adds", 0) or 0, parse_number(fields["tally"], "Tally", 0) or 0
    start = Standing(parse_required_number(fields["spirit"], "Spirit", 1), side if adds else None, adds, tally)
    weights = Counter({0: parse_number(fields["quiet"], "How often", 0) or 0})
    for index, (sign, _, _) in enumerate(DEED_ROWS):
        if weight := parse_number(fields[f"weight-{index}"], "How often", 0):
            weights[sign * parse_required_number(fields[f"bonus-{index}"], "A deed's bonus", 1)] += weight
    if not +weights:
        raise InputError("How often is 0 in every row. Enter at least 1 for one kind of adventure.")
    adventure_count = parse_required_number(fields["adventures"], "Adventures", 0)
    return _create_forecast_view(start, side, tuple((+weights).items()), adventure_count, book)


def render_forecast_page(context: ActionContext) -> PageView:
    """Return the form, and its forecast."""
    form, book, title = context.get_state(ForecastForm), context.book, "Honour forecast"
    if form.character_key and (summary := context.store.get_summary(form.character_key)) and not summary.is_binned:
        character = context.get_character(form.character_key)
        book, title = context.evaluate_career(character).book, f"Forecast for {character.display_name}"
    fields, forecast, error = DEFAULT_FIELDS | form.fields, None, ""
    try:
        forecast = _compute_view(fields, book)
    except InputError as input_error:
        error = str(input_error)
    row_labels = ["Deed" if sign > 0 else "Contrary deed" for sign, _, _ in DEED_ROWS]
    content = render_template("odds/page.html", fields=fields, row_labels=row_labels, forecast=forecast, error=error)
    return PageView(
        title, content, [MenuItem("Start again", Action("odds.reset"), "undo")], list_honour_sections("forecast")
    )
