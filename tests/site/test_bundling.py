"""A library change that disables one of the bundler's patches fails the build."""

import json
import re
import shutil
import tomllib

import pytest

import honk.app  # noqa: F401 - adds the tools' template directories
from honk.errors import InputError
from site_plugins import PROJECT_DIRECTORY
from site_plugins.bundling import python_bundle
from site_plugins.bundling.build_cache import install_node_modules
from site_plugins.bundling.python_bundle import build_python_bundle, check_stand_ins, prepare_pyodide
from site_plugins.bundling.python_sources import LIBRARIES


@pytest.mark.parametrize(
    ("reader_name", "path", "old", "new", "expected_error"),
    [
        ("read_browser_files", "archive_importer.py", b'"cattrs.gen"', b'"cattrs.old"', "check CODE_GENERATORS"),
        ("read_browser_files", "archive_importer.py", b'"attr._make"', b'"attr._old"', "check CODE_GENERATORS"),
        ("read_browser_files", "archive_importer.py", b'== "re._compiler"', b'== "re._old"', "regular expression"),
        ("read_browser_files", "archive_importer.py", b'== "dataclasses"', b'== "old"', "generated docstring"),
        ("read_browser_files", "archive_importer.py", b'compiler["_code"]', b'compiler["_old"]', "KeyError: '_old'"),
        ("read_stand_ins", "pyodide/__init__.py", b"from pyodide_js", b"# ", "hiwire|index"),
    ],
)
def test_a_broken_patch_fails_the_build(monkeypatch, reader_name, path, old, new, expected_error):
    files = getattr(python_bundle, reader_name)()
    monkeypatch.setattr(python_bundle, reader_name, lambda: files | {path: files[path].replace(old, new)})
    with pytest.raises(InputError, match=expected_error):
        build_python_bundle(prepare_pyodide(install_node_modules()))


@pytest.mark.parametrize(
    ("library_paths", "traced_paths", "expected_error"),
    [
        (["pyodide/renamed.pyc"], ["pyodide/code.pyc"], "replace no module"),
        (["pyodide/code.pyc"], ["json/decoder.pyc"], r"but traced \[\]"),
        (["pyodide/code.pyc"], ["pyodide/code.pyc", "pyodide/webloop.pyc"], "but traced.*webloop"),
    ],
)
def test_a_stand_in_that_is_obsolete_or_bypassed_fails_the_build(library_paths, traced_paths, expected_error):
    with pytest.raises(InputError, match=expected_error):
        check_stand_ins(["pyodide/code.py"], library_paths, traced_paths)


def test_a_script_whose_exports_cannot_be_pruned_fails_the_build(tmp_path):
    script = shutil.copytree(install_node_modules() / "pyodide", tmp_path / "pyodide") / "pyodide.asm.mjs"
    script.write_bytes(script.read_bytes().replace(b"=wasmExports[", b"=renamedExports["))
    with pytest.raises(InputError, match="exports can be pruned"):
        prepare_pyodide(tmp_path)


def test_the_bundled_libraries_the_theme_and_the_npm_packages_are_pinned():
    requirements = tomllib.loads((PROJECT_DIRECTORY / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pinned_names = {requirement.partition("==")[0] for requirement in requirements}
    assert {*LIBRARIES.values(), "mkdocs", "mkdocs-material"} <= pinned_names
    npm_versions = json.loads((PROJECT_DIRECTORY / "package.json").read_bytes())["dependencies"]
    assert all(re.fullmatch(r"\d+\.\d+\.\d+", version) for version in npm_versions.values())
    assert npm_versions["pyodide"].startswith("314.0.")
