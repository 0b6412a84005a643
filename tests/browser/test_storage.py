"""What was on screen is what is stored, once. Tests that take `tab` run in Chromium and in WebKit."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.characters import make_hero, make_pack
from tests.support.chromium import get_launch_options
from tests.support.page_driver import PageDriver

RUN_TRANSACTION = """async (callback) => {
  const request = indexedDB.open(`honk:${location.pathname.replace(/[^/]+\\/$/, "")}`);
  await new Promise((resolve) => { request.onsuccess = resolve });
  const transaction = request.result.transaction("records", "readwrite");
  const result = callback(transaction.objectStore("records"));
  await new Promise((resolve) => { transaction.oncomplete = resolve });
  request.result.close();
  return result;
}"""
FILL_STORAGE = """() => {
  window.originalPut = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
}"""
FREE_STORAGE = "() => { IDBObjectStore.prototype.put = window.originalPut }"
STALL_ENGINE = "() => { Worker.prototype.postMessage = () => {} }"
TYPE_NOTES = """(text) => {
  document.getElementById("notes").focus();
  document.execCommand("insertText", false, text);
}"""
HAS_SNAPSHOT = """async () => {
  const name = (await caches.keys()).find((name) => name.endsWith(":memory"));
  return Boolean(name) && (await (await caches.open(name)).keys()).length > 0;
}"""
IPHONE_USER_AGENT = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) Version/26.0 Mobile Safari/604.1"


@pytest.fixture(params=["chromium", "webkit"])
def tab(request):
    return request.getfixturevalue("driver" if request.param == "chromium" else "webkit_driver")


def write_values(tab, values):
    tab.run_script(
        f"""(json) => ({RUN_TRANSACTION})((store) => {{
          for (const [key, value] of Object.entries(JSON.parse(json))) store.put(value, key);
        }})""",
        json.dumps(values),
    )


def read_records(tab, prefix="character:"):
    """Return the stored records under `prefix`, parsed, in the order of their keys."""
    texts = tab.wait_until_idle().run_script(
        f"""async (prefix) => {{
          const range = IDBKeyRange.bound(prefix, `${{prefix}}\\uffff`);
          return (await ({RUN_TRANSACTION})((store) => store.getAll(range))).result.map((value) => value.text);
        }}""",
        prefix,
    )
    return [json.loads(text) for text in texts]


def read_field(tab, field):
    return [record["character"].get(field) for record in read_records(tab)]


def store_heroes(tab, *names, party="", **fields):
    """Store a character for each of `names` as release 1.0.0 did, and show the Characters page."""
    tab.open_page("characters/")
    records = (
        {"honk": 1, "label": {"saved": 1, "party": party}, "character": make_hero(name=name, **fields)}
        for name in names
    )
    values = {
        f"character:{1_000_000_000_000 + index}-test": {"rev": "0", "text": json.dumps(record)}
        for index, record in enumerate(records)
    }
    write_values(tab, values)
    return tab.reload_page()


def open_maud(tab, *other_names):
    """Open a stored character, Maud, on the builder's first step."""
    return store_heroes(tab, "Maud", *other_names).click_button("Open Maud").open_page("build/").click_button("Basics")


def wait_for_reload(tab, function, argument=None):
    """Run `function`, which must make the page reload, and wait for the new page's engine."""
    tab.run_script(f"(argument) => {{ window.isOldPage = true; ({function})(argument) }}", argument)
    return tab.wait_for_script("() => !window.isOldPage").wait_until_ready()


def test_the_dice_on_screen_are_the_dice_stored_after_an_immediate_reload(tab):
    open_maud(tab).open_page("play/").click_button("Juggle 13")
    wait_for_reload(
        tab,
        """() => {
          new MutationObserver(() => {
            const dice = document.querySelector("#honk .dice");
            if (!dice) return;
            sessionStorage.shownDice = dice.textContent;
            location.reload();
          }).observe(document.body, { childList: true, subtree: true });
          [...document.querySelectorAll("dialog button")].find((button) => button.innerText.trim() === "Roll").click();
        }""",
    )
    shown_dice = [int(face) for face in tab.run_script("() => sessionStorage.shownDice").split()]
    [play] = read_field(tab, "play")
    assert [entry["dice"] for entry in play["log"]] == [shown_dice]


