"""The packs that a character embeds, so that its file opens the same anywhere."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from honk.model.character import Character
from honk.model.pack import CharacterClass, Pack
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook, Setting
from honk.rulebook.settings import (
    filter_pack_settings,
    get_settings,
    is_same_pack,
    merge_settings,
    replace_settings,
)
from honk.text import normalize_name

# Whatever can change a verdict or be bought is always embedded. Entries of NAMED_SECTIONS are embedded when named.
RULE_SECTIONS = ("options", "prices", "skills", "equipment", "magic")
NAMED_SECTIONS = ("classes", "talents", "spells")


def _list_pick_settings(picks: Iterable[Pick]) -> Iterator[Setting]:
    for pick in picks:
        if section := pick.traits.embedded_section:
            yield section, normalize_name(pick.name)


def list_named_entries(character: Character, character_class: CharacterClass | None) -> set[Setting]:
    """Return the class, talents and spells that `character` names, if its class is `character_class`."""
    named = {*_list_pick_settings(pick for level in character.levels or () for pick in level.picks)}
    named.update(("spells", normalize_name(spell.name)) for spell in character.known_spells if spell.is_reference)
    if character_class:
        named |= {("classes", normalize_name(character_class.name)), *_list_pick_settings(character_class.picks)}
    return named


def select_packs(book: Rulebook, named: set[Setting]) -> tuple[Pack, ...]:
    """Return the book's packs, cut down to the rules that are in force and the `named` entries."""

    def is_needed(pack: Pack, setting: Setting) -> bool:
        return (setting[0] in RULE_SECTIONS or setting in named) and book.origins[setting].pack is pack

    return filter_pack_settings(book.packs, is_needed)


def embed_packs(character: Character, book: Rulebook) -> Character:
    """Return `character` with exactly what it needs of the book's packs."""
    named = list_named_entries(character, book.find_class(character.class_name))
    return replace(character, packs=select_packs(book, named))


def add_packs(packs: tuple[Pack, ...], additions: Iterable[Pack]) -> tuple[Pack, ...]:
    """Return `packs` with the settings of `additions`, each merged into its own pack."""
    merged = list(packs)
    for addition in additions:
        index = next((index for index, pack in enumerate(merged) if is_same_pack(pack, addition)), None)
        if index is None:
            merged.append(addition)
        else:
            merged[index] = replace_settings(merged[index], get_settings(merged[index]) | get_settings(addition))
    return tuple(merged)


def embed_entries(character: Character, library: Rulebook, settings: set[Setting]) -> Character:
    """Return `character` with those of `settings` that it does not embed yet, taken from `library`."""
    missing = settings - merge_settings(character.packs).keys()
    additions = filter_pack_settings(
        library.packs if missing else (),
        lambda pack, setting: setting in missing and library.origins[setting].pack is pack,
    )
    return replace(character, packs=add_packs(character.packs, additions)) if additions else character


def embed_named_entries(character: Character, library: Rulebook) -> Character:
    """Return `character` with the class, talents and spells that it names, and none that it has stopped naming.

    Its house rules stay as they are. An entry that `library` does not have in the same form is never dropped.
    """
    embedded = merge_settings(character.packs)
    class_key = normalize_name(character.class_name)
    character_class = embedded.get(("classes", class_key)) or library.classes.get(class_key)
    named = list_named_entries(character, character_class)

    def is_kept(_: Pack, setting: Setting) -> bool:
        section, key = setting
        is_replaceable = section in NAMED_SECTIONS and library.get_section(section).get(key) == embedded[setting]
        return setting in named or not is_replaceable

    packs = filter_pack_settings(character.packs, is_kept)
    if character_class and ("classes", class_key) not in embedded:
        named |= {setting for setting in library.origins if setting[0] in ("skills", "equipment", "magic")}
    return embed_entries(character if packs == character.packs else replace(character, packs=packs), library, named)


def list_foreign_packs(packs: Iterable[Pack], book: Rulebook) -> list[Pack]:
    """Return those of `packs` that set something which the book's packs do not, or not in that way."""
    in_force = merge_settings(book.packs)
    return [
        pack for pack in packs if any(in_force.get(setting) != value for setting, value in get_settings(pack).items())
    ]
