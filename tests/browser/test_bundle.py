"""The shipped bundle answers exactly as CPython does, so that a module or an export cut by mistake fails here."""

import base64
import json
import re
from functools import lru_cache
from pathlib import Path

import pytest

from honk.app.registry import PAGES, TOOLS
from tests.support.examples import EXAMPLES
from tests.support.file_variants import FILE_VARIANTS
from tests.support.page_driver import ENGINE_TIMEOUT_MS
from tests.support.tab import Html, Tab

FIXTURES = Path(__file__).parent.parent / "fixtures" / "format-1"
MAX_FIRST_VISIT_BYTES = 4_500_000
MAX_VARIANTS_PER_ACTION = 8
SPRITE_ADDRESS = re.compile(r"assets/honk/icons\.\w+\.svg")  # the tests' own engine has no sprite
RESTORE_WARNING = "The snapshot could not be restored"
MARKDOWN = "[a](https://é.example/ü) &copy; `b`\n\n| a |\n|---|\n| b |"
REPLAY_MESSAGES = """async ([name, messages]) => {
    const worker = new Worker(document.querySelector("meta[name=honk]").dataset.worker, { type: "module", name });
    const replies = [];
    for (const { uploads, ...message } of messages) {
        const files = uploads?.map((content) => new File([Uint8Array.fromBase64(content)], "upload"));
        worker.postMessage({ ...message, files });
        replies.push(await new Promise((resolve) => {
            worker.onmessage = ({ data }) => "progress" in data || resolve(data);
        }));
    }
    return replies;
}"""
START_PREPARING = """() => {
    new Worker(document.querySelector("meta[name=honk]").dataset.worker, { type: "module", name: "prepare" });
}"""
WAIT_FOR_SNAPSHOT = """async ([suffix, timeout]) => {
    for (const deadline = Date.now() + timeout; Date.now() < deadline; await new Promise(requestAnimationFrame)) {
        const name = (await caches.keys()).find((key) => key.endsWith(":memory"));
        if (name && (await (await caches.open(name)).keys()).some(({ url }) => url.endsWith(suffix))) return true;
    }
}"""
TRUNCATE_CACHED_FILE = """async (suffix) => {
    const cache = await caches.open((await caches.keys()).find((key) => key.endsWith(":memory")));
    const key = (await cache.keys()).find(({ url }) => url.endsWith(suffix));
    const response = await cache.match(key);
    await cache.put(key, new Response((await response.blob()).slice(0, 100), { headers: response.headers }));
}"""

parse_html = lru_cache(maxsize=1)(Html)


class RecordingTab(Tab):
    """Records each request as a message for the worker, and CPython's reply. Every request carries a seed."""

    def __init__(self):
        self.messages, self.replies, self._mirror = [], [], {}
        super().__init__()

    def _call_engine(self, request):
        texts = {key: text for key, (text, _) in self._loaded.items()}
        changes = {key: texts.get(key) for key in {**self._mirror, **texts} if self._mirror.get(key) != texts.get(key)}
        message, self._mirror = {"texts": changes}, texts
        worker_request = json.loads(json.dumps(request))
        for index, file in enumerate(worker_request["action"]["arguments"].get("files", ())):
            message.setdefault("uploads", []).append(base64.b64encode(Path(file["path"]).read_bytes()).decode())
            file["path"] = f"/uploads/{index}"
        super()._call_engine(request)
        self.messages.append(message | {"request": json.dumps(worker_request)})
        self.replies.append((self.reply, self._texts))

    @property
    def html(self):
        return parse_html(self.reply["html"])

    def use_control(self, control):
        if control.tag == "form":
            fields = {name: value or "2" for name, value in control.fields.items()}
        elif control.tag == "button":
            fields = control.fields
        else:
            fields = {"value": MARKDOWN if control.tag == "textarea" else (control.options or ["2"])[-1]}
        return self.send(control.action, fields=fields, **control.arguments)


def open_rule_examples(tab):
    for file, _, _ in EXAMPLES.values():
        tab.page = "build" if "levels" in file else "honour"
        tab.open_files(file).send("shell.close_dialog")


def open_file_variants(tab):
    for name, (content, _) in FILE_VARIANTS.items():
        tab.open_files(content, name=name)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        tab.open_files((FIXTURES / "character.json").read_text().encode(encoding))
    tab.open_files((FIXTURES / "backup.json").read_bytes())
    link = (FIXTURES / "link.txt").read_text()
    for variant in (link, link[:200], link[:100] + link[110:]):
        tab.visit("build", variant)


def use_every_control(tab):
    """Use a few variants of every action that can be reached, depth first, undoing each that changed a document."""
    tab.open_files((FIXTURES / "pack.toml").read_bytes(), name="pack.toml").send("shell.close_dialog")
    tab.send("build.open_premade", premade="diabolist")
    for page in PAGES:
        variants = {}
        pending = [(control,) for control in tab.visit(page).html.controls]
        while pending:
            *openers, control = pending.pop()
            used = variants.setdefault(control.action, [])
            is_repeated = control.arguments in used or len(used) == MAX_VARIANTS_PER_ACTION
            if is_repeated or control.action in ("shell.undo", "shell.redo", "shell.close_dialog"):
                continue
            used.append(control.arguments)
            step_count = len(tab.engine.dispatcher.history.done)
            if not any(shown[:3] == control[:3] for shown in tab.html.controls):
                for opener in openers[-3:]:
                    tab.use_control(opener)
            shown_before = [shown[:3] for shown in tab.html.controls]
            revealed = [shown for shown in tab.use_control(control).html.controls if shown[:3] not in shown_before]
            pending += [(*openers, control, shown) for shown in revealed]
            for _ in range(len(tab.engine.dispatcher.history.done) - step_count):
                tab.send("shell.undo")
    used_actions = {request["action"]["name"] for request in tab.requests}
    used_tools = {name.partition(".")[0] for name in used_actions} | {spec.tool for spec in PAGES.values()}
    assert used_tools == TOOLS.keys()
    assert {"generate.roll", "roll.submit", "play.rest", "play.change_vitality", "honour.log_deed"} <= used_actions


