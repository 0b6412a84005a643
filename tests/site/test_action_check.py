"""The check of references to actions."""

import pytest

from site_plugins.action_check import iterate_errors, iterate_references, list_action_signatures


@pytest.mark.parametrize(
    ("suffix", "source", "expected"),
    [
        ("py", 'Action("build.set_score", {"code": code})', None),
        ("py", 'Action("build.set_scor")', "no action 'build.set_scor'"),
        ("py", 'Action("build.set_score", {"valu": text})', "no parameter 'valu'"),
        ("py", 'Action("build.set_score", {**arguments})', "must be literals"),
        ("py", 'Action(f"build.{name}")', "must be literals"),
        ("html", '{{ bind("inventory.open", kind="gear") }}', None),
        ("html", '{{ bind("inventory.open", kind="loot") }}', "does not accept 'loot'"),
        ("html", '{{ bind("build.set_score", valu=1) }}', "no parameter 'valu'"),
        ("html", '<form data-live="roll.updat">', "no action 'roll.updat'"),
        ("js", 'sendAction("shell.undone")', "no action 'shell.undone'"),
    ],
)
def test_a_wrong_name_or_argument_is_reported(tmp_path, suffix, source, expected):
    (path := tmp_path / f"source.{suffix}").write_text(source)
    [reference] = iterate_references(path)
    errors = list(iterate_errors(reference, list_action_signatures()))
    assert [expected in error for error in errors] == ([True] if expected else [])
