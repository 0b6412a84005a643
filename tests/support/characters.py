"""Builders for character files, as plain data."""

import json

from honk.formats.documents import read_file_bytes
from honk.formats.report import build_character_report
from honk.formats.rulebook import load_standard_book
from honk.rulebook.overlay import overlay_packs
from honk.rules.career import evaluate_character

BOOK = load_standard_book()
SCORES = dict.fromkeys(BOOK.attributes, 10) | {"HT": 12}


def make_pick(pick_type, name=None, payer=None, **fields):
    return {"type": pick_type, **({"name": name} if name else {}), **({"from": payer} if payer else {}), **fields}


FREE = [make_pick("specialty", "Juggle", "free", amount=3)]
DIABOLIST_CHOICES = [
    *(make_pick("proficiency", name, "class") for name in ("Rapier", "Sap", "Dart", "Sickle")),
    *(make_pick("specialty", name, "class", skill="Guile", amount=2) for name in ("Forgery", "Gamble")),
    make_pick("specialty", "Bribe", "class", skill="Influence", amount=2),
    make_pick("specialty", "Persuade", "class", skill="Influence"),
    make_pick("specialty", "Gossip", "class", skill="Interaction", amount=2),
]


def make_hero(*first_picks, free=FREE, by_level=None, **fields):
    """Return a legal classless character, plus `first_picks` at level 1 and the picks or choices in `by_level`."""
    later = {level: item if isinstance(item, dict) else {"picks": item} for level, item in (by_level or {}).items()}
    levels = [later.get(level, {}) for level in range(1, max(later, default=1) + 1)]
    levels[0] = levels[0] | {"picks": [*free, *first_picks]}
    return {"honk": 1, "attributes": SCORES, "vitality_roll": 3, "levels": levels} | fields


def make_diabolist(*first_picks, choices=DIABOLIST_CHOICES, **fields):
    return make_hero(*choices, *first_picks, **{"class": "Diabolist"}, **fields)


def make_pack(name="Fenland", **sections):
    return {"honk": 1, "name": name, **sections}


def make_class_member(*first_picks, picks=(), slots=(), counts_as="", name="Reeve", **fields):
    character_class = {"name": name, "counts_as": counts_as, "picks": list(picks), "slots": list(slots)}
    return make_hero(*first_picks, **{"class": name}, packs=[make_pack(classes=[character_class])], **fields)


def make_deed(bonus, roll=None, side="honour", **fields):
    return {"type": "deed", "side": side, "bonus": bonus, **({} if roll is None else {"roll": roll}), **fields}


def make_honour_record(*log, adds=0, spirit=10, packs=(), **start):
    standing = {"side": "honour", "adds": adds} if adds else {}
    return {"honk": 1, "honour": {"spirit": spirit, **standing, **start, "log": list(log)}, "packs": list(packs)}


def read_data(file):
    """Return the character or pack in the plain data `file`."""
    return read_file_bytes(json.dumps(file).encode())


def evaluate_file(file):
    character = read_data(file)
    return evaluate_character(character, overlay_packs(BOOK, character.packs))


def report_file(file):
    """Return what `honk check --json` says of `file`."""
    career = evaluate_file(file)
    return build_character_report(career, career.character.current_level)
