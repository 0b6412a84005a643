"""The view model of an entry's form, derived from the fields of its model class."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from honk.app.components.shop.picks import encode_pick, list_pick_ids
from honk.app.tools.editor.form_values import (
    PENDING_SUFFIX,
    FormProblem,
    format_default,
    get_field_kind,
    get_part_class,
    is_flag_set,
    list_added_names,
    list_form_fields,
    parse_picks,
)
from honk.app.tools.editor.references import is_known_name, list_options, list_suggestions
from honk.app.tools.editor.sections import (
    FIELD_CONDITIONS,
    FIELD_SOURCES,
    PART_NOUNS,
    RARE_FIELDS,
    SECTIONS,
    get_choice_label,
)
from honk.app.tools.editor.state import Draft
from honk.formats.variants import VARIANT_FIELDS
from honk.model.fields import FieldSpec
from honk.model.pack import CharacterClass
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.classes import evaluate_class_only
from honk.rules.picks import PICK_KINDS
from honk.text import matches_query
from honk.views.controls import Action, MenuItem
from honk.views.emblems import resolve_icon

MAX_NAME_LENGTH = 200


class PickRow(NamedTuple):
    """One of a class's fixed picks. A bonus can be lowered and raised."""

    title: str
    kind: str
    price: int
    remove: Action
    decrease: Action | None
    increase: Action | None


class FormGroup(NamedTuple):
    """The fields of an entry or of one of its parts. `additions` are the buttons that add its absent parts."""

    id: str
    title: str
    fields: list[FormField]
    rare_fields: list[FormField]
    additions: list[MenuItem]
    remove: Action | None
    errors: list[str]
    shows_rare: bool


class FormField(NamedTuple):
    """One field. `control` is its `FieldKind`, or "select", "emblem" or "colour". The rest depends on that."""

    control: str
    id: str
    name: str
    label: str
    hint: str
    value: str
    errors: list[str]
    size: str = ""
    icon: str = ""
    is_checked: bool = False
    options: Sequence[tuple[str, str]] = ()
    suggestions: Sequence[str] = ()
    chips: Sequence[MenuItem] = ()
    buttons: Sequence[MenuItem] = ()
    groups: Sequence[FormGroup] = ()
    picks: Sequence[PickRow] = ()


def get_element_id(path: str) -> str:
    """Return the id of the control, or of the group, at a form's `path`."""
    return f"entry-{path.replace('.', '-')}" if path else "entry-form"


def _lowercase_initial(label: str) -> str:
    return label[:1].lower() + label[1:]


