// Before iOS 26, wasm-gc can hang the page. An iPad claims to be a Mac, and only a page can see its touch screen.
{
  const { userAgent, maxTouchPoints } = navigator;
  const isIos = /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  const versions = [...userAgent.matchAll(/(?:Version\/| OS )(\d+)/g)].map((match) => Number(match[1]));
  window.workerName = isIos && Math.max(...versions) < 26 ? "no-wasm-gc" : "";
}
