"""This project's one-line glosses, as topics of the rule dialog."""

from collections.abc import Sequence
from typing import NamedTuple

from honk.caching import memoize
from honk.formats.suggestions import load_suggestions
from honk.rulebook.book import Rulebook
from honk.text import join_words, normalize_name
from honk.views.formatting import get_attribute_name
from honk.views.talents import describe_pool_uses, describe_spell


class Gloss(NamedTuple):
    """A name with its gloss, some labelled facts, and the id of the rule that governs it."""

    title: str
    kind: str
    text: str
    facts: Sequence[tuple[str, str]]
    rule: str
    is_homebrew: bool = False


@memoize(4)
def index_glosses(book: Rulebook) -> dict[str, Gloss]:
    """Return the gloss of every attribute, Skill, Combat Pool, Specialty, talent and spell, by topic."""
    specialties = load_suggestions(book).specialties
    names_by_skill: dict[str, list[str]] = {}
    for specialty in specialties.values():
        names_by_skill.setdefault(normalize_name(specialty.skill), []).append(specialty.name)
    glosses = {
        f"attribute:{code}": Gloss(item.name, "Attribute", item.gloss, (), "making-a-check")
        for code, item in book.attributes.items()
    }
    for key, skill in book.skills.items():
        facts = [
            ("Usual attribute", get_attribute_name(skill.attribute, book)),
            ("Typical Specialties", join_words(names_by_skill.get(key, [])[:10])),
        ]
        glosses[f"skill:{key}"] = Gloss(
            skill.name, "Skill", skill.text, facts, "skill-pools", book.get_source("skills", key) == "house"
        )
    for key, pool in book.combat_pools.items():
        facts = [
            (
                "Spend it on" if stance == "any" else stance.capitalize(),
                ", ".join(book.combat_rolls[use].name for use in uses),
            )
            for stance, uses in pool.uses.items()
        ]
        glosses[f"combat:{key}"] = Gloss(pool.title, "Combat Pool", pool.gloss, facts, "combat-pools")
    for key, specialty in specialties.items():
        facts = [("Skill", specialty.skill), ("Usual attribute", get_attribute_name(specialty.attribute, book))]
        glosses[f"specialty:{key}"] = Gloss(
            specialty.name, "Specialty", specialty.text, facts, "specialties", key in book.specialties
        )
    for key, talent in book.talents.items():
        if key not in book.rules:
            facts = [("Pool", describe_pool_uses(talent)), *((action.name, action.text) for action in talent.actions)]
            glosses[f"talent:{key}"] = Gloss(
                talent.name, "Talent", talent.text, facts, "talents", book.get_source("talents", key) == "house"
            )
    for key, spell in book.spells.items():
        glosses[f"spell:{key}"] = Gloss(
            spell.name, "Spell", spell.text, [("Figures", describe_spell(spell))], "spells", True
        )
    return glosses
