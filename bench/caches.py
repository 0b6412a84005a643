"""What each memoized function saves: `python -m bench.caches`.

Each is turned off alone, and repeated taps are timed in the engine, outside the browser.
"""

import gc
import inspect
import json
import pkgutil
import re
from collections.abc import Callable, Iterator
from functools import partial
from html import unescape
from importlib import import_module
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import honk.app
from bench import inputs
from honk.app.engine import Engine
from honk.app.protocol import parse_request
from honk.caching import memoize

ROUND_COUNT = 7
_scene_numbers = count()
type Scene = Callable[[int], object]


class EngineDriver:
    """One tab's engine, with its storage in a dict."""

    def __init__(self, page: str, file_text: str) -> None:
        self.engine, self.page, self._numbers = Engine('{"examples": true, "packs": []}'), page, count()
        self.keys: list[str] = []
        self.engine.connect_storage(lambda _: None)
        with TemporaryDirectory() as directory:
            (path := Path(directory, "input.json")).write_text(file_text, "utf-8")
            files = [{"name": path.name, "path": str(path), "size": path.stat().st_size}]
            html = self.send("imports.open_files", files=files)
            if (start := html.find("digest&#34;:&#34;")) >= 0:
                self.send("imports.confirm", digest=html[start:].split("&#34;")[2])

    def send(self, action: str, /, **arguments: Any) -> str:
        """Run `action` with `arguments`, and return the page's HTML."""
        number, fields = next(self._numbers), arguments.pop("fields", {})
        request = {"id": str(number), "now": 10**12 + number, "tab": "tab", "replica": "bench", "page": self.page}
        message = {"root": "", "site_url": "", "action": {"name": action, "arguments": arguments}, "fields": fields}
        reply = self.engine.dispatcher.handle_request(parse_request(request | message))
        assert not reply.error, reply.error
        self.keys += reply.writes
        return reply.html

    def repeat_entry(self, action: str, number: int, /, **arguments: Any) -> None:
        """Send `action` with a value that differs from the one for the `number` before."""
        self.send(action, value=str(10 + number % 2), **arguments)

    def repeat_refresh(self, _number: int) -> None:
        """Draw the page again."""
        self.send("shell.refresh")

    def find_arguments(self, action: str) -> dict[str, Any]:
        """Return the arguments of the page's first control for `action`."""
        match = re.search(rf'data-action="{action}" data-arguments="([^"]*)"', self.send("shell.refresh"))
        assert match, action
        arguments: dict[str, Any] = json.loads(unescape(match[1]))
        return arguments


def _iterate_player_scenes() -> Iterator[tuple[str, Scene]]:
    text = json.dumps(inputs.create_character("Diabolist", 9, has_full_log=True))
    for step in ("basics", "spend", "sheet"):
        (builder := EngineDriver("build", text)).send("build.show_step", step=step)
        yield f"builder, {step}", partial(builder.repeat_entry, "build.set_score", code="ST")
    (spender := EngineDriver("build", json.dumps(inputs.create_character("none", 9)))).send(
        "build.show_step", step="spend"
    )
    spender.send("build.view_level", value=1)
    yield "builder, many picks", spender.repeat_refresh
    play = EngineDriver("play", text)
    yield "play, damage", lambda number: play.send("play.change_vitality", amount=str(1 - number % 2 * 2))
    yield "play, gear", lambda number: play.send("inventory.change_money", fields={"amount": "1", "currency": "gold"})
    yield "rule search", partial(_open_rules(text).repeat_entry, "rules.search")
    honour = EngineDriver("honour", json.dumps(inputs.create_chronicle(1_000)))
    yield "honour", lambda number: honour.send("honour.set_deed", bonus=str(1 + number % 5))
    yield "honour, name", partial(honour.repeat_entry, "build.set_text", field="name")


def _open_rules(character_text: str) -> EngineDriver:
    (driver := EngineDriver("build", character_text)).send("rules.open", topic="")
    return driver


