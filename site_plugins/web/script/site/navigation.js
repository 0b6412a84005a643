// Once the engine runs, links within the site replace the page's content in place, so that the engine keeps running.
// The theme's own instant navigation needs the site's address at build time; this works under any path.
import { findTarget } from "../dom/elements.js";
import { trackBusy } from "../dom/status.js";
import { buildId, rootUrl } from "../site_config.js";

const REPLACED_SELECTORS = ["container", "header-topic", "skip"].map((name) => `[data-md-component=${name}]`);
const ANCHOR_MARGIN_PIXELS = 16;

/** The path of the content on screen. After Back, the address changes before the content does. */
let shownPath = location.pathname;
let navigationCount = 0;
/** The scroll position of each history entry, by the id in its state. @type {Map<number, number>} */
const scrollPositions = new Map();
let callbacks = { onDeparture() {}, onArrival() {} };

/** Shows the page at `url`, and adds it to the history. @param {URL} url */
export const navigateTo = (url) => trackBusy(loadPage(url, false));

/** @param {URL} url @param {boolean} isTraversal whether Back or Forward has already changed the address */
async function loadPage(url, isTraversal) {
  const navigationNumber = ++navigationCount;
  callbacks.onDeparture();
  const page = await fetchPage(url);
  if (navigationNumber !== navigationCount) return;
  if (page?.querySelector('meta[name="honk"]')?.getAttribute("content") !== buildId) {
    return isTraversal ? location.reload() : location.assign(url);
  }
  if (!isTraversal) {
    recordScrollPosition();
    if (url.href === location.href) history.replaceState(null, "", url);
    else history.pushState(null, "", url);
  }
  const scrollPosition = isTraversal ? scrollPositions.get(history.state?.entryId) : undefined;
  shownPath = url.pathname;
  document.title = page.title;
  for (const element of page.querySelectorAll("noscript")) element.remove();
  for (const selector of REPLACED_SELECTORS)
    document.querySelector(selector)?.replaceWith(page.querySelector(selector) ?? "");
  dispatchEvent(new Event("honk:navigated"));
  callbacks.onArrival();
  revealDestination(url, scrollPosition);
}

/** @param {URL} url */
async function fetchPage(url) {
  try {
    const response = await fetch(url.pathname);
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : undefined;
  } catch {
    return undefined;
  }
}

/** @param {URL} url */
function findAnchor(url) {
  try {
    return document.getElementById(decodeURIComponent(url.hash.slice(1)));
  } catch {
    return null; // The hash has a malformed escape.
  }
}

/** Moves the focus and the viewport to the new page. @param {URL} url @param {number | undefined} scrollPosition */
function revealDestination(url, scrollPosition) {
  const anchor = findAnchor(url);
  anchor?.closest("details")?.setAttribute("open", "");
  const focusTarget = anchor ?? document.querySelector("h1");
  focusTarget?.setAttribute("tabindex", "-1");
  focusTarget?.focus({ preventScroll: true });
  if (scrollPosition !== undefined || !anchor) return scrollTo(0, scrollPosition ?? 0);
  // The theme offsets only the `:target` element, and `pushState` does not set that.
  const headerHeight = document.querySelector(".md-header")?.clientHeight ?? 0;
  scrollBy(0, anchor.getBoundingClientRect().top - headerHeight - ANCHOR_MARGIN_PIXELS);
}

function recordScrollPosition() {
  // The theme's search pins the page at 0 while it covers the screen.
  if (location.pathname !== shownPath || "mdScrolllock" in document.body.dataset) return;
  if (!history.state?.entryId) history.replaceState({ entryId: Math.random() }, "");
  scrollPositions.set(history.state.entryId, scrollY);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = findTarget(event, "a[href]");
  const hasModifier = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(link instanceof HTMLAnchorElement) || link.target || hasModifier || event.defaultPrevented) return;
  const url = new URL(link.href);
  if (!url.href.startsWith(rootUrl.href) || !url.pathname.endsWith("/")) return;
  link.closest("dialog")?.close();
  if (url.pathname === location.pathname && url.pathname === shownPath && url.hash) {
    navigationCount++;
    return recordScrollPosition();
  }
  event.preventDefault();
  navigateTo(url);
}

function handleTraversal() {
  // Back and then Forward must cancel the load that Back began.
  navigationCount++;
  if (location.pathname !== shownPath) trackBusy(loadPage(new URL(location.href), true));
}

/** @param {() => void} onDeparture @param {() => void} onArrival */
export function enableInPlaceNavigation(onDeparture, onArrival) {
  callbacks = { onDeparture, onArrival };
  // These elements stay on the page while its address changes.
  for (const element of document.querySelectorAll("head link[href], .md-header a[href], .md-header img")) {
    const attribute = element.hasAttribute("src") ? "src" : "href";
    element.setAttribute(attribute, new URL(element.getAttribute(attribute) ?? "", location.href).href);
  }
  for (const link of document.querySelectorAll("link[rel=prev], link[rel=next]")) link.remove();
  document.addEventListener("click", followLink);
  addEventListener("popstate", handleTraversal);
  addEventListener("scroll", recordScrollPosition, { passive: true });
}
