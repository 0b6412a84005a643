"""Following a renamed entry into everything that refers to it."""

from dataclasses import replace
from typing import cast

from honk.model.character import Character
from honk.model.pack import Pack
from honk.model.play import Play
from honk.rulebook.pack_changes import Renames
from honk.rulebook.settings import get_name_key
from honk.rules.references import map_references
from honk.text import normalize_name


def _rename_play_keys(play: Play, renames: Renames) -> Play:
    def rename_key(key: str, *sections: str) -> str:
        names = (normalize_name(renames[section, key]) for section in sections if (section, key) in renames)
        return next(names, key)

    def rename_pool(key: str) -> str:
        return rename_key(key, "skills", "talents")

    renamed = replace(
        play,
        spent={rename_pool(key): points for key, points in play.spent.items()},
        drained=tuple(map(rename_pool, play.drained)),
        blocked=tuple(map(rename_pool, play.blocked)),
        last_attributes={rename_key(key, "skills", "specialties"): code for key, code in play.last_attributes.items()},
    )
    return play if renamed == play else renamed


def _rename_styles(pack: Pack, renames: Renames) -> Pack:
    """A style of magic has one entry for each level, and all of them share its name."""
    magic = tuple(
        replace(entry, name=name) if (name := renames.get(("magic", normalize_name(entry.name)))) else entry
        for entry in pack.magic
    )
    return pack if magic == pack.magic else replace(pack, magic=magic)


def rename_references[T](value: T, renames: Renames) -> T:
    """Return a character or a pack that refers to the new names in `renames`. Unchanged parts keep their identity."""
    if not renames:
        return value

    def rename_name(sections: tuple[str, ...], name: str) -> str:
        for section in sections:
            if (new_name := renames.get((section, get_name_key(section, name)))) and new_name != name:
                return new_name
        return name

    renamed = map_references(value, rename_name)
    if isinstance(renamed, Pack):
        return cast("T", _rename_styles(renamed, renames))
    if isinstance(renamed, Character) and renamed.play:
        play = _rename_play_keys(renamed.play, renames)
        return renamed if play is renamed.play else cast("T", replace(renamed, play=play))
    return renamed
