// Particular storage faults, each in a fixed order of events.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { formatBackup } from "../../site_plugins/web/script/storage/backup_format.js";
import { EMPTY_CHARACTER } from "./model_engine.js";
import { createRng, SimulatedBrowser } from "./simulated_browser.js";
import { SimulatedTab } from "./simulated_tab.js";

const VERSION_PREFIX = "version:character:a:";
let browser;
let tab;

const openTab = () => new SimulatedTab(browser).waitUntilIdle();
const writeTexts = (texts, options) => tab.sendAction("model.write", { texts, ...options }).waitUntilIdle();
const readCharacter = async (key) => JSON.parse((await browser.readTexts())[key]);
const readKeys = async () => Object.keys(await browser.readTexts());

beforeEach(async () => {
  browser = new SimulatedBrowser(createRng(1));
  const value = { rev: "0", text: EMPTY_CHARACTER };
  await browser.writeValues({ "character:a": value, "character:b": value });
  tab = await openTab();
});

test("a cleared database gets back everything that the tab holds, under a new replica id", async () => {
  const { replica } = tab.store;
  await browser.deleteDatabase();
  await tab.typeWord("character:a", "kept").waitUntilIdle();
  assert.deepEqual(await readKeys(), ["character:a", "character:b"]);
  assert.equal((await readCharacter("character:a")).notes, "kept");
  assert.notEqual(tab.store.replica, replica);
});

test("the newer of two tabs' copies wins in a cleared database", async () => {
  const staleTab = await openTab();
  staleTab.process.onBroadcast = () => {};
  await tab.typeWord("character:a", "newer").waitUntilIdle();
  await browser.deleteDatabase();
  await staleTab.becomeVisible().waitUntilIdle();
  await tab.becomeVisible().waitUntilIdle();
  assert.equal((await readCharacter("character:a")).notes, "newer");
});

test("a closed connection is reopened without a warning", async () => {
  tab.process.dropConnections();
  await tab.typeWord("character:a", "kept").waitUntilIdle();
  assert.equal((await readCharacter("character:a")).notes, "kept");
  assert.equal(tab.warning, "");
});

test("a commit that a lost connection hides is not repeated", async () => {
  browser.hiddenCommitRate = 1;
  await tab.rollDice(0, ["character:a"]).waitUntilIdle();
  browser.hiddenCommitRate = 0;
  await (await openTab()).rollDice(1, ["character:a"]).waitUntilIdle();
  await tab.rollDice(2, ["character:a"]).waitUntilIdle();
  const gestures = (await readCharacter("character:a")).log.map((entry) => entry.gesture);
  assert.deepEqual(gestures, [0, 1, 2]);
  assert.deepEqual(await readKeys(), ["character:a", "character:b"]);
});

test("deletes and trims go through while storage is full, and other writes stay unsaved", async () => {
  await writeTexts({ [`${VERSION_PREFIX}1`]: "{}" });
  browser.isFull = true;
  await tab.typeWord("character:b", "unsaved").waitUntilIdle();
  await writeTexts({ "character:a": null, "note:x": "{}" }, { trim: { [VERSION_PREFIX]: 0 } });
  assert.deepEqual(await browser.readTexts(), { "character:b": EMPTY_CHARACTER });
  assert.match(tab.warning, /storage is full/);

  browser.isFull = false;
  await tab.sendAction("shell.refresh", {}).waitUntilIdle();
  assert.deepEqual(await readKeys(), ["character:b", "note:x"]);
  assert.equal((await readCharacter("character:b")).notes, "unsaved");
  assert.equal(tab.warning, "");
});

test("an action that moves a record deletes nothing while storage is full", async () => {
  browser.isFull = true;
  await writeTexts({ "character:a": null, "character:moved": EMPTY_CHARACTER });
  assert.deepEqual(await readKeys(), ["character:a", "character:b"]);
});

test("a value that is not a record can be deleted", async () => {
  await browser.writeValues({ "character:damaged": 7 });
  tab = await openTab();
  await writeTexts({ "character:damaged": null });
  assert.deepEqual(await readKeys(), ["character:a", "character:b"]);
});

test("versions are trimmed to the latest, and loaded with the unsaved ones", async () => {
  for (const number of [1, 2, 3]) {
    await writeTexts({ [VERSION_PREFIX + number]: `v${number}` }, { trim: { [VERSION_PREFIX]: 2 } });
  }
  browser.isFull = true;
  await writeTexts({ [`${VERSION_PREFIX}4`]: "v4" });
  await tab.sendAction("shell.refresh", { versionPrefix: VERSION_PREFIX }).waitUntilIdle();
  assert.deepEqual(tab.shownResults.at(-1).versions, ["v2", "v3", "v4"]);
});

test("a closed tab's draft is applied if its record is unchanged, and offered otherwise", async () => {
  const closedTab = new SimulatedTab(browser).typeWord("character:a", "x").typeWord("character:b", "y");
  closedTab.closePage();
  await tab.typeWord("character:a", "A paragraph").waitUntilIdle();
  await openTab();
  const notes = Object.values(await browser.readTexts()).map((text) => JSON.parse(text).notes);
  assert.deepEqual(notes, ["A paragraph", "y", "x"]);
});

test("a backup is valid JSON with one entry a line, and holds unsaved and damaged records", async () => {
  await writeTexts({
    "character:a": '{"honk":2,"n":1}',
    "character:b": '{"honk":2,',
    [`${VERSION_PREFIX}1`]: '{"honk":2,"n":0}',
  });
  browser.isFull = true;
  await writeTexts({ "pack:p": '{"honk":2,"n":2}' });
  const { lines, summaries } = formatBackup(await tab.store.readAllRecords());
  assert.deepEqual(JSON.parse(lines.join("")), {
    honk: 3,
    backup: [
      { key: "character:a", summary: "{}", honk: 2, n: 1 },
      { key: "character:b", damaged: '{"honk":2,' },
      { key: "pack:p", summary: "{}", honk: 2, n: 2 },
    ],
    versions: [{ key: `${VERSION_PREFIX}1`, summary: "{}", honk: 2, n: 0 }],
  });
  assert.equal(lines.join("").trimEnd().split("\n").length, 7);
  assert.deepEqual(Object.keys(summaries), ["character:a", "character:b", "pack:p"]);
});

test("an action that stops the worker twice is reported and abandoned, and later actions run", async () => {
  await tab.sendAction("model.crash", {}).typeWord("character:a", "kept").waitUntilIdle();
  assert.equal(tab.errors.length, 1);
  assert.equal((await readCharacter("character:a")).notes, "kept");
});

test("a document whose key sorts after the versions is loaded and backed up", async () => {
  await writeTexts({ "world:w": '{"honk":3,"n":1}', [`${VERSION_PREFIX}1`]: '{"honk":3,"n":0}' });
  const { store } = await openTab();
  store.markAllChanged();
  assert.deepEqual([...store.takeChanges().keys()], ["character:a", "character:b", "world:w"]);
  assert.ok("world:w" in formatBackup(await store.readAllRecords()).summaries);
});
