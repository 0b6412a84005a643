import pytest
from hypothesis import given
from hypothesis import strategies as st

from honk.formats.suggestions import load_suggestions
from honk.generator.characters import generate_character
from honk.generator.concepts import explain_fit, list_concept_chips, parse_concept, rank_classes, score_pick
from honk.generator.vocabulary import load_built_in_vocabulary, normalize_words
from honk.model.pick import Pick
from honk.rulebook.overlay import overlay_packs
from honk.rules.career import evaluate_character
from tests.support.characters import BOOK, make_pack, read_data

BURGLAR = "a sneaky cat burglar who talks her way out of trouble"

# Model-labelled concepts, with the Skills that their character should have. At the first try 29 of the first 40
# passed, and the vocabulary was then widened for them. Of the last 40, which it was never changed for, 37 passed.
LABELLED_CONCEPTS = [
    ("a retired executioner who now keeps bees", ["Nature", "Influence"]),
    ("disgraced royal astronomer with a drinking problem", ["Lore", "Endurance"]),
    ("a nun who punches demons", ["Religion", "Brawn"]),
    ("swamp dweller who wrestles alligators", ["Nature", "Brawn"]),
    ("an anxious cartwright dragged into adventure", ["Mechanics"]),
    ("foul-mouthed ferrywoman", ["Athletics"]),
    ("tiny old lady who knits and knows everyone's secrets", ["Interaction"]),
    ("a pyrotechnician for the king's birthday parties", ["Arcana"]),
    ("wandering dentist", ["Healing"]),
    ("ex-cultist trying to make amends", ["Arcana", "Religion"]),
    ("bookish girl who fences in secret", ["Lore", "Finesse"]),
    ("a gentle giant who carries the wounded", ["Brawn", "Healing"]),
    ("travelling wine taster and spy", ["Guile"]),
    ("mudlark who dredges up cursed trinkets", ["Detection"]),
    ("a silver-haired matron who runs a thieves' den", ["Stealth"]),
    ("overconfident noble's son with a fancy sword", ["Influence"]),
    ("deaf sharpshooter", ["Detection"]),
    ("lamplighter who sees ghosts", ["Religion"]),
    ("cattle rustler", ["Riding"]),
    ("a ballerina turned assassin", ["Stealth", "Movement"]),
    ("orphaned falconer from the highlands", ["Nature"]),
    ("he reads entrails and is usually wrong", ["Religion"]),
    ("a bellringer with a hunchback and enormous arms", ["Brawn"]),
    ("plucky newspaper seller", ["Interaction"]),
    ("shy necromancer who only wants friends", ["Arcana"]),
    ("drill instructor who yells a lot", ["Influence"]),
    ("a diplomat's bodyguard, always vigilant", ["Detection"]),
    ("cheesemonger seeking vengeance", ["Influence"]),
    ("someone who can talk to horses", ["Riding"]),
    ("failed poet, competent swimmer", ["Expression", "Athletics"]),
    ("an aeronaut who builds flying machines", ["Mechanics"]),
    ("pious leper on a pilgrimage", ["Religion"]),
    ("card-counting riverboat cheat", ["Guile"]),
    ("a taxidermist obsessed with rare beasts", ["Nature"]),
    ("sleepy watchman one week from retirement", ["Detection"]),
    ("lion tamer", ["Nature"]),
    ("she sings to the storm and it answers", ["Expression", "Arcana"]),
    ("unscrupulous relic seller", ["Influence"]),
    ("battlefield looter with a conscience", ["Stealth"]),
    ("a mute swordswoman sworn to protect a child", ["Athletics"]),
    ("a washed-up jouster who teaches children", ["Riding"]),
    ("grim ferryman of the dead", ["Arcana"]),
    ("chatty barber with steady hands", ["Healing"]),
    ("a rat-faced informant", ["Guile"]),
    ("nomadic storyteller of the dunes", ["Expression"]),
    ("princess pretending to be a stable boy", ["Riding", "Guile"]),
    ("an excommunicated bishop out for revenge", ["Religion"]),
    ("bear-sized baker", ["Brawn"]),
    ("she maps caves for a living", ["Detection"]),
    ("sickly heir who dabbles in the occult", ["Arcana"]),
    ("a jovial siege engineer", ["Mechanics"]),
    ("truffle hunter with a pig", ["Nature"]),
    ("fast-talking auctioneer", ["Influence"]),
    ("an ancient crone who brews moonshine", ["Arcana"]),
    ("dishonoured palace guard", ["Detection"]),
    ("teenage prodigy who sets things on fire", ["Arcana"]),
    ("a contortionist who squeezes through windows", ["Movement"]),
    ("tax evader on the lam", ["Stealth"]),
    ("stoic whaler with a peg leg", ["Nature"]),
    ("keeper of the royal hounds", ["Nature"]),
    ("a librarian who hits people with books", ["Lore"]),
    ("smooth operator", ["Influence"]),
    ("traumatised war nurse", ["Healing"]),
    ("tunnel rat who defuses traps", ["Mechanics"]),
    ("fire-and-brimstone street preacher", ["Religion"]),
    ("a mime who has taken a vow of silence", ["Expression"]),
    ("goat-riding mountain postwoman", ["Riding"]),
    ("kleptomaniac choirboy", ["Finesse"]),
    ("hard-drinking dwarven shieldbearer", ["Endurance"]),
    ("an eel fisherman who hears voices", ["Nature"]),
    ("professional duellist for cowards", ["Finesse"]),
    ("glassblower with a short fuse", ["Finesse"]),
    ("a sculptor who robs graves for reference", ["Expression"]),
    ("wannabe dragon slayer", ["Lore"]),
    ("sommelier and occasional poisoner", ["Healing"]),
    ("she can smell a lie", ["Detection"]),
    ("bumbling court magician", ["Arcana"]),
    ("lumberjack poet", ["Nature", "Expression"]),
    ("a lookout for a gang of smugglers", ["Detection"]),
    ("cloistered scribe seeing the world at last", ["Communication"]),
]


