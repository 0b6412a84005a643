// Runs in each measured page before its own scripts, so that the driver's latency is in no figure.
window.probe = { layoutShift: 0 };

new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) probe.layoutShift += entry.value;
}).observe({ type: "layout-shift", buffered: true });

probe.waitForPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

probe.waitUntil = async (predicate) => {
  const deadline = performance.now() + 120_000;
  while (!predicate()) {
    if (performance.now() > deadline) throw new Error(`Timed out: ${predicate}`);
    await probe.waitForPaint();
  }
  return predicate();
};

/** Resolves with the time since navigation of the first paint after `predicate` holds. */
probe.timeUntil = async (predicate) => {
  await probe.waitUntil(predicate);
  await probe.waitForPaint();
  return performance.now();
};

probe.findVisible = (selector, text = "") =>
  [...document.querySelectorAll(selector)].find(
    (element) => element.textContent.includes(text) && element.checkVisibility() && !element.closest("[inert]"),
  );

probe.isIdle = () => document.querySelector("html[data-engine=ready]:not([data-busy])");

/** Times `act`. `drawn` is when its result is stored and in the page, and `painted` is after the frame that shows it. */
probe.timeAction = async (act) => {
  const start = performance.now();
  await new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (!probe.isIdle()) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement, { attributeFilter: ["data-busy"] });
    act();
    if (probe.isIdle()) reject(new Error(`No action was sent by ${act}`));
  });
  const drawn = performance.now() - start;
  await probe.waitForPaint();
  const painted = performance.now() - start;
  const error = document.querySelector("#honk-error, .notice.error");
  if (error) throw new Error(error.textContent);
  return { drawn, painted };
};

/** Clicks the control at `selector`, or enters `value` in it. */
probe.useControl = (selector, value) => {
  const control = document.querySelector(selector);
  if (!control) throw new Error(`No control matches ${selector}`);
  return probe.timeAction(() => {
    if (value === null) return control.click();
    control.value = value;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  });
};

/** Follows a link to `address`, as a tab of the navigation does. */
probe.followLink = (address) => {
  const link = Object.assign(document.body.appendChild(document.createElement("a")), { href: address });
  return probe.timeAction(() => link.click()).finally(() => link.remove());
};
