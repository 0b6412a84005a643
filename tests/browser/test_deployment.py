"""Sites as their owners make and publish them: offline, upgraded, side by side, and from a wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect

from honk.app.registry import PAGES
from tests.support.characters import make_diabolist, make_hero
from tests.support.server import StaticServer

ROOT = Path(__file__).parent.parent.parent
HERALD_PACK = """honk = 1
name = "Heralds"
[[classes]]
name = "Herald"
picks = [{ type = "skill", name = "Lore" }, { type = "skill", name = "Riding" }]
slots = [{ type = "specialty", skill = "Lore", points = 2 }]
"""


def wait_until_stored(driver):
    return driver.wait_for_script("() => navigator.serviceWorker.controller")


def clear_http_cache(driver):
    driver.context.new_cdp_session(driver.page).send("Network.clearBrowserCache")


def list_runtime_downloads(server):
    return [request.path for request in server.requests if re.search(r"\.zst$|/pyodide\.", request.path)]


def search_site(driver, query):
    field = driver.page.get_by_role("textbox", name="Search")
    field.click()
    expect(driver.page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    field.press_sequentially(query)
    return driver.page.locator(".md-search-result__item")


def test_after_one_visit_the_whole_site_works_offline(create_driver, server):
    driver = wait_until_stored(create_driver(service_workers="allow").open_page("build/"))
    assert driver.context.new_cdp_session(driver.page).send("Page.getAppManifest")["errors"] == []
    server.is_offline = True
    clear_http_cache(driver)
    driver.page.goto(driver.root_url + "rules/combat/")
    expect(search_site(driver, "Demonfire").first).to_contain_text("The Demonfire Bolt")
    driver.open_page("build/").open_files(make_diabolist(name="Odo", notes="*Offline*")).expect_text("Odo")
    for name, spec in PAGES.items():
        if not spec.is_embedded:
            driver.open_page(f"{name}/")
            expect(driver.page.locator(f"#page-{name}")).not_to_be_empty()
            expect(driver.page.locator("#honk-error")).to_have_count(0)


def test_search_ranks_a_rule_above_the_manual(driver):
    driver.page.goto(driver.root_url + "rules/")
    first_link = search_site(driver, "degree of difficulty").first.locator("a").first
    expect(first_link).to_have_attribute("href", re.compile("/rules/checks/"))


@pytest.mark.parametrize("connection", [{"type": "wifi"}, {"type": "cellular"}, None])
def test_a_reader_gets_the_runtime_only_on_a_cheap_connection_or_after_intent(create_driver, server, connection):
    driver = create_driver(service_workers="allow")
    driver.page.add_init_script(f"Object.defineProperty(navigator, 'connection', {{value: {json.dumps(connection)}}})")
    driver.page.clock.install()
    driver.page.goto(driver.root_url + "rules/skills/")
    driver.page.clock.run_for(60_000)
    if connection != {"type": "wifi"}:
        assert driver.run_script("() => navigator.serviceWorker.getRegistrations()") == []
        assert list_runtime_downloads(server) == []
        driver.page.locator(".md-tabs").get_by_role("link", name="Build").hover()
    wait_until_stored(driver)
    assert list_runtime_downloads(server) != []


def test_a_new_deployment_waits_to_be_asked_and_loses_no_work(create_driver, run_honk, tmp_path):
    run_honk("new", tmp_path / "source")
    build_arguments = ("build", "-d", tmp_path / "www" / "fen")
    assert run_honk(*build_arguments, cwd=tmp_path / "source").returncode == 0
    with StaticServer(tmp_path / "www") as server:
        driver = wait_until_stored(create_driver(f"{server.url}fen/", service_workers="allow").open_page("build/"))
        driver.open_files(make_hero(name="Maud"))
        (tmp_path / "source/packs/heralds.toml").write_text(HERALD_PACK)
        assert run_honk(*build_arguments, cwd=tmp_path / "source").returncode == 0
        server.requests.clear()
        clear_http_cache(driver)
        driver.run_script("async () => { window.isSamePage = true; (await navigator.serviceWorker.ready).update() }")
        expect(driver.page.locator("#honk-update")).to_be_visible()

        driver.open_files(make_hero(name="Odo Vane"))
        assert driver.run_script("() => window.isSamePage")
        old_tab = driver.open_tab()
        old_tab.page.goto(driver.root_url + "classes/")
        expect(old_tab.page.locator("article")).not_to_contain_text("Herald")
        old_tab.open_page("build/")

        with driver.page.expect_navigation():
            driver.page.get_by_role("button", name="Reload").click()
        driver.wait_until_ready().expect_text("Odo Vane").follow_link("Classes")
        expect(driver.page.locator("article")).to_contain_text("Herald")
        # The old tab's engine still gets its own parts, for a tool that it has not used yet.
        old_tab.click_element(old_tab.tool.locator("button.help >> visible=true").first)
        expect(old_tab.page.locator("dialog")).to_be_visible()
        assert list_runtime_downloads(server) == []


def test_two_sites_on_one_host_share_no_storage(create_driver, site, tmp_path):
    for name in ("east", "west"):
        shutil.copytree(site, tmp_path / name)
    with StaticServer(tmp_path) as server:
        driver = create_driver(f"{server.url}east/", service_workers="allow").open_page("build/")
        wait_until_stored(driver).open_files(make_hero(name="Maud"))
        expect(wait_until_stored(driver.open_page("../west/characters/")).tool).not_to_contain_text("Maud")
        cache_names = {name.removesuffix(":memory") for name in driver.run_script("() => caches.keys()")}
        assert cache_names == {"honk:/east/", "honk:/west/"}
        driver.open_page("characters/").expect_text("Maud")


def run_command(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    process = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", env=environment)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_gm_installs_it_adds_a_class_and_a_player_builds_one(create_driver, tmp_path, source):
    repository = tmp_path / "repository"
    for name in run_command("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    if source == "wheel":
        run_command(sys.executable, "-m", "build", "--wheel", cwd=repository)
        [requirement] = (repository / "dist").iterdir()
    else:
        for command in ("init", "add .", "-c user.name=Test -c user.email=test@example.test commit -m Test"):
            run_command("git", *command.split(), cwd=repository)
        requirement = f"git+{repository.as_uri()}"
    run_command(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "venv"}))
    run_command(scripts / "pip", "install", "--quiet", "--no-compile", requirement, cwd=tmp_path)
    shutil.rmtree(repository)

    run_command(scripts / "honk", "new", "fen", cwd=tmp_path)
    assert f"honk-rules @ {'git+' * (source == 'git')}file:" in (tmp_path / "fen/requirements.txt").read_text()
    (tmp_path / "fen/packs/heralds.toml").write_text(HERALD_PACK)
    run_command(scripts / "honk", "build", "-d", "../www/our/fen", cwd=tmp_path / "fen")
    with StaticServer(tmp_path / "www") as server:
        driver = create_driver(f"{server.url}our/fen/").open_page("build/")
        driver.click_element(driver.tool.locator("[data-class=herald]")).click_button("Finish for me")
        driver.expect_text("Herald").expect_verdict("legal")