def _iterate_gm_scenes() -> Iterator[tuple[str, Scene]]:
    for page in ("characters", "party", "gm-screen"):
        yield page, EngineDriver(page, inputs.create_backup(20)).repeat_refresh
    fight = EngineDriver("encounters", backup := inputs.create_encounter_backup(40))
    yield "stat blocks", EngineDriver("encounters", backup).repeat_refresh
    fight.send("encounters.open", key=next(key for key in fight.keys if key.startswith("encounter:")))
    yield "encounter", lambda _: fight.send("encounters.advance_turn")
    pack = json.dumps(inputs.create_pack(100))
    for section in ("classes", "magic", "spells"):
        (lister := EngineDriver("designer", pack)).send("editor.show_section", section=section)
        yield f"editor, {section}", lister.repeat_refresh
    (deleter := EngineDriver("designer", pack)).send("editor.show_section", section="talents")
    deleter.send("editor.confirm_deletion", **deleter.find_arguments("editor.confirm_deletion"))
    yield "editor, deletion", deleter.repeat_refresh
    (buyer := EngineDriver("build", pack)).send("build.choose_class", name="Class 3")
    buyer.send("build.show_step", step="spend")
    yield "builder, large pack", partial(buyer.repeat_entry, "build.set_score", code="ST")
    shopper = EngineDriver("build", pack)
    yield "class cards", lambda number: shopper.send("build.set_concept", words=f"thief {number}")
    editor = EngineDriver("designer", pack)
    entry = editor.find_arguments("editor.edit")

    def save_entry(number: int) -> None:
        editor.send("editor.edit", **entry)
        draft = editor.find_arguments("editor.save")
        editor.send("editor.update", fields={"pitch": str(number)}, **draft)
        editor.send("editor.save", **draft)

    yield "editor, save", save_entry


def _list_memoized_functions() -> dict[str, Any]:
    code = memoize(0)(len).__code__
    for module in pkgutil.walk_packages(honk.app.__path__, "honk.app."):
        import_module(module.name)
    functions = (item for item in gc.get_objects() if inspect.isfunction(item) and item.__code__ is code)
    return {f"{item.__module__}.{item.__name__}": item for item in functions if item.__module__.startswith("honk")}


def _get_cell(function: Any, name: str) -> Any:
    return function.__closure__[function.__code__.co_freevars.index(name)]


def _time_scene(scene: Scene) -> float:
    """Return the least processor time of a tap, in milliseconds."""
    times = []
    for _ in range(ROUND_COUNT):
        start = process_time()
        scene(next(_scene_numbers))
        times.append(process_time() - start)
    return min(times) * 1000


def _measure_saving(function: Any, scenes: dict[str, Scene]) -> tuple[float, float, str]:
    """Return the ratio of a tap's time without the cache of `function` to that with it, the latter, and the scene."""
    size_cell, results = _get_cell(function, "max_size"), [(0.0, 0.0, "")]
    for name, scene in scenes.items():
        (cache := _get_cell(function, "cache").cell_contents).clear()
        scene(next(_scene_numbers))
        if cache:
            cached_time = _time_scene(scene)
            cache.clear()
            max_size, size_cell.cell_contents = size_cell.cell_contents, 0
            results.append((_time_scene(scene) / cached_time, cached_time, name))
            size_cell.cell_contents = max_size
    return max(results)


def main() -> None:
    """Print, for each memoized function, the tap that it speeds up most."""
    scenes = dict([*_iterate_player_scenes(), *_iterate_gm_scenes()])
    gc.disable()
    for name, function in sorted(_list_memoized_functions().items()):
        ratio, cached_time, scene = _measure_saving(function, scenes)
        print(f"{ratio:6.2f} times {cached_time:5.1f} ms  {name}  ({scene or 'no tap calls it'})", flush=True)


if __name__ == "__main__":
    main()