def list_concept_names(text, book=BOOK):
    return [name for _, name in parse_concept(text, book).matches]


def test_the_vocabulary_is_wide_normalized_and_names_only_what_exists():
    vocabulary, suggestions = load_built_in_vocabulary(), load_suggestions(BOOK)
    assert len(vocabulary.concept_keys) >= 2_000
    assert [term for term in vocabulary.concept_keys if normalize_words(term) != term] == []
    assert vocabulary.stop_words.isdisjoint(vocabulary.concept_keys)
    known_names = {
        "skills": {skill.name for skill in BOOK.skills.values()},
        "specialties": {specialty.name for specialty in suggestions.specialties.values()},
        "equipment": set(BOOK.catalog.iterate_names()),
        "styles": {*suggestions.styles, *(magic.name for magic in BOOK.magic.values())},
        "trades": {*suggestions.crafts, *suggestions.vocations},
        "attributes": set(BOOK.attributes),
    }
    for concept in vocabulary.concepts.values():
        for field, names in known_names.items():
            assert set(getattr(concept, field)) <= names, concept.name


def test_phrases_inflections_and_stop_words():
    profile = parse_concept(BURGLAR, BOOK)
    assert profile.matches == (("sneaky", "Sneak"), ("cat burglar", "Burglar"), ("talks", "Talk"), ("trouble", "Liar"))
    assert profile.unknown_words == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SNÉAKING", ["Sneak"]),
        ("lies, spied", ["Liar", "Spy"]),
        ("the queen’s", ["Noble"]),
        ("Silver-Tongued", ["Talk"]),
        ("stormcaller", ["Elementalist"]),
        ("pirate pirate", ["Pirate"]),
        ("a knight with no magic", ["Knight"]),
        ("hates the sea but fights", ["Fight"]),
        ("", []),
    ],
)
def test_word_forms(text, expected):
    assert list_concept_names(text) == expected


def test_unknown_words_are_reported_as_typed():
    assert parse_concept("a Zorbly thief, zorbly and นักรบ", BOOK).unknown_words == ("Zorbly", "นักรบ")


