"""Rolling, finishing and re-rolling a character."""

from dataclasses import replace

from honk.app.components.concept import ConceptFitState, StartState
from honk.app.context import ActionContext
from honk.app.form_parsing import parse_number
from honk.app.library import offer_classes
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.generate.state import RerollDialog, RollOptionsDialog
from honk.app.tools.generate.view import render_reroll, render_roll_options
from honk.formats.validation import replace_validated
from honk.generator.characters import finish_character, generate_character, reroll_character
from honk.model.character import Character
from honk.model.kinds import CHARACTER
from honk.rulebook.embedded_packs import embed_entries, embed_named_entries
from honk.text import format_count, normalize_name
from honk.views.emblems import get_class_label

SEED_COUNT = 1_000_000
MAX_SEED = 10**12 - 1


def _has_only_class(character: Character) -> bool:
    return not (
        character.name
        or character.attributes
        or character.notes
        or character.honour
        or any(level.picks for level in character.levels or ())
    )


def roll_character(
    context: ActionContext, words: str = "", chips: str = "", class_name: str = "", level: int = 1, seed: str = ""
) -> ActionResult:
    """Make a new character. One that has a class and nothing else says what is wanted, and is replaced."""
    concept = StartState(words, tuple(chips.splitlines())).concept
    replace_validated(Character(1), concept=concept)
    is_replaced = context.page == "build" and (not context.has_character or _has_only_class(context.character))
    if is_replaced and context.has_character:
        class_name, concept = class_name or context.character.class_name, concept or context.character.concept
    typed_seed = parse_number(seed, "Seed", 0, MAX_SEED)
    seed_value = context.rng.randrange(SEED_COUNT) if typed_seed is None else typed_seed
    character = generate_character(
        context.book if class_name else context.offered_book,
        seed_value,
        class_name=class_name or None,
        level=level,
        concept=concept,
    )
    is_reusable = is_replaced and (context.has_character or context.selection.is_character_new)
    key = context.character_key if is_reusable else context.create_key(CHARACTER)
    return ActionResult(
        state=ConceptFitState(is_shown=True),
        change=context.change_character(character, f"rolling {character.name}", key=key),
        notice=f"Rolled {character.name}, {get_class_label(context.evaluate_career(character))}.",
        selection=context.select_character(key, "sheet"),
        close_dialog=True,
        effects=Effects(focus="tool-bar"),
    )


def open_options(context: ActionContext, words: str = "", chips: str = "") -> ActionResult:
    """Open the form for a class, a level and a seed."""
    return ActionResult(RollOptionsDialog(StartState(words, tuple(chips.splitlines())).concept))


def finish_open_character(context: ActionContext) -> ActionResult:
    """Keep every choice, and make the rest."""
    # A character embeds only the spells that it knows, so the others are embedded to choose from and then dropped.
    character = embed_entries(context.character, context.book, {("spells", key) for key in context.book.spells})
    finished = finish_character(character, context.evaluate_career(character).book, context.rng.randrange(SEED_COUNT))
    finished = embed_named_entries(finished, context.book)
    problem_count = len(context.evaluate_career(finished).list_problems())
    problems = f" {format_count(problem_count, 'problem')} with your own choices to look at." if problem_count else ""
    return ActionResult(
        change=context.change_character(finished, "Finish for me", is_milestone=True),
        notice=f"Finished {finished.name}, keeping your choices.{problems}",
        selection=replace(context.selection, step="sheet"),
    )


def open_reroll(context: ActionContext) -> ActionResult:
    """Open the list of parts to keep. Unless the character was just rolled, what it carries may have been earned."""
    return ActionResult(RerollDialog(() if context.get_state(ConceptFitState).is_shown else ("kit",)))


def reroll_parts(context: ActionContext, state: RerollDialog, locked: str = "", concept: str = "") -> ActionResult:
    """Generate again every part that is not on a line of `locked`. The dialog stays open for another try."""
    locked_parts = tuple(locked.splitlines())
    character = replace_validated(context.character, concept=concept)
    own_key = normalize_name(character.class_name)
    hidden_keys = tuple(key for key in context.campaign.document.hidden_classes if key != own_key)
    book = offer_classes(context.career.book, hidden_keys)
    rerolled = reroll_character(character, locked_parts, book, context.rng.randrange(SEED_COUNT))
    change = context.change_character(embed_named_entries(rerolled, context.book), "the re-roll", is_milestone=True)
    return ActionResult(
        [RerollDialog(locked_parts), ConceptFitState(is_shown=True)], change, f"Re-rolled as {rerolled.display_name}."
    )


SPEC = ToolSpec(
    actions={
        "roll": roll_character,
        "open_options": open_options,
        "finish": finish_open_character,
        "open_reroll": open_reroll,
        "reroll": reroll_parts,
    },
    dialogs={RollOptionsDialog: render_roll_options, RerollDialog: render_reroll},
)