@pytest.mark.parametrize("is_committed", [False, True], ids=["aborted", "committed"])
def test_a_reload_during_a_partys_awards_stores_them_for_all_or_for_none(tab, is_committed):
    names = [f"Member {number}" for number in range(40)]
    store_heroes(tab, *names, party="Fen", honour={"spirit": 10}).open_page("honour/#group")
    tab.run_script(
        """() => {
          const fields = [...document.querySelectorAll('[aria-label^="Honour award for"]')];
          for (const field of fields) field.value = "2";
          fields[0].dispatchEvent(new Event("input", { bubbles: true }));
        }"""
    )
    tab.wait_until_idle()
    # The page reloads after half of the writes, or as soon as the transaction has completed.
    wait_for_reload(
        tab,
        """(isCommitted) => {
          const { put } = IDBObjectStore.prototype;
          let putCount = 0;
          IDBObjectStore.prototype.put = function (value, key) {
            this.transaction.oncomplete = this.transaction.onabort = () => location.reload();
            if (key.startsWith("character:") && ++putCount === 20 && !isCommitted) this.transaction.abort();
            return putCount < 20 || isCommitted ? put.call(this, value, key) : undefined;
          };
          document.getElementById("resolve-adventure").click();
        }""",
        is_committed,
    )
    logs = [honour.get("log", ()) for honour in read_field(tab, "honour")]
    deed_counts = [sum(entry["type"] == "deed" for entry in log) for log in logs]
    assert deed_counts == [int(is_committed)] * 40


def test_a_closed_tabs_text_does_not_replace_newer_text(tab):
    other_tab = open_maud(tab).click_button("Story").open_tab().open_page("build/")
    other_tab.run_script(STALL_ENGINE)
    other_tab.run_script(TYPE_NOTES, "xyzzy")
    other_tab.close_tab()
    tab.run_script(TYPE_NOTES, "A paragraph.")
    tab.reload_page().expect_text("changed in another tab", "xyzzy")
    assert read_field(tab, "notes") == ["A paragraph."]

    # The notice stays until it is dismissed.
    tab.reload_page().click_button("Use this text")
    assert read_field(tab, "notes") == ["xyzzy"]
    assert read_records(tab, "note:conflict:") == []


def test_text_typed_just_before_a_reload_is_kept(tab):
    tab.open_page("build/").run_script(STALL_ENGINE)
    wait_for_reload(
        tab,
        """() => {
          document.getElementById("name").focus();
          document.execCommand("insertText", false, "Maud");
          location.reload();
        }""",
    )
    tab.expect_text("Maud")
    assert read_field(tab, "name") == ["Maud"]


