"""A class as a pack of its own, with all that it depends on."""

from honk.model.limits import FORMAT_VERSION
from honk.model.pack import CharacterClass, Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.excerpts import create_excerpt_id, is_excerpt
from honk.rulebook.overlay import overlay_ordered_packs
from honk.rulebook.settings import TABLE_SECTIONS, get_entry_id, merge_settings, replace_settings
from honk.rules.classes import evaluate_class
from honk.sync.dependencies import collect_dependencies
from honk.text import normalize_name


def export_class(character_class: CharacterClass, book: Rulebook) -> Pack:
    """Return a pack with `character_class`, the entries of `book` that it refers to, and the house rules that it needs.

    A price or a switch is needed if the class has other figures or problems without it. The pack is an excerpt, so
    a later link replaces an earlier one, and never the pack that the class came from.
    """
    class_setting = ("classes", normalize_name(character_class.name))
    in_force = merge_settings(book.packs) | {class_setting: character_class}
    # A spell names its style, and not the reverse, so the spells that members can learn are added here.
    styles = {normalize_name(pick.name) for pick in character_class.picks if pick.type == "magic"}
    talents = (book.talents.get(normalize_name(pick.name)) for pick in character_class.picks if pick.type == "talent")
    styles.update(normalize_name(style) for talent in talents if talent for style in talent.styles)
    spells = [("spells", key) for key, spell in book.spells.items() if normalize_name(spell.style) in styles]
    dependencies = collect_dependencies([class_setting, *spells], in_force)
    settings = {key: value for key, value in in_force.items() if key in dependencies or key[0] in TABLE_SECTIONS}
    origin = book.origins.get(class_setting)
    source = origin.pack if origin and origin.source == "house" else None
    pack_id = create_excerpt_id(source, get_entry_id("classes", character_class))
    if source and is_excerpt(source) and len(source.classes) == 1:
        pack_id = source.id  # a class that is passed on stays an excerpt of its first source
    pack = Pack(FORMAT_VERSION, character_class.name, pack_id, origin.pack.revision if origin else 0)

    def evaluate_alone(candidate: Pack) -> tuple[int, int, list[str]]:
        report = evaluate_class(character_class, overlay_ordered_packs(book.published, (candidate,)))
        return report.cost, report.free_points, [problem.code for problem in report.problems]

    expected = evaluate_alone(replace_settings(pack, settings))
    for setting in [setting for setting in settings if setting[0] in TABLE_SECTIONS]:
        reduced = {key: value for key, value in settings.items() if key != setting}
        if evaluate_alone(replace_settings(pack, reduced)) == expected:
            settings = reduced
    return replace_settings(pack, settings)
