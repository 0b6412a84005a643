"""The rule dialog."""

from itertools import islice

from honk.app.context import CHARACTER_PAGES, ActionContext
from honk.app.results import DialogView
from honk.app.tools.rules.glosses import index_glosses
from honk.app.tools.rules.search import search_topics
from honk.app.tools.rules.state import RuleDialog
from honk.rulebook.book import Rule, Rulebook
from honk.views.render import render_template
from honk.views.rules import build_rule_view


def _list_related_rules(rule: Rule, book: Rulebook) -> list[Rule]:
    """Return `rule`, and if it is the author's, the ruling that directly follows it."""
    rules = list(book.rules.values())
    following = islice(rules, rules.index(rule) + 1, rules.index(rule) + 2)
    return [
        rule,
        *(other for other in following if (rule.source, other.source, other.topic) == ("author", "ruling", rule.topic)),
    ]


def render_rule_dialog(context: ActionContext, state: RuleDialog) -> DialogView:
    """Return the search results, or the topic. Numbers are the open character's, and rulings this browser's."""
    library = context.book
    book = context.career.book if context.page in CHARACTER_PAGES and context.has_character else library
    gloss, rules = None, []
    is_searching = bool(state.query.strip())
    if not is_searching:
        gloss = index_glosses(library).get(state.topic) or index_glosses(book).get(state.topic)
        if rule := book.rules.get(gloss.rule if gloss else state.topic):
            rules = [rule] if gloss else _list_related_rules(rule, book)
    body = render_template(
        "rules/dialog.html",
        state=state,
        is_searching=is_searching,
        results=search_topics(state.query, library) if is_searching else [],
        gloss=gloss,
        rules=[build_rule_view(rule, book, library) for rule in rules],
    )
    return DialogView(gloss.title if gloss else rules[0].title if rules else "Search the rules", body)
