"""Scripts, styles, icons, the Python runtime and the schemas."""

import json
from importlib.resources import files
from pathlib import Path

from honk.app.library import Site
from honk.formats.convert import unstructure_entity
from honk.formats.schema import build_schemas
from honk.views.icons import DEFAULT_EMBLEM, UI_ICONS
from site_plugins import WEB_DIRECTORY
from site_plugins.bundling.build_cache import (
    compute_digest,
    find_node_tool,
    get_cached_directory,
    install_node_modules,
    read_directory,
    run_command,
)
from site_plugins.bundling.compression import compress_files
from site_plugins.bundling.python_bundle import build_python_bundle, prepare_pyodide
from site_plugins.bundling.sprite import build_sprite

ASSET_DIRECTORY = "assets/honk/"  # every name in it changes when its content does
STARTUP_PARTS = ("stdlib", "runtime", "engine")


class Assets:
    """The files to write, by address under the site's root, and the address of each by its plain name."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.addresses: dict[str, str] = {}
        self.service_worker = b""

    def add_file(self, name: str, content: bytes) -> str:
        """Add a file with a digest of `content` in its name, and return that name."""
        stem, _, suffix = name.rpartition(".")
        hashed_name = f"{stem}.{compute_digest(content)}.{suffix}"
        self.files[ASSET_DIRECTORY + hashed_name] = content
        self.addresses[name] = ASSET_DIRECTORY + hashed_name
        return hashed_name


def _bundle_scripts_and_styles(node_modules: Path) -> dict[str, bytes]:
    engine_directory = Path(str(files("honk")))
    paths = sorted([*WEB_DIRECTORY.rglob("*.*"), *engine_directory.rglob("*.css")])

    def run_esbuild(directory: Path) -> None:
        run_command(find_node_tool("node"), WEB_DIRECTORY / "build.js", node_modules, engine_directory, cwd=directory)

    input_digest = compute_digest(bytes(node_modules), *(path.read_bytes() for path in paths))
    return read_directory(get_cached_directory("web", input_digest, run_esbuild))


def _add_worker(assets: Assets, script: bytes, site: Site, node_modules: Path) -> None:
    """Add the worker's script, prefixed with the names of its downloads, and those files."""
    pyodide_directory = prepare_pyodide(node_modules)
    wasm = compress_files({"wasm": (pyodide_directory / "pyodide.asm.wasm").read_bytes()})["wasm"]
    parts = build_python_bundle(pyodide_directory)
    site_data = {
        "examples": bool(site.base.packs),
        "packs": [unstructure_entity(pack) for pack in site.packs],
        "sprite": assets.addresses["icons.svg"],
    }
    downloads = {
        "wasm": assets.add_file("pyodide.zst", wasm),
        "script": assets.add_file("pyodide.js", (pyodide_directory / "pyodide.asm.mjs").read_bytes()),
        "site": assets.add_file("site.json", json.dumps(site_data).encode()),
        "parts": {name: assets.add_file(f"{name}.zst", content) for name, content in parts.items()},
        "startupBytes": len(wasm) + sum(len(parts[name]) for name in STARTUP_PARTS),
        "lock": {"info": json.loads((pyodide_directory / "pyodide-lock.json").read_bytes())["info"], "packages": {}},
    }
    assets.add_file("worker.js", f"const DOWNLOADS={json.dumps(downloads)};".encode() + script)


def _build_manifest(assets: Assets, site_name: str) -> bytes:
    icons = [
        {"src": assets.addresses[f"icon-{size}.png"], "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    manifest = {
        "name": site_name,
        "start_url": "characters/",
        "scope": "./",
        "display": "standalone",
        "icons": icons,
        "theme_color": "#4a1c1c",
        "background_color": "#faf5ea",
    }
    return json.dumps(manifest).encode()


def build_assets(site: Site, site_name: str) -> Assets:
    """Return every file of `site` that is not a page."""
    node_modules = install_node_modules()
    assets = Assets()
    assets.add_file("icons.svg", build_sprite(node_modules, (*site.base.emblems, DEFAULT_EMBLEM), UI_ICONS))
    web_files = _bundle_scripts_and_styles(node_modules)
    assets.service_worker = web_files.pop("service-worker.js")
    _add_worker(assets, web_files.pop("worker.js"), site, node_modules)
    for name, content in (web_files | read_directory(WEB_DIRECTORY / "icons")).items():
        if name.endswith(".woff2"):  # esbuild has put a digest in its name
            assets.files[ASSET_DIRECTORY + name] = content
            assets.addresses.setdefault("font", ASSET_DIRECTORY + name)
        else:
            assets.add_file(name, content)
    assets.files["app.webmanifest"] = _build_manifest(assets, site_name)
    for name, schema in build_schemas().items():
        assets.files[f"schemas/{name}.json"] = json.dumps(schema, indent=1).encode()
    return assets
