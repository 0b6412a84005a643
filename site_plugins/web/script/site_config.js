// Where this site is. Two sites on one host share an origin, so everything stored is named by the site's path.
const meta = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="honk"]'));

/** @param {string | undefined} address */
const resolveAddress = (address) => new URL(address ?? "", location.href);

export const buildId = meta.content;
export const serviceWorkerUrl = resolveAddress(meta.dataset.serviceWorker);
export const workerUrl = resolveAddress(meta.dataset.worker);
export const qrScriptUrl = resolveAddress(meta.dataset.qr);
/** Undefined on pages that load the theme's script themselves. */
export const themeScriptUrl = meta.dataset.themeScript ? resolveAddress(meta.dataset.themeScript) : undefined;
/** The addresses of the tool pages, under the root. */
export const toolAddresses = meta.dataset.tools?.split(" ") ?? [];
export const rootUrl = new URL(".", serviceWorkerUrl);
export const storageNamespace = `honk:${rootUrl.pathname}`;

export const isInstalledApp = () => navigator.standalone === true || matchMedia("(display-mode: standalone)").matches;

/** An iPad identifies itself as a Mac, but no Mac has a touch screen. */
export const isIos =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
