// Loads Material's script on intent, for the tool pages, where it would compete with the engine's start.
import { createElement, findTarget, getToolRoot } from "../dom/elements.js";
import { themeScriptUrl } from "../site_config.js";

const PALETTE_SELECTOR = "[data-md-component=palette]";
const initialUrl = location.href;
/** @type {Promise<void> | undefined} */
let loading;

/** The script resolves these addresses against the page's, which in-place navigation changes. */
function resolveThemeConfig() {
  const element = document.getElementById("__config");
  if (!element) return;
  const config = JSON.parse(element.textContent);
  for (const name of ["base", "search"]) config[name] = new URL(config[name], initialUrl).href;
  element.textContent = JSON.stringify(config);
}

/** Resolves when the script has run, or has failed to load. @returns {Promise<void>} */
function loadThemeScript() {
  loading ??= new Promise((resolve) => {
    resolveThemeConfig();
    const script = createElement("script", { src: String(themeScriptUrl) });
    script.onload = () => {
      // The script waits for DOMContentLoaded, which has passed.
      window.document$?.next(document);
      dispatchEvent(new Event("honk:theme-loaded"));
      resolve();
    };
    script.onerror = () => {
      loading = undefined;
      script.remove();
      resolve();
    };
    document.body.append(script);
  });
  return loading;
}

/** The palette's buttons are hidden until the script shows the one for the current scheme. */
function showPaletteButton() {
  const inputs = [...document.querySelectorAll(`${PALETTE_SELECTOR} input`)];
  const scheme = document.body.getAttribute("data-md-color-scheme");
  const input = inputs.find((element) => element.getAttribute("data-md-color-scheme") === scheme) ?? inputs[0];
  input?.nextElementSibling?.removeAttribute("hidden");
}

/** Makes a tap that arrives before the script count. @param {MouseEvent} event */
function handleEarlyClick(event) {
  if (window.document$) return;
  const paletteButton = findTarget(event, `${PALETTE_SELECTOR} label`);
  if (paletteButton) {
    event.preventDefault();
    loadThemeScript().then(() => window.document$ && paletteButton.click());
  } else if (findTarget(event, ".md-header__button[for=__search]")) {
    // A phone shows its keyboard only if the field is focused during the tap.
    /** @type {HTMLElement | null} */ (document.querySelector(".md-search__input"))?.focus();
    loadThemeScript();
  }
}

/** Call once the document has been parsed. */
export function loadThemeOnIntent() {
  if (!themeScriptUrl) return;
  showPaletteButton();
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, (event) => findTarget(event, ".md-header") && loadThemeScript());
  }
  document.addEventListener("click", handleEarlyClick);
  addEventListener("honk:navigated", () => getToolRoot()?.hasAttribute("data-eager") || loadThemeScript());
  if (document.activeElement?.closest(".md-header")) loadThemeScript();
}
