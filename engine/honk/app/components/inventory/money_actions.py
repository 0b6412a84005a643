"""Gaining and spending the open character's money."""

from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.form_parsing import create_form_error, parse_required_number
from honk.app.results import ActionResult
from honk.errors import InputError
from honk.model.limits import MAX_MONEY
from honk.model.money import Money
from honk.text import normalize_name


def change_money(context: ActionContext, amount: str = "", currency: str = "", spend: bool = False) -> ActionResult:
    """Add `amount` of `currency` to the character's money, or with `spend` or a minus sign take it away."""
    character = context.character
    signed_amount = parse_required_number(amount, "Amount", -MAX_MONEY, MAX_MONEY)
    if not signed_amount:
        raise create_form_error("Amount", "is 0; the minimum is 1.")
    if not normalize_name(currency).strip("-"):
        raise create_form_error("Currency", "is empty. Enter one, such as silver.")
    is_spent, size = spend or signed_amount < 0, abs(signed_amount)
    amounts = {normalize_name(money.name): money for money in character.money}
    previous = amounts.get(normalize_name(currency), Money(" ".join(currency.split())))
    if is_spent and size > previous.amount:
        raise InputError(
            f"{character.display_name} has {previous.amount:,} {previous.name}, and cannot spend {size:,}."
        )
    money = amounts[normalize_name(currency)] = replace(
        previous, amount=previous.amount + (-size if is_spent else size)
    )
    changed = replace(character, money=tuple(amounts.values()))
    return ActionResult(
        change=context.change_character(changed, f"{'spending' if is_spent else 'adding'} {size:,} {money.name}"),
        notice=f"{'Spent' if is_spent else 'Added'} {size:,} {money.name}. Now {money.amount:,}.",
    )
