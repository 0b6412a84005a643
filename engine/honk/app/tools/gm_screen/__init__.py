"""The GM screen: one page of prices, odds, honour checks and rulings, generated from the rulebook."""
