// Messages from the scripts. They float over the page, so that they move nothing.
import { createElement } from "./elements.js";

/**
 * Shows a banner, replacing any with the same `id`. Each button closes it.
 * @param {string} id
 * @param {string} text
 * @param {Record<string, () => void>} [buttons] callbacks by label
 * @returns {HTMLElement}
 */
export function showBanner(id, text, buttons = {}) {
  removeBanner(id);
  const banner = createElement("aside", { id, className: "honk banner floating" });
  banner.setAttribute("aria-label", "Message from the site");
  const message = createElement("p", { textContent: text });
  message.setAttribute("role", "status");
  banner.append(message);
  for (const [label, callback] of Object.entries(buttons)) {
    const onclick = () => {
      banner.remove();
      callback();
    };
    banner.append(createElement("button", { type: "button", textContent: label, onclick }));
  }
  document.body.append(banner);
  return banner;
}

/** @param {string} id */
export const removeBanner = (id) => document.getElementById(id)?.remove();
