"""The rule dialog: a rule or a gloss, and a search of rules, glosses and the GM's rulings."""
