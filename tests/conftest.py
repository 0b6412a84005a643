import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.action_coverage"]

ROOT = Path(__file__).parent.parent
HONK = Path(sys.executable).with_name("honk")

common_settings = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **common_settings)
settings.register_profile("long", max_examples=int(os.environ.get("FUZZ_EXAMPLES", "3000")), **common_settings)
settings.load_profile("long" if "FUZZ_EXAMPLES" in os.environ else "quick")


@pytest.fixture(scope="session")
def run_honk():
    def run(*arguments, cwd=ROOT, **options):
        return subprocess.run([HONK, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8", **options)

    return run


@pytest.fixture(scope="session")
def site(run_honk, tmp_path_factory):
    """This repository's site, built two directories below a server's root."""
    output_directory = tmp_path_factory.mktemp("www") / "games" / "honk"
    process = run_honk("build", "-d", output_directory)
    assert process.returncode == 0, process.stderr
    return output_directory
