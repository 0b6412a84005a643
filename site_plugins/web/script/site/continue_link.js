// The home page's "Continue as…" link.
import { loadSession } from "../storage/tab_state.js";

function getCharacterName() {
  try {
    return String(JSON.parse(loadSession()).character_name ?? "");
  } catch {
    return "";
  }
}

/** Shows the link, if the page has one and a character is open. */
export function updateContinueLink() {
  for (const container of document.querySelectorAll("[data-continue]")) {
    const name = getCharacterName();
    container.toggleAttribute("hidden", !name);
    for (const element of container.querySelectorAll("[data-continue-name]")) element.textContent = name;
  }
}
