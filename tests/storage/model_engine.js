// A small stand-in for the Python engine that follows the same protocol. A character is `{log, notes}`.
import { WorkerTerminatedError } from "../../site_plugins/web/script/engine/engine_client.js";
import { waitTicks } from "./simulated_browser.js";

export const CHARACTER_KEYS = ["character:a", "character:b"];
export const EMPTY_CHARACTER = JSON.stringify({ log: [], notes: "" });

/**
 * Returns the texts that `action` writes, by key, and the dice that it rolls.
 * @param {(key: string) => string | undefined} readText
 */
export function applyAction({ id, action, fields, base }, readText, rng) {
  const { key, keys, gesture, texts } = action.arguments;
  const writes = {};
  let dice;
  if (action.name === "model.roll") {
    dice = Math.floor(rng() * 1e6);
    for (const target of keys) {
      const character = JSON.parse(readText(target));
      writes[target] = JSON.stringify({ ...character, log: [...character.log, { gesture, dice }] });
    }
  } else if (action.name === "model.type") {
    const character = JSON.parse(readText(key) ?? "{}");
    if (character.notes === base) writes[key] = JSON.stringify({ ...character, notes: fields.value });
    else if (character.notes !== fields.value) writes[`note:conflict:${id}`] = JSON.stringify({ notes: fields.value });
  } else if (action.name === "model.write") {
    Object.assign(writes, texts);
  } else if (action.name === "shell.keep_conflicts") {
    for (const [original, copy] of Object.entries(texts)) writes[`${original}:copy:${id}`] = copy;
  }
  return { writes, dice };
}

/** Returns what a screen shows of the characters. */
export const renderNotes = (readText) =>
  Object.fromEntries(CHARACTER_KEYS.map((key) => [key, parseNotes(readText(key))]));

export class ModelEngine {
  isTerminated = false;
  #tabProcess;
  #rng;
  #mirror = new Map();
  #records = new Map();
  #recordsBeforeAction = new Map();

  constructor(tabProcess, rng) {
    this.#tabProcess = tabProcess;
    this.#rng = rng;
  }

  async sendMessage(message) {
    await waitTicks(Math.floor(this.#rng() * 4));
    if (!this.#tabProcess.isAlive) return new Promise(() => {});
    if (this.isTerminated || message.request.includes("model.crash"))
      throw new WorkerTerminatedError("Simulated termination");
    for (const [key, text] of Object.entries(message.texts)) this.#mirror.set(key, text);
    return this.#answerRequest(JSON.parse(message.request));
  }

  #answerRequest(request) {
    if (request.rollback) this.#records = this.#recordsBeforeAction;
    for (const [key, summary] of Object.entries(request.records ?? {})) {
      if (summary === null) this.#records.delete(key);
      else this.#records.set(key, this.#mirror.get(key));
    }
    this.#recordsBeforeAction = new Map(this.#records);
    const { versionPrefix, keys = [], key, trim = {} } = request.action.arguments;
    if (versionPrefix && !request.version_keys) return JSON.stringify({ load_versions: [versionPrefix] });

    const readText = (recordKey) => this.#records.get(recordKey);
    // If storage could not be read at start-up, there is no character to act on.
    const isRefused = keys.some((target) => !readText(target));
    const { writes, dice } = isRefused ? { writes: {} } : applyAction(request, readText, this.#rng);
    for (const [writtenKey, text] of Object.entries(writes)) this.#records.set(writtenKey, text ?? undefined);
    const screen = { notes: renderNotes(readText), warning: request.browser.storage_fault };
    const reply = {
      html: request.skip_render && !dice ? "" : JSON.stringify(screen),
      notice: JSON.stringify({ dice, versions: request.version_keys?.map((version) => this.#mirror.get(version)) }),
      is_refused: isRefused,
      writes: Object.entries(writes).map(([writtenKey, text]) => [writtenKey, text === null ? null : "{}"]),
      guards: key ? [key] : keys,
      trim,
      session: "",
    };
    return [JSON.stringify(reply), ...Object.values(writes).filter((text) => text !== null)].join("\n");
  }
}

/** A missing or damaged character has no notes. */
function parseNotes(text) {
  try {
    return JSON.parse(text).notes ?? "";
  } catch {
    return "";
  }
}
