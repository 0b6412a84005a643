"""Bringing the packs that a character embeds up to date with a library."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from honk.formats.record_migration import FORMAT_1_DECLINED
from honk.model.character import Character
from honk.model.ids import compute_digest
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook, Setting
from honk.rulebook.embedded_packs import add_packs, embed_packs, list_named_entries
from honk.rulebook.excerpts import find_superseding_pack
from honk.rulebook.overlay import OverlayError, overlay_ordered_packs
from honk.rulebook.pack_changes import PackChange, Renames, compare_books
from honk.rulebook.settings import (
    LIST_SECTIONS,
    filter_pack_settings,
    get_entry_id,
    get_name_key,
    may_be_same_pack,
    merge_settings,
)
from honk.rules.honour.chronicle import pin_honour_rules
from honk.rules.renames import rename_references
from honk.sync.dependencies import collect_dependencies
from honk.text import normalize_name


class RuleUpdate(NamedTuple):
    """A character under other rules. `digest` identifies the offer, so that it can be declined."""

    character: Character
    changes: list[PackChange]
    digest: str


@lru_cache(maxsize=16)
def _overlay_packs(book: Rulebook, packs: tuple[Pack, ...]) -> Rulebook:
    return overlay_ordered_packs(book, packs)


def _select_target_book(
    embedded_packs: tuple[Pack, ...], base_book: Rulebook, library_book: Rulebook, kept_packs: list[Pack]
) -> Rulebook:
    """Return the library over `kept_packs`, with an embedded pack in place of any lower revision of it."""

    def select_revision(pack: Pack) -> Pack:
        newer_packs = (other for other in embedded_packs if other.revision > pack.revision)
        return next((other for other in newer_packs if may_be_same_pack(other, pack)), pack)

    packs = (*kept_packs, *map(select_revision, library_book.packs))
    if packs == library_book.packs:
        return library_book
    return _overlay_packs(base_book, tuple(pack for pack in packs if pack not in base_book.packs))


def _find_renames(embedded: Mapping[Setting, Any], target: Mapping[Setting, Any]) -> Renames:
    """Pair entries by id, which still works when another entry has taken the old name."""
    by_id = {(section, entry.id): entry for (section, _), entry in target.items() if section in LIST_SECTIONS}
    renames = {}
    for (section, key), entry in embedded.items():
        if section not in LIST_SECTIONS:
            continue
        entry_id = get_entry_id(section, entry)
        namesake = target.get((section, key))
        current = namesake if namesake and namesake.id == entry_id else by_id.get((section, entry_id))
        if current and current.name != entry.name:
            renames[section, get_name_key(section, entry.name)] = current.name
    return renames


def _retain_entries(character: Character, packs: tuple[Pack, ...], roots: set[Setting], book: Rulebook) -> Character:
    """Embed the entries of `packs` that `roots` depend on and `book` does not have."""
    absent = {
        (section, key): value
        for (section, key), value in merge_settings(packs).items()
        if key not in book.get_section(section)
    }
    dependencies = collect_dependencies(roots, absent) if absent else set()
    if not dependencies:
        return character
    retained = filter_pack_settings(packs, lambda _, setting: setting in dependencies)
    # A retained class may name a talent that only `book` defines.
    named = list_named_entries(character, absent.get(("classes", normalize_name(character.class_name))))
    from_book = filter_pack_settings(book.packs, lambda pack, key: key in named and book.origins[key].pack is pack)
    return replace(character, packs=add_packs(character.packs, (*from_book, *retained)))


def _build_update(before: Character, after: Character, base_book: Rulebook) -> RuleUpdate | None:
    if after.packs == before.packs:
        return None
    old_book = _overlay_packs(base_book, before.packs)
    new_book = _overlay_packs(base_book, after.packs)
    changes = compare_books((*before.packs, *after.packs), old_book, new_book)
    if after.is_honour_only:
        changes = [change for change in changes if change.key in ("honour_category_size", "first_add_unskilled")]
    if not changes:
        return None
    digest = compute_digest(repr(sorted(repr((change.section, change.key, change.after)) for change in changes)))
    if after.honour:
        after = replace(after, honour=pin_honour_rules(after.honour, old_book))
    return RuleUpdate(after, changes, digest)


def compute_rule_update(
    character: Character,
    base_book: Rulebook,
    library_book: Rulebook,
    *,
    keep_foreign: bool,
    binned_packs: Iterable[Pack] = (),
) -> RuleUpdate | None:
    """Return `character` under the packs of `library_book`, or None if that changes nothing.

    With `keep_foreign`, embedded packs that the library does not have stay in force, unless they are among
    `binned_packs`. A class that the library does not have always stays, with the entries that it depends on.
    """
    known_packs = (*library_book.packs, *binned_packs)
    foreign_packs = [
        pack
        for pack in character.packs
        if not any(may_be_same_pack(pack, other) for other in known_packs)
        and not find_superseding_pack(pack, known_packs)
    ]
    try:
        book = _select_target_book(character.packs, base_book, library_book, foreign_packs if keep_foreign else [])
        renames = _find_renames(merge_settings(character.packs), merge_settings(book.packs))
        updated = embed_packs(rename_references(character, renames), book)
        class_setting = ("classes", normalize_name(updated.class_name))
        if class_setting[1] and class_setting[1] not in book.classes:
            old_packs = tuple(rename_references(pack, renames) for pack in character.packs)
            updated = _retain_entries(updated, old_packs, {class_setting}, book)
        return _build_update(character, updated, base_book)
    except OverlayError:
        return None  # the embedded equipment refers to a group that the library's catalog no longer has


def use_standard_rules(character: Character, base_book: Rulebook) -> RuleUpdate | None:
    """Return `character` with no house rules, or None if it has none.

    A class, talent or spell that `base_book` does not have stays, with the entries that it depends on.
    """
    roots = {("classes", normalize_name(character.class_name)), *list_named_entries(character, None)}
    standard = _retain_entries(embed_packs(character, base_book), character.packs, roots, base_book)
    return _build_update(character, standard, base_book)


def is_update_declined(update: RuleUpdate, declined_digest: str, library_book: Rulebook) -> bool:
    """Return whether the holder has declined `update`. A refusal from format 1 lasts until a pack is revised."""
    if declined_digest == FORMAT_1_DECLINED:
        return not any(pack.revision and not pack.example for pack in library_book.packs)
    return declined_digest == update.digest
