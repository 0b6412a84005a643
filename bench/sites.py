"""The sites that are measured: the product, the same on stock Pyodide, and the same without its scripts."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from site_plugins.bundling.build_cache import install_node_modules
from site_plugins.bundling.python_sources import LIBRARIES, read_engine_files

HONK = Path(sys.executable).with_name("honk")


def run_honk(*arguments: object, cwd: Path | None = None) -> None:
    """Run the command, which must succeed."""
    process = subprocess.run([HONK, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr or process.stdout


def _write_wheel(name: str, directory: Path) -> str:
    """Put an ordinary wheel back together from what is installed, and return its file name."""
    package = distribution(name)
    paths = (path for path in package.files or () if path.suffix == ".py" or ".dist-info" in path.parts[0])
    files = {path.as_posix(): path.read_binary() for path in paths} | (read_engine_files() if "honk" in name else {})
    file_name = f"{name.replace('-', '_')}-{package.version}-py3-none-any.whl"
    with zipfile.ZipFile(directory / file_name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
    return file_name


def build_sites(directory: Path) -> None:
    """Build `product`, `stock` and `plain` under `directory`."""
    product = directory / "product"
    run_honk("build", "-d", product)

    stock = shutil.copytree(product, directory / "stock")
    shutil.copytree(install_node_modules() / "pyodide", stock / "pyodide")
    wheels = [_write_wheel(name, stock / "pyodide") for name in {*LIBRARIES.values(), "honk-rules"}]
    [worker], [site] = stock.glob("assets/honk/worker.*.js"), stock.glob("assets/honk/site.*.json")
    constants = f"const WHEELS = {json.dumps(wheels)}, SITE = {json.dumps(site.read_text())};\n"
    worker.write_text(constants + Path(__file__).with_name("stock-worker.js").read_text())
    (stock / "service-worker.js").unlink()

    for page in shutil.copytree(product, directory / "plain").rglob("*.html"):
        page.write_text(re.sub(r'<script src="[^"]*assets/honk/[^>]*></script>', "", page.read_text()))
