"""A new campaign site. It holds a GM's packs and pages, and no copy of the product."""

import json
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from honk.errors import InputError
from site_plugins import PACKAGE_DIRECTORY

SKELETON_DIRECTORY = PACKAGE_DIRECTORY / "skeleton"
DISTRIBUTION_NAME = "honk-rules"


def get_installation_source() -> str:
    """Return where this copy came from, as pip recorded it: a repository at a commit, or a file."""
    record = json.loads(distribution(DISTRIBUTION_NAME).read_text("direct_url.json") or '{"url": ""}')
    repository = record.get("vcs_info")
    return f"{repository['vcs']}+{record['url']}@{repository['commit_id']}" if repository else str(record["url"])


def create_campaign(directory: Path, title: str, source: str) -> None:
    """Write the skeleton into `directory`. Raises `InputError`, and writes nothing, if any of its files exists."""
    # Square brackets, because the workflow has braces of its own.
    environment = Environment(
        variable_start_string="[=",
        variable_end_string="=]",
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    context = {"quoted_title": json.dumps(" ".join(title.split()), ensure_ascii=False), "source": source.strip()}
    texts = {}
    for path in SKELETON_DIRECTORY.rglob("*"):
        if path.is_file():
            output_path = directory / str(path.relative_to(SKELETON_DIRECTORY)).replace("dot-", ".")
            texts[output_path] = environment.from_string(path.read_text("utf-8")).render(context)
    if existing_paths := sorted(str(path) for path in texts if path.exists()):
        raise InputError(f"Nothing was made, because this would overwrite {', '.join(existing_paths)}.")
    try:
        for path, text in texts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
    except OSError as error:
        raise InputError(f"{error.filename} cannot be written: {error.strerror}.") from None
