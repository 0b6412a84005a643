"""The rules, by example: a title that states the rule, a file, its problem codes, and figures it must have."""

from tests.support.characters import (
    DIABOLIST_CHOICES,
    SCORES,
    make_class_member,
    make_deed,
    make_diabolist,
    make_hero,
    make_honour_record,
    make_pack,
    make_pick,
)

EXAMPLES = {}


def add_example(title, file, codes="", **figures):
    assert title not in EXAMPLES
    EXAMPLES[title] = file, sorted(codes.split()), figures


def make_house_rules(**options):
    return [make_pack(options=options)]


def make_specialty(name, amount=1, payer=None, **fields):
    return make_pick("specialty", name, payer, amount=amount, **fields)


def make_attempt(name, roll):
    return {"attribute": {"name": name, "roll": roll}}


WHY = "A season with the drovers"
LORE, DIE, SIMPLE = make_pick("skill", "Lore"), make_pick("vitality", roll=2), make_pick("combat", "Simple Flexible")
LATE_LORE, MAUL = LORE | {"why": WHY}, make_pick("attack", "Maul")
UPGRADE = make_pick("upgrade", "Advanced")

# Attributes
add_example(
    "An empty character is incomplete",
    {"honk": 1},
    "value-missing value-missing slot-unfilled",
    vitality=None,
)
add_example("Scores may start at 3 and at 19", make_hero(attributes=SCORES | {"ST": 3, "DX": 19}))
add_example(
    "Scores may not start at 2 or 20",
    make_hero(attributes=SCORES | {"ST": 2, "DX": 20}),
    "not-allowed not-allowed",
)
add_example("An unknown attribute is named", make_hero(attributes=SCORES | {"Strenth": 9}), "unknown-name")
add_example("A roll over the score raises it", make_hero(by_level={2: make_attempt("Piety", 11)}), PY=11)
add_example("A roll equal to the score does not", make_hero(by_level={2: make_attempt("PY", 10)}), PY=10)
add_example(
    "Each attempt is against the raised score",
    make_hero(by_level={2: make_attempt("PY", 11), 4: make_attempt("PY", 11)}),
    PY=11,
)
add_example(
    "No rise passes 19",
    make_hero(attributes=SCORES | {"PY": 18}, by_level={2: make_attempt("PY", 20), 8: make_attempt("PY", 20)}),
    PY=19,
)
add_example("Odd levels have no attempt", make_hero(by_level={5: make_attempt("PY", 20)}), "not-allowed", PY=10)
add_example("A d20 cannot show 21", make_hero(by_level={2: make_attempt("PY", 21)}), "not-allowed", PY=10)
add_example("An attempt waits for its roll", make_hero(by_level={2: {"attribute": {"name": "PY"}}}), "value-missing")
add_example("An attempt needs an attribute", make_hero(by_level={2: {"attribute": {"roll": 4}}}), "value-missing")

# Points and classes
add_example("The Diabolist costs 156", make_diabolist(), spent=156, left=14, vitality=15)
add_example("Each level brings 3 points", make_hero(level=9), earned=194)
add_example("Every point may be spent", make_diabolist(LORE, make_specialty("Law")), left=0)
add_example(
    "One point more is over budget",
    make_diabolist(LORE, make_specialty("Law"), make_pick("proficiency", "Mace")),
    "over-budget",
)
add_example(
    "Points cannot be borrowed from a later level",
    make_diabolist(LORE, make_specialty("Law"), by_level={2: [make_specialty("Hide")]}, level=5),
    "over-budget",
)
add_example(
    "Saved points can be spent later",
    make_diabolist(by_level={3: [make_specialty("Hide", 3), make_specialty("Law")]}),
    left=0,
)
add_example("A class may cost 160", make_class_member(picks=[make_pick("talent", "Second Wind", cost=160)]), left=10)
add_example(
    "A class may not cost 161",
    make_class_member(picks=[make_pick("talent", "Second Wind", cost=161)]),
    "class-too-costly",
)
add_example("An unknown class leaves its choices unmarked", make_diabolist() | {"class": "Diabolst"}, "unknown-name")
add_example("A plan is not today's sheet", make_hero(by_level={2: [LORE]}, level=1), spent=0, pools={})
add_example("A broken pick is still charged", make_hero(LORE, LORE), "already-held", spent=18, pools={"lore": 4})
add_example("A pick needs a name", make_hero(make_pick("craft")), "value-missing")
add_example("Starting points are a switch", make_hero(packs=make_house_rules(starting_points=200)), earned=200)
add_example("A pack sets a price", make_hero(LORE, packs=[make_pack(prices={"skill": 7})]), spent=7)

