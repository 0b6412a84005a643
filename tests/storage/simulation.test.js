// SCHEDULE_COUNT sets how many schedules run. SEED runs only that one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SimulatedTab } from "./simulated_tab.js";
import { runSchedule } from "./simulation.js";

const { SCHEDULE_COUNT = 1000, SEED } = process.env;
const seeds = SEED ? [Number(SEED)] : Array.from({ length: Number(SCHEDULE_COUNT) }, (_, index) => index);

test("every shown action is stored once, with its dice, and no typed text is lost", async (context) => {
  const failures = [];
  const counts = { shownRolls: 0, warnedRolls: 0, conflictCopies: 0, offeredTexts: 0 };
  for (const seed of seeds) {
    const { violations, history, texts } = await runSchedule(seed, (browser) => new SimulatedTab(browser));
    const errors = history.tabs.flatMap((tab) => tab.errors);
    failures.push(...[...violations, ...errors].map((violation) => `SEED=${seed} ${violation}`));
    const rolls = history.tabs.flatMap((tab) => tab.shownResults).filter((result) => result.dice !== undefined);
    counts.shownRolls += rolls.length;
    counts.warnedRolls += rolls.filter((result) => result.hasWarning).length;
    counts.conflictCopies += Object.keys(texts).filter((key) => key.includes(":copy:")).length;
    counts.offeredTexts += Object.keys(texts).filter((key) => key.startsWith("note:conflict:")).length;
  }
  context.diagnostic(`${seeds.length} schedules: ${JSON.stringify(counts)}`);
  assert.deepEqual(failures.slice(0, 20), []);
  for (const [name, count] of SEED ? [] : Object.entries(counts)) assert.ok(count > 0, `No schedule had ${name}.`);
});
