// Runs one seeded schedule of user actions and faults on two or three tabs, and checks what ends up stored.
import { CHARACTER_KEYS, EMPTY_CHARACTER } from "./model_engine.js";
import { createRng, NAMESPACE, SimulatedBrowser, waitTicks } from "./simulated_browser.js";

const EVENT_COUNT = 24;
const MAX_TICKS_BETWEEN_EVENTS = 10;

/** Returns the events of a schedule, each with its relative weight. */
function createEvents({ browser, tabs, history, openTab, chooseItem }) {
  const rollDice = (index, keys) => {
    const gesture = history.rolls.length;
    history.rolls.push({ gesture, keys, tab: tabs[index] });
    tabs[index].rollDice(gesture, keys);
  };
  const typeWord = (index) => {
    const word = `<${history.words.length}>`;
    history.words.push(word);
    tabs[index].typeWord(chooseItem(CHARACTER_KEYS), word);
  };
  const replaceTab = (index, close) => {
    close(tabs[index]);
    tabs[index] = openTab();
  };
  const toggleFault = (name) => {
    browser[name] = !browser[name] && browser.rng() < 0.6;
  };
  const dropConnection = (index) => {
    toggleFault("isUnreachable");
    tabs[index].process.dropConnections();
  };
  return [
    [6, (index) => rollDice(index, [chooseItem(CHARACTER_KEYS)])],
    [3, (index) => rollDice(index, CHARACTER_KEYS)],
    [6, typeWord],
    [2, (index) => replaceTab(index, (tab) => tab.closePage())],
    [1, (index) => replaceTab(index, (tab) => tab.process.terminate())],
    [1, (index) => tabs[index].terminateWorker()],
    [1, (index) => tabs[index].becomeVisible()],
    [2, () => toggleFault("isFull")],
    [2, dropConnection],
  ].flatMap(([weight, runEvent]) => Array(weight).fill(runEvent));
}

/**
 * Returns the violations of the invariants in the schedule for `seed`, and what happened in it.
 * @param {number} seed
 * @param {(browser: SimulatedBrowser) => object} createTab
 */
export async function runSchedule(seed, createTab) {
  const rng = createRng(seed);
  const browser = new SimulatedBrowser(rng);
  const chooseItem = (items) => items[Math.floor(rng() * items.length)];
  await browser.writeValues(
    Object.fromEntries(CHARACTER_KEYS.map((key) => [key, { rev: "0", text: EMPTY_CHARACTER }])),
  );
  const history = { tabs: [], rolls: [], words: [] };
  const openTab = () => {
    history.tabs.push(createTab(browser));
    return history.tabs.at(-1);
  };
  const tabs = Array.from({ length: 2 + (seed % 2) }, openTab);
  const events = createEvents({ browser, tabs, history, openTab, chooseItem });

  browser.hiddenCommitRate = 0.1;
  for (let eventIndex = 0; eventIndex < EVENT_COUNT; eventIndex++) {
    await waitTicks(Math.floor(rng() * MAX_TICKS_BETWEEN_EVENTS));
    chooseItem(events)(Math.floor(rng() * tabs.length));
  }

  // Storage recovers, each open tab is used once more, and a new tab adopts the remaining drafts.
  Object.assign(browser, { isFull: false, isUnreachable: false, hiddenCommitRate: 0 });
  for (const tab of tabs) await tab.waitUntilIdle();
  for (const tab of tabs) await tab.becomeVisible().waitUntilIdle();
  await openTab().waitUntilIdle();
  const texts = await browser.readTexts();
  const violations = [...checkRolls(history, texts), ...checkWords(history, texts)];
  if (tabs.some((tab) => tab.warning)) violations.push("stale warning: it remains after storage has recovered");
  if (Object.keys(browser.localItems).some((key) => key.startsWith(`${NAMESPACE}:drafts:`))) {
    violations.push("stale draft: it remains in localStorage");
  }
  for (const tab of history.tabs) tab.process.terminate();
  return { violations, history, texts };
}

function* checkRolls(history, texts) {
  const findEntries = (key, gesture) => (JSON.parse(texts[key]).log ?? []).filter((entry) => entry.gesture === gesture);
  for (const { gesture, keys, tab } of history.rolls) {
    const counts = keys.map((key) => findEntries(key, gesture).length);
    if (counts.some((count) => count > 1)) yield `stored twice: roll ${gesture}`;
    // Unsaved writes that conflict are kept as copies, one record at a time.
    if (new Set(counts).size > 1 && !tab.process.hasSeenStorageError) yield `stored in part: roll ${gesture}`;

    const shownResults = tab.shownResults.filter((result) => result.gesture === gesture && result.dice !== undefined);
    if (shownResults.length > 1) yield `shown twice: roll ${gesture}`;
    const [shown] = shownResults;
    for (const key of shown ? keys : []) {
      const mayBeCopied = shown.hasWarning || tab.process.hasSeenStorageError;
      const candidateKeys = mayBeCopied ? Object.keys(texts).filter((other) => other.startsWith(key)) : [key];
      const entries = candidateKeys.flatMap((candidateKey) => findEntries(candidateKey, gesture));
      if (entries.some((entry) => entry.dice !== shown.dice)) yield `other dice: roll ${gesture} in ${key}`;
      // Only a result that was shown with the warning, in a tab that was then closed, may be lost.
      if (!entries.length && (!shown.hasWarning || tab.process.isAlive)) yield `lost action: roll ${gesture} in ${key}`;
    }
  }
}

/** Typing only appends, so a word that is nowhere was lost or overwritten. */
function* checkWords(history, texts) {
  const allText = Object.values(texts).join("\n");
  for (const word of history.words) if (!allText.includes(word)) yield `lost text: ${word}`;
}