def test_edits_in_two_tabs_are_both_applied(tab):
    other_tab = open_maud(tab).open_tab().open_page("build/")
    other_tab.fill_fields({"Name": "Maud Vane"})
    tab.expect_text("Maud Vane")

    # Without the other tab's message, the guard fails and the action runs again.
    other_tab.run_script("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    other_tab.fill_fields({"Name": "Maud Crowe"})
    tab.fill_fields({"Strength": 15}).expect_text("Maud Crowe")
    [record] = read_records(tab)
    assert (record["character"]["name"], record["character"]["attributes"]["ST"]) == ("Maud Crowe", 15)


def test_a_lost_connection_is_reopened_and_a_cleared_database_is_written_back(tab):
    open_maud(tab, "Odo").run_script(
        """() => {
          const { transaction } = IDBDatabase.prototype;
          IDBDatabase.prototype.transaction = function (...parameters) {
            IDBDatabase.prototype.transaction = transaction;
            this.close();
            return transaction.apply(this, parameters);
          };
        }"""
    )
    tab.fill_fields({"Name": "Maud Vane"})
    assert read_field(tab, "name") == ["Maud Vane", "Odo"]

    tab.run_script(
        """async () => {
          const [{ name }] = await indexedDB.databases();
          await new Promise((resolve) => { indexedDB.deleteDatabase(name).onsuccess = resolve });
        }"""
    )
    tab.fill_fields({"Name": "Maud Crowe"})
    assert read_field(tab, "name") == ["Maud Crowe", "Odo"]


def test_a_character_deleted_in_another_tab_is_offered_back(tab):
    other_tab = open_maud(tab).open_tab().open_page("characters/")
    other_tab.click_button("Delete", "Empty the bin")
    assert read_records(other_tab) == []
    tab.click_button("Bring it back")
    assert read_field(tab, "name") == ["Maud"]


def test_full_storage_is_reported_with_the_result_and_emptying_the_bin_frees_it(tab):
    open_maud(tab).fill_fields({"Name": "Maud Vane"}).follow_link("Characters").click_button("Delete")
    assert read_records(tab, "version:")
    tab.click_button("Empty the bin", "Undo")
    assert read_records(tab, "version:")

    tab.run_script(FILL_STORAGE)
    tab.click_button("New character").fill_fields({"Name": "Odo"}).expect_text("not being saved", "storage is full")
    tab.follow_link("Characters").click_button("Empty the bin").expect_text("not being saved")
    assert read_records(tab) + read_records(tab, "version:") == []

    tab.run_script(FREE_STORAGE)
    tab.click_button("Open Odo").wait_for_script("() => !document.getElementById('storage-fault')")
    assert read_field(tab, "name") == ["Odo"]


def test_the_backup_from_full_storage_has_the_unsaved_work_and_restores_it(driver, create_driver):
    open_maud(driver, "Odo").run_script(FILL_STORAGE)
    backup_path = driver.fill_fields({"Name": "Maud Vane"}).download_file("Download my work")
    other_browser = create_driver().open_page("characters/").open_files(backup_path)
    other_browser.click_element(other_browser.page.locator("#confirm-import"))
    assert sorted(read_field(other_browser, "name")) == ["Maud Vane", "Odo"]


def test_with_no_storage_the_builder_works_and_says_so(driver):
    driver.context.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""
    )
    driver.open_page("build/").expect_text("not being saved").click_button("Roll a character")
    driver.expect_verdict("legal").expect_text("not being saved")
    driver.discard_errors("SecurityError|^: $")  # The theme reads localStorage unguarded.


def test_a_character_with_many_packs_loaded_is_readable_after_a_reload(driver):
    packs = (make_pack(f"Pack {index}", skills=[{"name": f"Skill {index}"}]) for index in range(31))
    driver.open_page("characters/").open_files(*packs).click_button("New character").fill_fields({"Name": "Maud"})
    driver.open_page("characters/").expect_text("Maud")
    expect(driver.tool).not_to_contain_text("Damaged")
    entries = json.loads(driver.download_file("Back up everything").read_bytes())["backup"]
    assert len(entries) == len(read_records(driver, "pack:")) + 1


def test_damaged_records_harm_no_other_and_can_be_downloaded_and_deleted(driver):
    store_heroes(driver, "Maud")
    write_values(driver, {"character:0": {"rev": "x", "text": '{"honk":1,"character":{"ho'}, "character:1": 7})
    driver.reload_page().expect_text("Maud", "Damaged records")
    assert driver.download_file("Download").read_text() in ('{"honk":1,"character":{"ho', "7")
    driver.click_button("Delete for good", "Delete for good")
    assert read_field(driver, "name") == ["Maud"]


def test_an_installed_ios_app_counts_only_a_backup_that_was_shared(create_driver):
    driver = create_driver(user_agent=IPHONE_USER_AGENT)
    driver.context.add_init_script(
        """navigator.standalone = true;
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => {
          if (window.shareError) throw new DOMException("", window.shareError);
          window.sharedText = await files[0].text();
        }"""
    )
    store_heroes(driver, "Maud")
    for error_name in ("AbortError", "NotAllowedError"):
        driver.run_script("(name) => { window.shareError = name }", error_name)
        driver.click_button("Back up everything").expect_text("Not backed up")
    driver.run_script("() => { window.shareError = undefined }")
    driver.page.get_by_role("button", name="Save it").click()
    driver.expect_text("Everything here is in a backup")
    assert json.loads(driver.run_script("() => sharedText"))["backup"][0]["character"]["name"] == "Maud"