# Slots
add_example("An open slot is incomplete", make_diabolist(choices=DIABOLIST_CHOICES[1:]), "slot-unfilled", spent=156)
add_example("A fifth weapon fits no slot", make_diabolist(make_pick("proficiency", "Club", "class")), "slot-mismatch")
add_example(
    "A slot takes no group",
    make_diabolist(
        make_pick("proficiency", "Light Missiles", "class"), choices=DIABOLIST_CHOICES[:2] + DIABOLIST_CHOICES[3:]
    ),
    "slot-mismatch slot-unfilled",
)
add_example("Slots belong to level 1", make_hero(by_level={2: [make_specialty("Law", 1, "free")]}), "slot-mismatch")
GUILE = {"type": "specialty", "skill": "Guile", "points": 3, "spread": [2, 2]}
add_example(
    "Too few names cannot be completed",
    make_class_member(make_specialty("Bluff", 3, "class", skill="Guile"), slots=[GUILE]),
    "slot-mismatch slot-unfilled",
)
add_example(
    "Too many names do not fit",
    make_class_member(*(make_specialty(n, 1, "class", skill="Guile") for n in "ABC"), slots=[GUILE]),
    "slot-mismatch slot-unfilled",
)
add_example(
    "Overlapping slots take any arrangement that works",
    make_class_member(
        make_pick("skill", "Lore", "class"),
        make_pick("skill", "Riding", "class"),
        slots=[{"type": "skill", "among": ["Lore", "Riding"]}, {"type": "skill", "among": ["Lore"]}],
    ),
    spent=18,
)
add_example(
    "So do overlapping Specialty slots",
    make_class_member(
        make_specialty("Bluff", 2, "class", skill="Guile"),
        make_specialty("Law", 2, "class", skill="Lore"),
        slots=[{"type": "specialty", "points": 2}, {"type": "specialty", "skill": "Guile", "points": 2}],
    ),
    spent=20,
)
add_example(
    "A slot cannot add to a fixed Specialty",
    make_class_member(make_specialty("Law", 1, "class"), picks=[make_specialty("Law")], slots=[{"type": "specialty"}]),
    "doubles-class",
)
add_example(
    "Points cannot add to a class Specialty at level 1", make_diabolist(make_specialty("Scholarship")), "doubles-class"
)
add_example(
    "Free points cannot add to a slot's Specialty",
    make_diabolist(free=[make_specialty("Persuade", 1, "free"), make_specialty("Law", 2, "free")]),
    "doubles-class",
)
add_example("From level 2 they can", make_diabolist(by_level={2: [make_specialty("Scholarship")]}), spent=161)
NIGHT = make_pick("skill-bonus", "Lore", limit="at night")
add_example("Nor can a class's Skill bonus be added to", make_class_member(NIGHT, picks=[NIGHT]), "doubles-class")
add_example(
    "Nor its Vitality dice",
    make_class_member(DIE | {"from": "class"}, DIE, slots=[{"type": "vitality"}]),
    "doubles-class",
)

# Skills and pools
add_example(
    "A Skill pool grows to 13 with a Boost",
    make_hero(make_pick("boost", "Lore"), LORE, level=9),
    pools={"lore": 13},
    spent=15,
)
add_example(
    "Crafts and Vocations never grow",
    make_hero(make_pick("craft", "Cook"), make_pick("vocation", "Monk"), make_pick("boost", "Vocation: monk"), level=6),
    pools={"craft:cook": 3, "vocation:monk": 4},
    spent=20,
)
add_example("No Skill is learnt at level 2", make_hero(by_level={2: [LATE_LORE]}), "too-early")
add_example(
    "No Craft is learnt at level 3", make_hero(by_level={3: [make_pick("craft", "Cook", why=WHY)]}), "too-early"
)
add_example("A Skill from level 4 starts at 3", make_hero(by_level={4: [LATE_LORE]}, level=6), pools={"lore": 5})
add_example("A late Skill needs a reason", make_hero(by_level={4: [LORE]}), "value-missing")
add_example(
    "A pool takes one Boost",
    make_hero(LORE, make_pick("boost", "Lore"), by_level={5: [make_pick("boost", "lore")]}),
    "already-held",
    pools={"lore": 9},
)
add_example(
    "A Boost cannot come before its Skill",
    make_hero(make_pick("boost", "Lore"), by_level={4: [LATE_LORE]}),
    "missing-prerequisite",
)
add_example("A misspelt Boost is unknown", make_hero(LORE, make_pick("boost", "Lor")), "unknown-name")
add_example(
    "A pack's Skill is a Skill",
    make_hero(make_pick("skill", "Sailing"), packs=[make_pack(skills=[{"name": "Sailing"}])]),
    pools={"sailing": 4},
)