class FormBuilder:
    """Builds the form of `draft`, whose readable part is `entry`. Names are suggested from `book`."""

    def __init__(self, draft: Draft, entry: Any, problems: Sequence[FormProblem], book: Rulebook) -> None:
        self.draft, self.values, self.entry, self.book = draft, draft.values, entry, book
        self.problems = [problem for problem in problems if draft.shows_missing or not problem.is_missing]

    def build_form(self) -> FormGroup:
        """Return the whole form."""
        return self._build_group(type(self.entry), "", "", None)

    def _list_errors(self, path: str) -> list[str]:
        return [problem.message for problem in self.problems if problem.path == path]

    def _build_group(self, model_class: type, path: str, title: str, remove: Action | None) -> FormGroup:
        prefix = f"{path}." if path else ""
        variant = self.values.get(f"{prefix}type", "")
        group = FormGroup(get_element_id(path), title, [], [], [], remove, self._list_errors(path), False)
        for spec in list_form_fields(model_class, variant):
            field_path = prefix + spec.name
            condition = FIELD_CONDITIONS.get((model_class, spec.name))
            is_unused = condition and self.values.get(prefix + condition[0]) not in condition[1]
            if (variant and spec.name == "type") or (is_unused and not self._list_errors(field_path)):
                continue
            if get_field_kind(spec) == "part" and spec.value.is_optional and not self.values.get(field_path):
                self._offer_part(group, spec, field_path, is_nested=bool(path))
                continue
            references = FIELD_SOURCES.get((model_class, spec.name, variant), spec.value.references)
            field = self._build_field(spec, field_path, references)
            if field.control == "parts" and not field.groups and not field.errors and path:
                group.additions.extend(field.buttons)
            elif spec.name in RARE_FIELDS.get(model_class, ()):
                group.rare_fields.append(field)
                group = group._replace(shows_rare=group.shows_rare or bool(field.errors))
            else:
                group.fields.append(field)
        return group

    def _offer_part(self, group: FormGroup, spec: FieldSpec, path: str, *, is_nested: bool) -> None:
        """Add the button for an absent part: in its field's position, or within a part at the end."""
        button = MenuItem(
            f"Add {_lowercase_initial(spec.label)}",
            Action("editor.add_part", {"draft_id": self.draft.id, "path": path}),
            "plus",
        )
        errors = self._list_errors(path)
        if is_nested and not errors:
            group.additions.append(button)
        else:
            group.fields.append(
                FormField("parts", get_element_id(path), path, spec.label, "", "", errors, buttons=[button])
            )

    def _build_field(self, spec: FieldSpec, path: str, references: Sequence[str]) -> FormField:
        kind, value = get_field_kind(spec), self.values.get(path, format_default(spec))
        field = FormField(kind, get_element_id(path), path, spec.label, spec.hint, value, self._list_errors(path))
        match kind:
            case "flag":
                return field._replace(is_checked=is_flag_set(value))
            case "number":
                return field._replace(size="" if spec.hint else "number")
            case "choice":
                options = [(choice, get_choice_label(spec.name, choice)) for choice in spec.value.choices]
                options = [("", "Not set"), *options] if spec.value.is_optional else options
                return field._replace(control="colour" if spec.name == "colour" else "select", options=options)
            case "text" if options := list_options(references, value, self.book) or []:
                if "emblems" not in references:
                    return field._replace(control="select", options=options)
                icon = resolve_icon(value, self.book)
                return field._replace(control="emblem", options=options, suggestions=self.book.emblems, icon=icon)
            case "text":
                is_wide = (spec.value.max_length or 0) > MAX_NAME_LENGTH
                field = field._replace(size="wide" if is_wide else "")
                return self._add_references(field, [value], references)
            case "names":
                return self._build_names(field, references)
            case "picks":
                button = MenuItem("Add picks", Action("editor.open_shop", {"draft_id": self.draft.id}), "plus")
                return field._replace(picks=self._list_pick_rows(parse_picks(value)), buttons=[button])
            case "part" | "parts":
                return self._build_parts(field, spec)
        return field

    def _add_references(self, field: FormField, names: Sequence[str], sections: Sequence[str]) -> FormField:
        if not sections:
            return field
        field = field._replace(suggestions=list_suggestions(field.value, sections, self.book))
        # A group's list of items is what defines them.
        if sections[0] not in SECTIONS or field.name == "items":
            return field
        buttons = [
            MenuItem(
                f"Create the {SECTIONS[sections[0]].noun} “{name}”…",
                Action("editor.create", {"section": sections[0], "name": name}),
                css_class="link",
            )
            for name in (name.strip()[:MAX_NAME_LENGTH] for name in names)
            if name and not is_known_name(name, sections, self.book)
            if field.control == "names" or not any(matches_query(name, other) for other in field.suggestions)
        ]
        return field._replace(buttons=buttons)

    def _build_names(self, field: FormField, references: Sequence[str]) -> FormField:
        path = field.name
        names = list_added_names(self.values, path)
        chips = [
            MenuItem(name, Action("editor.remove_name", {"draft_id": self.draft.id, "path": path, "name": name}))
            for name in names
        ]
        pending_path = path + PENDING_SUFFIX
        field = field._replace(value=self.values.get(pending_path, ""), chips=chips)
        return self._add_references(field, names, references)._replace(name=pending_path)

    def _build_parts(self, field: FormField, spec: FieldSpec) -> FormField:
        path, part_class = field.name, get_part_class(spec)
        if field.control == "part":
            remove = (
                Action("editor.remove_part", {"draft_id": self.draft.id, "path": path})
                if spec.value.is_optional
                else None
            )
            return field._replace(errors=[], groups=[self._build_group(part_class, path, spec.label, remove)])
        noun = PART_NOUNS.get(part_class, part_class.__name__)
        groups = []
        for number, key in enumerate(field.value.split(), 1):
            variant = self.values.get(f"{path}.{key}.type")
            title = get_choice_label("type", variant) if variant else f"{noun} {number}"
            remove = Action("editor.remove_part", {"draft_id": self.draft.id, "path": path, "key": key})
            groups.append(self._build_group(part_class, f"{path}.{key}", title, remove))
        buttons = [
            MenuItem(
                f"Add {get_choice_label('type', variant) if variant else noun.lower()}",
                Action("editor.add_part", {"draft_id": self.draft.id, "path": path, "variant": variant}),
                "plus",
            )
            for variant in VARIANT_FIELDS.get(part_class) or [""]
        ]
        return field._replace(groups=groups, buttons=buttons)

    def _list_pick_rows(self, picks: tuple[Pick, ...]) -> list[PickRow]:
        pick_ids = list_pick_ids(picks)
        rows = []
        for entry in evaluate_class_only(CharacterClass(self.entry.name, picks=picks), self.book).ledger.entries:
            kind, pick_id = PICK_KINDS[entry.pick.type], pick_ids[entry.position]
            decrease = Action("editor.remove_pick", {"pick_id": pick_id, "step": 1})
            increase = Action("editor.buy_pick", {"pick": encode_pick(replace(entry.pick, amount=None))})
            rows.append(
                PickRow(
                    title=entry.title,
                    kind=kind.label,
                    price=entry.price,
                    remove=Action("editor.remove_pick", {"pick_id": pick_id}),
                    decrease=decrease if kind.is_stackable and entry.pick.bonus > 1 else None,
                    increase=increase if kind.is_stackable else None,
                )
            )
        return rows
