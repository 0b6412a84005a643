"""The steps Basics and Story."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.rules.career import Career
from honk.rules.locations import FieldLocation
from honk.rules.offers import compute_spendable_points
from honk.views.controls import Action
from honk.views.emblems import get_character_emblem, get_class_emblem, get_class_label
from honk.views.render import render_template


class ScoreField(NamedTuple):
    """The field for one starting roll. It is complete at `digits` digits."""

    element_id: str
    label: str
    gloss: str
    dice: str
    value: int | None
    digits: int
    error: str
    action: Action


def list_score_fields(career: Career) -> list[ScoreField]:
    """Return the fields for the attributes and the Vitality die."""
    character = career.character
    errors = {problem.location: problem.message for problem in career.problems if problem.is_illegal}
    fields = [
        ScoreField(
            element_id=f"attribute-{code}",
            label=attribute.name,
            gloss=attribute.gloss,
            dice=f"{attribute.dice}d{attribute.sides}" + (f"+{attribute.plus}" if attribute.plus else ""),
            value=character.attributes.get(code),
            digits=2,
            error=errors.get(FieldLocation("attribute", code), ""),
            action=Action("build.set_score", {"code": code}),
        )
        for code, attribute in career.book.attributes.items()
    ]
    vitality = ScoreField(
        element_id="attribute-vitality",
        label="Vitality die",
        gloss="Added to Health, for the harm that you can take.",
        dice=f"1d{career.book.numbers['vitality_die']}",
        value=character.vitality_roll,
        digits=2,
        error=errors.get(FieldLocation("vitality_roll"), ""),
        action=Action("build.set_vitality_roll"),
    )
    return [*fields, vitality]


def render_basics(context: ActionContext) -> Markup:
    """Return the step for the name, the class and the attributes."""
    career, character = context.career, context.character
    character_class, scores = career.ledger.character_class, list_score_fields(career)
    blank_count = sum(field.value is None for field in scores)
    return render_template(
        "build/basics.html",
        character=character,
        key=context.character_key,
        class_label=get_class_label(career),
        character_class=character_class,
        emblem=get_class_emblem(character_class, career.book),
        scores=scores,
        can_finish=career.get_verdict() != "legal" or compute_spendable_points(career, character.current_level) > 0,
        roll_label="Roll attributes"
        if blank_count == len(scores)
        else "Roll the rest"
        if blank_count
        else "Roll again",
        unknown_scores={
            name: score for name, score in character.attributes.items() if name not in career.book.attributes
        },
    )


def render_story(context: ActionContext) -> Markup:
    """Return the step for the portrait and the texts."""
    concept, unknown_words = context.character.concept, ""
    if concept.strip():
        from honk.app.concept_notes import describe_unknown_words  # loads the vocabulary

        unknown_words = describe_unknown_words(concept, context.book)
    emblem = get_character_emblem(context.career)
    return render_template(
        "build/story.html",
        character=context.character,
        key=context.character_key,
        emblem=emblem,
        unknown_words=unknown_words,
    )