def test_automatic_backups_follow_changes_and_survive_a_reload(playwright, site_url, tmp_path):
    # A private context cannot store a directory handle.
    context = playwright.chromium.launch_persistent_context(tmp_path, service_workers="block", **get_launch_options())
    with context:
        context.add_init_script("window.showDirectoryPicker = () => navigator.storage.getDirectory()")
        read_backup = """async () => {
          for await (const file of (await navigator.storage.getDirectory()).values()) {
            if (/^honk-backup-\\d{4}-\\d\\d-\\d\\d-\\w+\\.json$/.test(file.name)) return (await file.getFile()).text();
          }
        }"""
        driver = PageDriver(context, site_url)
        store_heroes(driver, "Maud").click_button("Back up automatically").expect_text("Everything here is in a backup")
        assert len(json.loads(driver.run_script(read_backup))["backup"]) == 1

        driver.page.clock.install()
        driver.reload_page().expect_text("Automatic backups are on").click_button("Duplicate")
        driver.expect_text("Not backed up").page.clock.fast_forward(60_000)
        driver.expect_text("Everything here is in a backup")
        assert len(json.loads(driver.run_script(read_backup))["backup"]) == 2
        assert driver.errors == []


def test_a_worker_that_stops_is_restarted_with_the_work(driver):
    driver.context.add_init_script("navigator.storage.persist = async () => { window.isPersistent = true }")
    assert not driver.open_page("build/").run_script("() => window.isPersistent")
    assert driver.fill_fields({"Name": "Maud"}).run_script("() => window.isPersistent")
    driver.page.workers[-1].evaluate("setTimeout(() => self.close())")
    driver.fill_fields({"Strength": 15}).wait_until_ready().expect_text("Maud")
    assert read_field(driver, "attributes") == [{"ST": 15}]


@pytest.mark.parametrize("missing_path", ["/pyodide.", "/runtime.", "/worker."])
def test_an_engine_that_cannot_load_says_why_and_can_be_retried(driver, server, missing_path):
    server.missing_paths = [missing_path]
    driver.page.goto(driver.root_url + "build/")
    expect(driver.page.locator("#honk-engine")).to_contain_text("could not start")
    with driver.page.expect_request(f"**{missing_path}*"):
        driver.get_field("Name").fill("Maud")
    expect(driver.page.locator("html")).to_have_attribute("data-engine", "failed")
    server.missing_paths = []
    driver.page.get_by_role("button", name="Retry").click()
    driver.wait_until_ready().expect_text("Maud").discard_errors("404|Failed to fetch|pyodide")


def test_a_start_from_the_snapshot_rolls_new_dice_and_survives_its_damage(driver):
    driver.open_page("build/").run_script(
        f"async () => {{ while (!(await ({HAS_SNAPSHOT})())) await new Promise(requestAnimationFrame) }}"
    )
    for _ in range(2):
        driver.reload_page().click_button("Roll a character")
    first_scores, second_scores = read_field(driver, "attributes")
    assert first_scores != second_scores

    driver.run_script(
        """async () => {
          const cache = await caches.open((await caches.keys()).find((name) => name.endsWith(":memory")));
          for (const key of await cache.keys()) await cache.put(key, new Response("not a snapshot"));
        }"""
    )
    driver.reload_page().expect_verdict("legal")


def test_an_edit_is_stored_even_if_the_part_that_shows_it_cannot_be_fetched(driver, server):
    server.missing_paths = ["/markdown."]
    open_maud(driver).click_button("Story").page.locator("#notes").fill("Owes *Odo* a boat")
    expect(driver.page.locator("#honk-error")).to_contain_text("could not be shown")
    server.missing_paths = []
    driver.reload_page().expect_text("Owes Odo a boat").discard_errors("404")
