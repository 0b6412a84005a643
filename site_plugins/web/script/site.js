// Entry point for every page: the theme, offline storage and the home page's link to the open character.
import { runWhenParsed } from "./dom/elements.js";
import { updateContinueLink } from "./site/continue_link.js";
import { scheduleOfflineStorage } from "./site/offline.js";
import { patchTheme } from "./site/theme_patches.js";
import { loadThemeOnIntent } from "./site/theme_script.js";

runWhenParsed(() => {
  patchTheme();
  loadThemeOnIntent();
  updateContinueLink();
});
for (const type of ["honk:navigated", "pageshow"]) addEventListener(type, updateContinueLink);

if (document.readyState === "complete") scheduleOfflineStorage();
else addEventListener("load", scheduleOfflineStorage);

// After a reload, Back may reach an entry that in-place navigation made, when nothing is there to load its page.
const loadedPath = location.pathname;
addEventListener("popstate", () => {
  if (!document.documentElement.dataset.engine && location.pathname !== loadedPath) location.reload();
});