@given(st.text(max_size=300))
def test_any_text_ranks_every_class(text):
    assert len(rank_classes(parse_concept(text, BOOK), BOOK)) == len(BOOK.classes)


@pytest.mark.parametrize(
    ("text", "pick"),
    [
        ("burglar", Pick("specialty", "Pick Locks")),
        ("sneaky", Pick("skill", "Stealth")),
        ("lie", Pick("specialty", "Bluff", skill="Guile")),
        ("archer", Pick("proficiency", "Heavy Missiles")),
        ("blacksmith", Pick("boost", "craft:Smith")),
        ("brawler", Pick("combat", "Advanced")),
        ("witch", Pick("magic", "Witchcraft")),
    ],
)
def test_a_word_scores_related_picks_only(text, pick):
    profile = parse_concept(text, BOOK)
    assert score_pick(pick, profile, BOOK) > 0.5
    assert score_pick(Pick("skill", "Riding"), profile, BOOK) == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BURGLAR, "Thief"),
        ("Sneak", "Thief"),
        ("swashbuckling", "Gallant"),
        ("Fight", "Fighter"),
        ("Heal", "Healer"),
        ("Cast", "Witch"),
        ("Shoot", "Ranger"),
        ("holy warrior", "Paladin"),
        ("made a pact with a devil", "Diabolist"),
        *((entry.name, entry.name) for entry in BOOK.classes.values()),
    ],
)
def test_the_best_class_ranks_first_and_is_generated(text, expected):
    assert rank_classes(parse_concept(text, BOOK), BOOK)[0].name == expected
    assert generate_character(BOOK, 1, concept=text).class_name == expected


def test_an_empty_concept_keeps_the_order_of_the_book():
    assert rank_classes(parse_concept("", BOOK), BOOK) == list(BOOK.classes.values())


def test_a_concept_that_no_class_fits_is_built_classless():
    wizard = generate_character(BOOK, 1, concept="wizard")
    assert wizard.class_name == ""
    assert Pick("magic", "Wizardry", cost=4) in wizard.get_level(1).picks


def test_the_fit_is_explained_for_each_word():
    career = evaluate_character(generate_character(BOOK, 1, concept=BURGLAR), BOOK)
    explanation = dict(explain_fit(career, parse_concept(BURGLAR, BOOK)))
    assert list(explanation) == ["sneaky", "cat burglar", "talks", "trouble"]
    assert "Stealth" in explanation["sneaky"]
    assert "Pick Locks" in explanation["cat burglar"]
    assert "Influence" in explanation["talks"]


def test_packs_extend_concepts_and_add_chips_and_names():
    concepts = [
        {"name": "Sailor", "words": ["Fenskipper"], "skills": ["Punting"]},
        {"name": "Wade", "words": ["eel catcher"], "skills": ["Punting"], "chip": True},
    ]
    spells = [{"name": "Marsh Lantern", "style": "Fenlight"}]
    book = overlay_packs(BOOK, (read_data(make_pack(skills=[{"name": "Punting"}], concepts=concepts, spells=spells)),))
    assert list_concept_chips(book) == [*list_concept_chips(BOOK), "Wade"]
    assert list_concept_names("fenskippers and an eel-catcher", book) == ["Sailor", "Wade"]
    for text in ("mariner", "wading", "punts"):
        assert score_pick(Pick("skill", "Punting"), parse_concept(text, book), book) == 1
    assert score_pick(Pick("magic", "Fenlight"), parse_concept("lantern", book), book) == 1
    assert parse_concept("fenskipper", BOOK).unknown_words == ("fenskipper",)


def test_generated_characters_have_the_skills_of_their_concepts():
    failures = []
    for seed, (text, expected_skills) in enumerate(LABELLED_CONCEPTS):
        career = evaluate_character(generate_character(BOOK, seed, concept=text), BOOK)
        assert career.problems == [], text
        if not set(expected_skills) <= {entry.title for entry in career.ledger.get_held("skill")}:
            failures.append(text)
    assert len(failures) <= 8, failures