def wait_for_snapshot(driver, key_suffix):
    assert driver.run_script(WAIT_FOR_SNAPSHOT, [key_suffix, ENGINE_TIMEOUT_MS])


def assert_same_replies(driver, worker_name, tab):
    answers = driver.run_script(REPLAY_MESSAGES, [worker_name, tab.messages])
    for message, answer, expected in zip(tab.messages, answers, tab.replies, strict=True):
        assert "reply" in answer, (message["request"][:400], answer)
        header, *texts = SPRITE_ADDRESS.sub("", answer["reply"]).split("\n")
        assert not json.loads(header)["error"], json.loads(header)["error"]
        reply, (expected_reply, expected_texts) = json.loads(header), expected
        assert reply["html"].split("\n") == expected_reply["html"].split("\n"), message["request"]
        assert (reply, texts) == (expected_reply, expected_texts), message["request"]


@pytest.mark.parametrize("run_script", [open_rule_examples, open_file_variants, use_every_control])
def test_the_bundle_answers_as_cpython_does(run_script, driver):
    tab = RecordingTab()
    run_script(tab)
    driver.page.goto(driver.root_url + "credits/")
    assert_same_replies(driver, "", tab)


def test_each_mode_restores_its_own_snapshot_with_no_download(driver, server):
    tab = RecordingTab().send("build.open_premade", premade="thief").visit("play").visit("odds")
    driver.page.goto(driver.root_url + "credits/")
    cdp_session = driver.context.new_cdp_session(driver.page)
    for worker_name, key_suffix in (("", "?memory"), ("no-wasm-gc", "?memory-no-wasm-gc")):
        for is_restored in (False, True):
            cdp_session.send("Network.clearBrowserCache")
            server.requests.clear()
            assert_same_replies(driver, worker_name, tab)
            assert any("/runtime." in request.path for request in server.requests) is not is_restored
            refusals = driver.page.workers[-1].evaluate("performance.getEntriesByName('wasm-gc-refused').length")
            assert refusals == (2 if worker_name else 0)
            wait_for_snapshot(driver, key_suffix)


@pytest.mark.parametrize("key_suffix", ["?memory", "?wasm"])
def test_a_snapshot_that_fails_to_restore_logs_a_warning_and_the_engine_starts(driver, key_suffix):
    tab = RecordingTab().send("build.open_premade", premade="thief")
    driver.page.goto(driver.root_url + "credits/")
    assert_same_replies(driver, "", tab)
    wait_for_snapshot(driver, "?memory")
    driver.run_script(TRUNCATE_CACHED_FILE, key_suffix)
    assert_same_replies(driver, "", tab)
    assert any(RESTORE_WARNING in error for error in driver.errors)
    driver.discard_errors(RESTORE_WARNING)


def test_a_prepared_snapshot_has_the_tools_libraries_imported(driver, server):
    tab = RecordingTab().send("build.open_premade", premade="thief")
    for page in PAGES:
        tab.visit(page)
    driver.page.goto(driver.root_url + "credits/")
    driver.run_script(START_PREPARING)
    wait_for_snapshot(driver, "?memory")
    server.missing_paths += ["/runtime.", "/icepool."]
    driver.context.new_cdp_session(driver.page).send("Network.clearBrowserCache")
    assert_same_replies(driver, "", tab)


@pytest.mark.parametrize(
    ("platform", "version", "has_touch", "expected_name"),
    [
        ("iPhone; CPU iPhone OS 18_3_1 like Mac OS X", "Version/18.3", True, "no-wasm-gc"),
        ("iPhone; CPU iPhone OS 18_6 like Mac OS X", "Version/26.0", True, ""),
        ("iPhone; CPU iPhone OS 18_6 like Mac OS X", "CriOS/140.0", True, "no-wasm-gc"),
        ("Macintosh; Intel Mac OS X 10_15_7", "Version/18.5", True, "no-wasm-gc"),
        ("Macintosh; Intel Mac OS X 10_15_7", "Version/18.5", False, ""),
    ],
)
def test_wasm_gc_is_disabled_before_ios_26(create_driver, platform, version, has_touch, expected_name):
    driver = create_driver(user_agent=f"Mozilla/5.0 ({platform}) AppleWebKit/605.1.15 {version} Safari/604.1")
    driver.page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {5 * has_touch} }})")
    driver.page.goto(driver.root_url + "credits/")
    assert driver.run_script("() => window.workerName") == expected_name


def test_a_first_visit_downloads_no_other_tool_and_stays_within_its_budget(driver, server):
    driver.open_page("build/#premade=thief").expect_verdict("legal")
    lazy_names = ("/tool-", "/generator.", "/icepool.", "/markdown.", "/bundle.")
    assert [request.path for request in server.requests if any(name in request.path for name in lazy_names)] == []
    assert sum(request.byte_count for request in server.requests) <= MAX_FIRST_VISIT_BYTES