# Combat Pools
add_example(
    "A late Simple pool starts at 3", make_hero(by_level={4: [SIMPLE | {"why": WHY}]}), pools={"combat": 3}, spent=9
)
add_example(
    "A late Advanced pool starts at 8",
    make_hero(by_level={5: [make_pick("combat", "Advanced Flexible", why=WHY)]}),
    pools={"combat": 8},
    spent=15,
)
add_example(
    "An Advanced pool stops at 15", make_hero(make_pick("combat", "Advanced Combat"), level=9), pools={"combat": 15}
)
add_example(
    "There is only one Combat Pool",
    make_hero(SIMPLE, make_pick("combat", "Advanced")),
    "already-held",
    pools={"combat": 4},
    spent=27,
)
add_example(
    "An upgrade costs the difference",
    make_hero(SIMPLE, make_pick("boost", "Combat"), by_level={3: [UPGRADE]}),
    pools={"combat": 11},
    spent=24,
)
add_example(
    "Two upgrades in a level go in either order",
    make_hero(SIMPLE, by_level={3: [UPGRADE, make_pick("upgrade", "Advanced Flexible")]}),
    spent=18,
)
add_example(
    "Upgrades wait for level 3", make_class_member(SIMPLE, counts_as="Fighter", by_level={2: [UPGRADE]}), "too-early"
)
add_example(
    "A Paladin upgrades at level 2",
    make_class_member(SIMPLE, name="paladin", by_level={2: [UPGRADE]}),
    pools={"combat": 9},
)
add_example(
    "There is no way across", make_hero(SIMPLE, by_level={3: [make_pick("upgrade", "Simple Offensive")]}), "not-allowed"
)
add_example("An upgrade needs a pool", make_hero(by_level={3: [UPGRADE]}), "missing-prerequisite", pools={})
add_example("A misspelt Combat Pool is unknown", make_hero(make_pick("combat", "Advansed")), "unknown-name")

# Specialties
add_example(
    "A significant limitation costs 2",
    make_hero(make_specialty("Law", 3, limit="at sea")),
    spent=6,
    specialties={"juggle": 3},
)
add_example("A minor one costs 5", make_hero(make_specialty("Law", 2, limit="not on Sundays", minor=True)), spent=10)
add_example(
    "Different limitations do not add up",
    make_hero(
        make_specialty("Law"), make_specialty("Law", 2, limit="at sea"), make_specialty("Law", 2, limit="at court")
    ),
    spent=13,
)
add_example(
    "One limitation adds up, however it is typed",
    make_hero(make_specialty("Law", 2, limit="at sea"), make_specialty("LAW", 2, limit="At  Sea")),
    "over-cap",
)
add_example("The cap counts free points", make_hero(make_specialty("Juggle", 1, limit="by torchlight")), "over-cap")
add_example(
    "The cap is a switch",
    make_hero(make_specialty("Juggle"), packs=make_house_rules(bonus_cap=4)),
    specialties={"juggle": 4},
)
add_example("A Skill bonus needs a limitation", make_hero(make_pick("skill-bonus", "Lore")), "not-allowed")
add_example("A Skill bonus needs no Skill", make_hero(NIGHT), spent=2)
add_example(
    "Free points take no limitation", make_hero(free=[make_specialty("Law", 3, "free", limit="at sea")]), "not-allowed"
)
add_example("Free points buy only Specialties", make_hero(make_pick("skill", "Lore", "free")), "slot-mismatch")
add_example("A Specialty's Skill must exist", make_hero(make_specialty("Law", skill="Lor")), "unknown-name")

# Vitality
add_example(
    "Three dice at level 1 and one at each later level",
    make_hero(DIE, DIE, DIE, by_level={2: [DIE], 3: [DIE]}),
    vitality=25,
    spent=10,
)
add_example("Not four at level 1", make_hero(DIE, DIE, DIE, DIE), "over-cap")
add_example("Not two at a later level", make_hero(by_level={6: [DIE, DIE]}), "over-cap")
add_example(
    "Once in a career is a switch",
    make_hero(DIE, by_level={2: [DIE], 3: [DIE]}, packs=make_house_rules(later_vitality_dice="once")),
    "over-cap",
)
add_example("A d6 cannot show 0", make_hero(vitality_roll=0), "not-allowed")
add_example("A die waits for its roll", make_hero(make_pick("vitality")), "value-missing")
add_example("Vitality ignores a rise in Health", make_hero(by_level={2: make_attempt("HH", 20)}), HT=13, vitality=15)
add_example(
    "Unless the switch is on",
    make_hero(by_level={2: make_attempt("HT", 20)}, packs=make_house_rules(vitality_follows_health=True)),
    vitality=16,
)

