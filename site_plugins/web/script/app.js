// Entry point for pages that run the engine. The scripts know no rule: they forward events, store and draw.
import { installAnnouncer } from "./dom/announcer.js";
import { listenForCommands } from "./dom/commands.js";
import { guardDoubleTaps } from "./dom/double_tap.js";
import { findToolTarget, getToolRoot, runWhenParsed } from "./dom/elements.js";
import { flushInput, listenForActions, sendElement } from "./dom/events.js";
import { collectPremadeButtons, showCachedScreen, showPremade, takeLinkedPremade } from "./dom/first_screen.js";
import { manageDialog, manageMenus } from "./dom/overlays.js";
import { listenForShortcuts } from "./dom/shortcuts.js";
import { isEngineReady } from "./dom/status.js";
import { listenForTooltips } from "./dom/tooltip.js";
import { listenForFiles } from "./dom/uploads.js";
import { enableInPlaceNavigation } from "./site/navigation.js";
import { createTabRuntime } from "./tab_runtime.js";

const runtime = createTabRuntime();
/** Whether the engine has been asked to start. An example on a rules page starts it only when it is used. */
let isActive = false;
let hasArrived = false;

/** @type {import("./dom/events.js").ActionSink} */
const sink = {
  ...runtime.sink,
  enqueueAction(input) {
    if (!isActive) visitPage();
    runtime.sink.enqueueAction(input);
  },
};

function visitPage() {
  if (!isActive) {
    isActive = true;
    installAnnouncer();
    enableInPlaceNavigation(() => flushInput(sink), handleArrival);
  }
  runtime.sendVisit();
}

/** A tool's pre-rendered screen is a newcomer's. Anyone else gets their last screen, or waits for the engine. */
function handleArrival() {
  const root = getToolRoot();
  const isToolPage = Boolean(root && "eager" in root.dataset);
  if (!root || !(isToolPage || isActive)) return;
  collectPremadeButtons(root);
  const premadeButton = takeLinkedPremade();
  if (isToolPage && !(premadeButton && showPremade(root, premadeButton.dataset.premade ?? ""))) {
    const { session } = runtime.queue;
    const hasLink = location.hash.includes("=");
    const isCached = !isActive && !hasLink && showCachedScreen(root, session);
    root.inert = !isCached && (hasLink || session !== "");
  }
  visitPage();
  if (premadeButton) sendElement(sink, premadeButton);
}

function handleFirstArrival() {
  if (hasArrived) return;
  hasArrived = true;
  handleArrival();
}

/** @param {MouseEvent} event */
function previewPremade(event) {
  const key = findToolTarget(event, "[data-premade]")?.dataset.premade;
  const root = getToolRoot();
  if (key && root && !isEngineReady() && showPremade(root, key)) scrollTo(0, 0);
}

/** @param {string} name @param {HTMLElement} [source] */
function sendAction(name, source) {
  flushInput(sink);
  sink.enqueueAction({ action: { name, arguments: {} }, source });
}

guardDoubleTaps();
manageMenus();
listenForActions(sink, () => runtime.presenter.presentDeferred());
document.addEventListener("click", previewPremade);
listenForShortcuts(sendAction);
listenForFiles(sink.enqueueAction);
listenForCommands(runtime.backups, () => {
  flushInput(sink);
  return sink.waitUntilIdle();
});
listenForTooltips();
manageDialog((dialog) => sendAction("shell.close_dialog", dialog));
runtime.watchLifecycle();

// The page sends this event as soon as the tool's markup has been parsed, which is before the first paint.
addEventListener("honk:parsed", handleFirstArrival);
runWhenParsed(handleFirstArrival);
addEventListener("hashchange", () => {
  if (!getToolRoot()?.hasAttribute("data-eager")) return;
  const premadeButton = takeLinkedPremade();
  if (premadeButton) sendElement(sink, premadeButton);
  else visitPage();
});
