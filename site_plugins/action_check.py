"""Checks each reference to an action against the action's signature: `python -m site_plugins.action_check`.

A reference is a name, so that a tool is not imported before its first use. The type checker cannot follow a name, and
reads no template or script, so this check does. It refuses a reference whose name or keys are computed.
"""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin

from jinja2 import nodes

import honk
from honk.app.binding import get_argument_types
from honk.app.registry import HISTORY_ACTIONS, TOOLS, load_tool
from honk.views.render import environment

COMPUTED = object()  # an argument's value that is not a literal
_LIVE_FORM = re.compile(r'data-live="([^"]*)"')
_SCRIPT_NAME = re.compile(rf'"((?:{"|".join(TOOLS)})\.(?!(?:js|css|html)")\w+)"')


class Reference(NamedTuple):
    """A use of the action `name` on `line`. `name` or `arguments` is None if it is computed."""

    line: int
    name: str | None
    arguments: Mapping[str, Any] | None = {}


def list_action_signatures() -> dict[str, dict[str, Any]]:
    """Return the types of the arguments of every action, by the action's name."""
    signatures: dict[str, dict[str, Any]] = {name: {} for name in HISTORY_ACTIONS}
    for tool in TOOLS:
        for name, action in load_tool(tool).actions.items():
            signatures[f"{tool}.{name}"] = get_argument_types(action)
    return signatures


def _read_python_arguments(call: ast.Call) -> dict[str, Any] | None:
    match call.args[1:], call.keywords:
        case [], []:
            return {}
        case [ast.Dict(keys, values)], [] if all(isinstance(key, ast.Constant) for key in keys):
            return {
                ast.literal_eval(key): value.value if isinstance(value, ast.Constant) else COMPUTED
                for key, value in zip(keys, values, strict=True)
                if key
            }
    return None


def _iterate_python_references(source: str) -> Iterator[Reference]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name("Action"), args=[ast.Constant(str(name)), *_]):
                yield Reference(node.lineno, name, _read_python_arguments(node))
            case ast.Call(func=ast.Name("Action")):
                yield Reference(node.lineno, None)


def _iterate_matches(pattern: re.Pattern[str], source: str) -> Iterator[Reference]:
    for line_number, line in enumerate(source.splitlines(), 1):
        for name in pattern.findall(line):
            yield Reference(line_number, name)


def _iterate_template_references(source: str) -> Iterator[Reference]:
    yield from _iterate_matches(_LIVE_FORM, source)
    for call in environment.parse(source).find_all(nodes.Call):
        if not (isinstance(call.node, nodes.Name) and call.node.name == "bind"):
            continue
        name = call.args[0].value if isinstance(call.args[0], nodes.Const) else None
        arguments = {
            keyword.key: keyword.value.value if isinstance(keyword.value, nodes.Const) else COMPUTED
            for keyword in call.kwargs
        }
        yield Reference(call.lineno, name, None if call.dyn_kwargs else arguments)


def iterate_references(path: Path) -> Iterator[Reference]:
    """Yield the references in the module, template or script at `path`."""
    source = path.read_text("utf-8")
    if path.suffix == ".py":
        return _iterate_python_references(source)
    if path.suffix == ".html":
        return _iterate_template_references(source)
    return _iterate_matches(_SCRIPT_NAME, source)


def _accepts_value(hint: Any, value: Any) -> bool:
    hint = getattr(hint, "__value__", hint)  # a `type` alias
    if value is COMPUTED:
        return True
    if get_origin(hint) is Literal:
        return value in get_args(hint)
    if get_args(hint):
        return any(_accepts_value(member, value) for member in get_args(hint))
    return isinstance(value, hint)


def iterate_errors(reference: Reference, signatures: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    """Yield what is wrong with `reference`, given the `signatures` of all actions."""
    _, name, arguments = reference
    if name is None or arguments is None:
        yield "An action's name and the keys of its arguments must be literals."
    elif name not in signatures:
        yield f"There is no action {name!r}."
    else:
        for key, value in arguments.items():
            if key not in signatures[name]:
                yield f"The action {name!r} has no parameter {key!r}."
            elif not _accepts_value(signatures[name][key], value):
                yield f"The parameter {key!r} of {name!r} does not accept {value!r}."


def main() -> None:
    """Print each error with its location, and exit with status 1 if there is any."""
    engine_directory, plugin_directory = Path(honk.__file__).parent, Path(__file__).parent
    paths = [
        *engine_directory.rglob("*.py"),
        *engine_directory.rglob("*.html"),
        *plugin_directory.rglob("*.py"),
        *plugin_directory.glob("web/**/*.js"),
    ]
    signatures = list_action_signatures()
    errors = [
        f"{path}:{reference.line}: {error}"
        for path in sorted(paths)
        for reference in iterate_references(path)
        for error in iterate_errors(reference, signatures)
    ]
    sys.exit("\n".join(errors) or 0)


if __name__ == "__main__":
    main()