# Proficiencies and attack bonuses
add_example(
    "Each tier has its price",
    make_hero(*(make_pick("proficiency", n) for n in ("Sap", "Heavy Axes", "Missiles", "All Armors", "All Shields"))),
    spent=24,
)
add_example(
    "A group covers its items in the same level",
    make_hero(make_pick("proficiency", "Sap"), make_pick("proficiency", "All Weapons")),
    "already-held",
    spent=31,
)
add_example(
    "A later group goes over them at full price",
    make_hero(make_pick("proficiency", "Sap"), by_level={2: [make_pick("proficiency", "Hammers")]}),
    spent=10,
)
add_example(
    "Chain Armour needs light armour by then",
    make_hero(make_pick("proficiency", "Chain Armour"), by_level={2: [make_pick("proficiency", "Hide")]}),
    "missing-prerequisite",
)
add_example("One chain item does not", make_hero(make_pick("proficiency", "Hauberk")), spent=1)
PLATE = [make_pack(equipment=[{"name": "Plate Armour", "needs": ["Chain Armour"]}])]
add_example(
    "A pack adds a prerequisite",
    make_hero(make_pick("proficiency", "Plate Armour"), packs=PLATE),
    "missing-prerequisite",
    spent=3,
)
add_example("A maneuver is no proficiency", make_hero(make_pick("proficiency", "Trip")), "not-allowed")
add_example("A misspelt weapon is unknown", make_hero(make_pick("proficiency", "Dager")), "unknown-name")
add_example("Attack bonuses wait for level 3", make_hero(by_level={2: [MAUL]}), "too-early")
add_example(
    "A Gallant's come at level 2",
    make_class_member(counts_as="Gallant", by_level={2: [make_pick("attack", "Feint")]}),
    attacks={"feint": 1},
)
add_example("But not at level 1", make_class_member(MAUL, counts_as="Gallant"), "too-early")
HAMMERS = make_pick("attack", "Heavy Hammers")
add_example(
    "Weapon and group bonuses stack",
    make_hero(by_level={3: [MAUL, MAUL, MAUL, HAMMERS]}),
    attacks={"maul": 4, "greatclub": 1, "heavy-flail": 1},
    spent=18,
)
add_example("A weapon takes three", make_hero(by_level={3: [MAUL] * 4}), "over-cap")
add_example("A group takes one", make_hero(by_level={3: [HAMMERS], 7: [HAMMERS]}), "over-cap")
add_example(
    "Full groups, armour and shields take none",
    make_hero(by_level={3: [make_pick("attack", n) for n in ("Axes", "Light Armour", "Buckler")]}),
    "not-allowed " * 3,
    attacks={},
)

# Magic, talents and the GM
add_example("The rulebook's price for magic holds", make_hero(make_pick("magic", "Diabolism", cost=4)), spent=8)
add_example(
    "Other magic costs 4 to 8",
    make_hero(make_pick("magic", "Runes", level=2, cost=8), make_pick("magic", "runes", cost=4)),
    spent=12,
)
add_example(
    "Not 3 or 9",
    make_hero(make_pick("magic", "Runes", cost=3), make_pick("magic", "Song", cost=9)),
    "not-allowed not-allowed",
)
add_example("And its price must be entered", make_hero(make_pick("magic", "Runes")), "value-missing")
add_example(
    "Levels of magic come in order", make_hero(make_pick("magic", "Runes", level=2, cost=5)), "missing-prerequisite"
)
add_example(
    "The lower level cannot come later",
    make_hero(make_pick("magic", "Runes", level=2, cost=5), by_level={2: [make_pick("magic", "Runes", cost=5)]}),
    "missing-prerequisite",
)
add_example("A talent cannot be bought", make_hero(make_pick("talent", "Luck", cost=5)), "not-allowed", spent=5)
add_example(
    "A talent's pool stops at 13",
    make_hero(make_pick("talent", "Luck", "gm", pool=8, why=WHY), level=9),
    pools={"luck": 13},
)
add_example("A talent takes no Boost", make_diabolist(make_pick("boost", "fiendish_pool")), "not-allowed")
add_example(
    "A grant is free and skips the gates",
    make_hero(MAUL | {"from": "gm", "why": WHY}),
    spent=0,
    attacks={"maul": 1},
)
add_example(
    "A Skill granted at level 2 starts at 3", make_hero(by_level={2: [LATE_LORE | {"from": "gm"}]}), pools={"lore": 3}
)
add_example(
    "A grant may add to a class Specialty at level 1",
    make_diabolist(make_specialty("Wizardry", 1, "gm", why=WHY)),
    spent=156,
)
add_example(
    "And to a class's Vitality dice",
    make_class_member(DIE | {"from": "class"}, DIE | {"from": "gm", "why": WHY}, slots=[{"type": "vitality"}]),
    vitality=19,
)
add_example("A grant needs a reason", make_hero(LORE | {"from": "gm"}), "value-missing")
add_example("Other rules hold for a grant", make_hero(LORE, by_level={2: [LATE_LORE | {"from": "gm"}]}), "already-held")
CURSE = make_pick("adjust", "PY", amount=-3, why=WHY)
add_example(
    "An adjustment comes before the attempt", make_hero(by_level={2: make_attempt("PY", 8) | {"picks": [CURSE]}}), PY=8
)
add_example(
    "Points and Vitality can be adjusted",
    make_hero(*(make_pick("adjust", n, amount=4, why=WHY) for n in ("points", "Vitality"))),
    earned=174,
    vitality=19,
)
add_example(
    "Taking points away can leave a debt",
    make_diabolist(make_pick("adjust", "points", amount=-15, why=WHY)),
    "over-budget",
)
add_example(
    "An adjustment needs a reason and an amount",
    make_hero(make_pick("adjust", "points")),
    "value-missing value-missing",
)

