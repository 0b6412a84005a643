"""The MkDocs plugin. It only hands the results of plain functions to MkDocs."""

import fnmatch
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from honk.app.registry import PAGES
from honk.errors import InputError
from site_plugins import PACKAGE_DIRECTORY, PROJECT_DIRECTORY
from site_plugins.bundling.assets import build_assets
from site_plugins.bundling.build_cache import compute_digest
from site_plugins.bundling.offline import write_service_worker
from site_plugins.output_directory import check_output_directory, record_built_files
from site_plugins.packs import load_site
from site_plugins.pages.generate import fill_placeholders, generate_pages
from site_plugins.pages.navigation import TAB_BAR, build_navigation, list_manual_paths
from site_plugins.pages.search import get_search_boost, prepare_search_html

THEME_FEATURES = ["navigation.tabs", "navigation.indexes"]
PALETTE = [
    {
        "media": f"(prefers-color-scheme: {mode})",
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"material/{icon}", "name": f"Switch to the {other_mode} theme"},
    }
    for mode, scheme, icon, other_mode in (
        ("light", "default", "weather-night", "dark"),
        ("dark", "slate", "candle", "light"),
    )
]
COPYRIGHT = "HoNK, Torg and the honour rule belong to their authors. This is an unofficial site."


class HonkConfig(Config):  # type: ignore[no-untyped-call]
    """The plugin's settings in mkdocs.yml."""

    packs = config_options.Type(str, default="packs")
    examples = config_options.Type(bool, default=True)


class HonkPlugin(BasePlugin[HonkConfig]):  # type: ignore[no-untyped-call]
    """Adds the tools, the rules, the classes and the manual to a site."""

    is_live = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Note whether the site is served for editing, from a temporary directory."""
        self.is_live = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        """Generate the pages and the assets, and set up the theme."""
        self.pack_directory = Path(config.config_file_path).parent / self.config.packs
        try:
            if not self.is_live:
                check_output_directory(Path(config.site_dir))
            site = load_site(self.pack_directory, has_examples=self.config.examples)
            self.assets = build_assets(site, config.site_name)
            self.site = site._replace(sprite=self.assets.addresses["icons.svg"])
            self.pages = generate_pages(self.site)
        except InputError as error:
            raise PluginError(str(error)) from None

        addresses, theme = self.assets.addresses, config.theme
        theme.dirs.insert(1 if theme.custom_dir else 0, str(PACKAGE_DIRECTORY / "theme"))
        features = list(dict.fromkeys([*THEME_FEATURES, *(theme.get("features") or [])]))
        theme.update(font=False, palette=PALETTE, features=features, favicon=addresses["icon.svg"])
        theme["logo"] = theme.get("logo") or addresses["icon.svg"]
        build_id = compute_digest(*map(str.encode, sorted(self.assets.files)))
        config.extra["honk"] = {"files": addresses, "build": build_id, "tab_bar": TAB_BAR}
        config.extra["honk"]["tool_addresses"] = [f"{name}/" for name in PAGES]
        config.site_name = escape(config.site_name, quote=False).replace('"', "&quot;")
        config.copyright = config.copyright or COPYRIGHT
        config.use_directory_urls = True
        config.markdown_extensions += ["attr_list", "md_in_html"]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Add the generated files and the manual, and set the navigation."""
        shared_paths = ["index.md", *list_manual_paths()]
        own_paths = [file.src_uri for file in files.documentation_pages() if file.src_uri not in shared_paths]
        if reserved_paths := [path for path in own_paths if path in self.pages]:
            raise PluginError(f"docs/{reserved_paths[0]} has the name of a page that HoNK makes. Rename it.")
        docs_directory = PROJECT_DIRECTORY / "docs"
        images = [path.relative_to(docs_directory).as_posix() for path in docs_directory.glob("*/**/*.*")]
        for path in dict.fromkeys([*shared_paths, *images]):
            if not files.get_file_from_path(path):
                files.append(File.generated(config, path, abs_src_path=str(docs_directory / path)))
        for path in self.pages:
            files.append(File.generated(config, path, content=""))
        for path, content in self.assets.files.items():
            files.append(File.generated(config, path, content=content))
        config.nav = build_navigation(list(self.pages.values()), config.nav or own_paths)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Return a generated page's HTML, or a written page's with its placeholders filled."""
        path = page.file.src_uri
        if boost := get_search_boost(path):
            page.meta.setdefault("search", {"boost": boost})
        if not (generated := self.pages.get(path)):
            return fill_placeholders(html, path, self.site)
        headings: Any = [{"level": 2, "id": id_, "name": name, "children": []} for id_, name in generated.headings]
        page.toc = get_toc(headings)
        page.present_anchor_ids = {id_ for id_, _ in generated.headings}
        page.meta["title"] = escape(generated.title)
        if generated.layout == "tool":
            page.meta.update(hide=["navigation", "toc"], honk="tool")
        elif generated.has_example:
            page.meta["honk"] = "example"
        elif generated.layout == "wide" or not generated.headings:
            page.meta["hide"] = ["toc"]
        return generated.html

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """Find the theme's script, and record the files that are about to be written."""
        names = [file.dest_uri for file in files]
        config.extra["honk"]["theme_script"] = fnmatch.filter(names, "assets/javascripts/bundle.*.js")[0]
        record_built_files(Path(config.site_dir), names)

    @event_priority(100)  # before the search plugin reads the content
    def _prepare_search_content(self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Any) -> None:
        self.page_content = page.content
        page.content = prepare_search_html(page.content or "")

    @event_priority(-100)
    def _restore_content(self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Any) -> None:
        page.content = self.page_content

    on_page_context = CombinedEvent(_prepare_search_content, _restore_content)

    @event_priority(-100)  # after every other plugin has written its files
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Write the service worker and the manifest of built files."""
        write_service_worker(Path(config.site_dir), self.assets.service_worker, is_live=self.is_live)
        record_built_files(Path(config.site_dir))

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        """Rebuild when a pack changes."""
        if self.pack_directory.is_dir():
            server.watch(str(self.pack_directory))
