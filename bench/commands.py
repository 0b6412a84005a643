"""The command and the site build."""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial

from bench import inputs
from bench.browser import Harness
from bench.report import ROUND_COUNT, collect_medians, print_ratio, print_target_heading, time_call
from bench.sites import run_honk

MAX_TENFOLD_RATIO = 12


def _compare_calls(
    label: str, *calls: Callable[[], object], maximum: int = MAX_TENFOLD_RATIO, round_count: int = ROUND_COUNT
) -> None:
    first, second = collect_medians(lambda call: {"time": time_call(call)}, calls, round_count)
    print_ratio(label, first["time"], second["time"], maximum=maximum)


def run_commands(harness: Harness) -> None:
    """Print each subcommand's time on a large input, against that on a tenth of it."""
    directory = harness.server.root_directory

    def write_file(name: str, data: object) -> str:
        (directory / name).write_text(json.dumps(data))
        return str(directory / name)

    def prepare_build(class_count: int) -> Callable[[], None]:
        run_honk("new", directory / f"campaign-{class_count}")
        write_file(f"campaign-{class_count}/packs/many.json", inputs.create_pack(class_count))
        return partial(run_honk, "build", cwd=directory / f"campaign-{class_count}")

    def compare_arguments(label: str, command: tuple[object, ...], *arguments: list[object]) -> None:
        _compare_calls(label, *(partial(run_honk, *command, *variant) for variant in arguments))

    print_target_heading("The command", "Measured", "Against")
    start_python = partial(subprocess.run, [sys.executable, "-c", "pass"])
    for class_name in ("Diabolist", "Knight"):
        check = partial(run_honk, "check", write_file("one.json", inputs.create_character(class_name, 9)))
        label = f"`honk check` of a {class_name}, against `python -c pass`"
        _compare_calls(label, check, start_python, maximum=10, round_count=5 * ROUND_COUNT)

    characters = [inputs.create_character() for _ in range(100)]
    files: list[object] = [write_file(f"{index}.json", characters[index % 100]) for index in range(1000)]
    packs: list[list[object]] = [[write_file(f"pack-{count}.json", inputs.create_pack(count))] for count in (100, 10)]
    logs: list[list[object]] = [[write_file(f"log-{size}.json", inputs.create_chronicle(size))] for size in (1000, 100)]
    compare_arguments("Check 1,000 files, against 100", ("check",), files, files[:100])
    compare_arguments("Check a pack of 100 classes, 100 talents and 500 spells, against a tenth", ("check",), *packs)
    compare_arguments("Check 1,000 deeds, against 100", ("check",), *logs)
    compare_arguments("Sheet with 1,000 deeds, against 100", ("sheet",), *logs)
    compare_arguments("100 stat blocks, against 10", ("sheet", "--stat-block"), files[:100], files[:10])
    compare_arguments("Roll 100 characters, against 10", ("random", "--level", 5, "--count"), [100], [10])
    concept = ("random", "--concept", "a sneaky cat burglar", "--count")
    compare_arguments("Roll 100 from a concept, against 10", concept, [100], [10])
    compare_arguments("Roll 100 NPCs, against 10", ("random", "--npc", "--count"), [100], [10])
    forecast = ("odds", "--spirit", 9, "--deed", "2:4", "--deed", "5:2", "--deed=-2", "--adventures")
    compare_arguments("Forecast 100 adventures, against 10", forecast, [100], [10])
    _compare_calls("Build a site with that pack, against a tenth", prepare_build(100), prepare_build(10), round_count=1)