# Honour
add_example(
    "A total of 20 gains the first add",
    make_honour_record(make_deed(3, 20, "corruption")),
    side="corruption",
    adds=1,
    skill=11,
)
add_example("A total of 19 does not", make_honour_record(make_deed(3, 19)), side=None, adds=0, skill=None)
add_example("A 10 and a 20 roll again", make_honour_record(make_deed(1, [10, 20, 1])), adds=1)
add_example("Other dice do not", make_honour_record(make_deed(1, [19, 9])), "not-allowed", adds=0)
add_example("A last 10 is unfinished", make_honour_record(make_deed(1, [10])), "not-allowed")
add_example("A total below 1 cannot be rolled", make_honour_record(make_deed(1, 0)), "not-allowed")
add_example(
    "Unskilled, a 20 stands",
    make_honour_record(make_deed(3, [20]), packs=make_house_rules(first_add_unskilled=True)),
    adds=1,
)
add_example(
    "A deed equal to the adds is tallied, and its roll ignored",
    make_honour_record(make_deed(2, 99), adds=2),
    adds=2,
    tally=2,
)
add_example(
    "A deed at the top of the category is left out", make_honour_record(make_deed(6, 19), spirit=9, adds=4), adds=4
)
add_example("One over it counts", make_honour_record(make_deed(7, 11), spirit=9, adds=4), adds=5)
add_example(
    "The category's size is a switch",
    make_honour_record(make_deed(3, 19), adds=2, packs=make_house_rules(honour_category_size=2)),
    adds=3,
)
add_example("An add check keeps the tally", make_honour_record(make_deed(5, 19), adds=1, tally=2), adds=2, tally=2)
add_example(
    "A failed tally roll clears the tally",
    make_honour_record({"type": "tally", "roll": 2}, adds=2, tally=5),
    adds=2,
    tally=0,
)
add_example(
    "A tally roll that is not due is kept and ignored",
    make_honour_record({"type": "tally", "roll": 50}, adds=2, tally=4),
    adds=2,
    tally=4,
)
add_example(
    "Losing the last add clears side and tally",
    make_honour_record(make_deed(3, 19, "corruption"), adds=1, tally=2),
    side=None,
    tally=0,
)
add_example("A low roll keeps the add", make_honour_record(make_deed(3, 18, "corruption"), adds=1), adds=1)
add_example(
    "An adventure has one award on a side",
    make_honour_record(
        make_deed(1, 3, adventure="Fens"),
        make_deed(1, 3, "corruption", adventure="Fens"),
        make_deed(9, 19, adventure=" fens"),
    ),
    "not-allowed",
    adds=0,
)
add_example(
    "Later entries wait for a roll", make_honour_record(make_deed(1), make_deed(9, 19)), "value-missing", adds=0
)
add_example("Spirit can rise", make_honour_record({"type": "set", "spirit": 12}, adds=2), skill=14)
add_example("Adds need a side", make_honour_record({"type": "set", "adds": 2}), "value-missing")
add_example("A record needs Spirit", {"honk": 1, "honour": {}}, "value-missing")
