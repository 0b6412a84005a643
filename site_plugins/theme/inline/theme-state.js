// What the theme's script would do first: show the search field, and follow the system's colour scheme.
// The theme applies a saved choice of scheme inline, after this.
document.documentElement.classList.replace("no-js", "js");
if (matchMedia("(prefers-color-scheme: dark)").matches) document.body.dataset.mdColorScheme = "slate";
