// `data-command` buttons, which the scripts carry out themselves because the browser requires a user gesture.
import { findToolTarget } from "./elements.js";
import { copyText, shareText } from "./sharing.js";
import { trackBusy } from "./status.js";

/**
 * @param {import("./backups.js").Backups} backups
 * @param {() => Promise<void>} finishPendingActions
 */
export function listenForCommands(backups, finishPendingActions) {
  /** @type {Map<string, (text: string) => Promise<void>>} */
  const commands = new Map([
    ["copy", copyText],
    ["share", shareText],
    ["back-up", () => finishPendingActions().then(() => backups.saveBackup())],
    ["auto-backup", () => backups.enableAutomatic()],
    ["auto-backup-off", () => backups.disableAutomatic()],
    ["print", () => finishPendingActions().then(() => print())],
  ]);
  /** @type {Set<string>} */
  const runningCommands = new Set();
  document.addEventListener("click", (event) => {
    const { command: name = "", text = "" } = findToolTarget(event, "[data-command]")?.dataset ?? {};
    const runCommand = commands.get(name);
    if (!runCommand || runningCommands.has(name)) return;
    runningCommands.add(name);
    trackBusy(runCommand(text)).finally(() => runningCommands.delete(name));
  });
}
