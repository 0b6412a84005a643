"""The methods of `PageDriver` for browsers that Playwright cannot drive, built on a WebDriver-like session."""

import re
import time
from collections.abc import Mapping
from typing import Any, Self

TIMEOUT_SECONDS = 90
POLL_INTERVAL_SECONDS = 0.02

# WebDriver's code points for keys that type nothing.
KEY_CODES = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "ArrowUp": "\ue013",
    "ArrowDown": "\ue015",
}

# Names are compared without whitespace, which browsers insert differently between elements.
FIND_ELEMENT = """([selector, name]) => {
  const getText = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches?.("[aria-hidden=true], [hidden], select, textarea") ?? true) return "";
    return node.getAttribute("aria-label") ?? [...node.childNodes].map(getText).join("");
  };
  const getName = (element) => {
    const ids = element.getAttribute("aria-labelledby")?.split(" ");
    if (ids) return ids.map((id) => getText(document.getElementById(id))).join("");
    return element.getAttribute("aria-label") ?? getText(element.labels?.[0] ?? element);
  };
  const removeWhitespace = (text) => text.replace(/\\s/g, "");
  const matches = [...(document.querySelector("dialog:modal") ?? document).querySelectorAll(selector)].filter(
    (element) => removeWhitespace(getName(element)) === removeWhitespace(name),
  );
  return matches.find((element) => element.checkVisibility()) ?? matches.find((element) => element.closest(".menu"));
}"""
FIND_CLOSED_MENU = """(element) => {
  const summary = element.closest("details.menu:not([open])")?.querySelector("summary");
  (summary ?? element).scrollIntoView({ block: "center" });
  return summary;
}"""
RECORD_ERRORS = """() => {
  if (window.recordedErrors) return;
  window.recordedErrors = [];
  addEventListener("error", (event) => recordedErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => recordedErrors.push(String(event.reason)));
  for (const level of ["error", "warn"]) console[level] = (...parts) => recordedErrors.push(parts.join(" "));
}"""
TAKE_ERRORS = "() => window.recordedErrors?.splice(0) ?? []"


class ScriptDriver:
    """One tab. A subclass supplies the session's primitives. Errors are recorded from the end of each page load."""

    def __init__(self, root_url: str, errors: list[str] | None = None) -> None:
        self.root_url = root_url
        self.errors = [] if errors is None else errors

    def run_script(self, function: str, argument: object = None) -> Any:
        """Call the JavaScript `function` with `argument` in the page, and return its awaited result."""
        raise NotImplementedError

    def _load_url(self, url: str | None) -> None:
        """Load `url`, or reload if it is None."""
        raise NotImplementedError

    def _send_keys(self, text: str, modifiers: list[str]) -> None:
        """Type `text` into the focused element, with `modifiers` held."""
        raise NotImplementedError

    def _poll_script(self, function: str, argument: object = None) -> Any:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (result := self.run_script(function, argument)):
            if time.monotonic() > deadline:
                page_text = self.run_script("() => document.body.innerText")
                raise AssertionError(f"Timed out on {argument or function}. The page shows:\n{page_text}")
            time.sleep(POLL_INTERVAL_SECONDS)
        return result

    def wait_for_script(self, function: str, argument: object = None) -> Self:
        """Wait until the JavaScript `function` returns a truthy value for `argument`."""
        self._poll_script(function, argument)
        return self

    def collect_errors(self) -> list[str]:
        """Add the page's errors to `errors`, and return that list."""
        self.errors += self.run_script(TAKE_ERRORS)
        return self.errors

    def discard_errors(self, pattern: str) -> Self:
        """Remove the recorded errors that match the regular expression `pattern`."""
        self.errors[:] = [error for error in self.collect_errors() if not re.search(pattern, error)]
        return self

    def open_page(self, address: str) -> Self:
        """Load the tool page at `address`, relative to the site root, and wait for the engine."""
        self.collect_errors()
        self._load_url(self.root_url + address)
        return self.wait_until_ready()

    def reload_page(self) -> Self:
        """Reload once idle, and wait for the engine."""
        self.wait_until_idle().collect_errors()
        self._load_url(None)
        return self.wait_until_ready()

    def wait_until_ready(self) -> Self:
        """Wait until the engine has started and is idle."""
        self.run_script(RECORD_ERRORS)
        return self.wait_for_script("() => document.documentElement.dataset.engine === 'ready'").wait_until_idle()

    def wait_until_idle(self) -> Self:
        """Wait until no action or in-place navigation is pending."""
        return self.wait_for_script("() => !('busy' in document.documentElement.dataset)")

    def _click_element(self, element: Any) -> Self:
        # A key press between two clicks tells the double-tap guard that they are not one gesture.
        self._send_keys(KEY_CODES["Control"], [])
        if summary := self.run_script(FIND_CLOSED_MENU, element):
            summary.click()
        element.click()
        return self.wait_until_idle()

    def follow_link(self, name: str) -> Self:
        """Click the link named `name`."""
        return self._click_element(self._poll_script(FIND_ELEMENT, ["a[href]", name]))

    def click_button(self, *names: str) -> Self:
        """Click the tool's buttons named `names`, in order."""
        for name in names:
            self._click_element(self._poll_script(FIND_ELEMENT, ["#honk button", name]))
        return self

    def fill_fields(self, values: Mapping[str, object]) -> Self:
        """Set each labelled control: an option's value or label, a bool for a checkbox, or text."""
        for label, value in values.items():
            field = self._poll_script(FIND_ELEMENT, ["#honk :is(input, select, textarea)", label])
            if isinstance(value, bool):
                if field.is_selected() != value:
                    self._click_element(field)
            elif field.tag_name.lower() == "select":
                self.run_script("(field) => field.focus()", field)
                self.run_script(
                    """(text) => {
                      const select = document.activeElement;
                      [...select.options].find((option) => [option.value, option.text].includes(text)).selected = true;
                      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
                    }""",
                    str(value),
                )
            else:
                self.run_script("(field) => { field.focus(); field.select() }", field)
                self._send_keys(str(value) or KEY_CODES["Backspace"], [])
                self.run_script(
                    "() => document.activeElement.matches('[data-complete]') && document.activeElement.blur()"
                )
            self.wait_until_idle()
        return self

    def press_keys(self, text: str, *keys: str) -> Self:
        """Type `text` into the focused element, then press each of `keys`, such as "Enter" or "Control+z"."""
        if text:
            self._send_keys(text, [])
        for key in keys:
            *modifiers, last_key = (KEY_CODES.get(name, name) for name in key.split("+"))
            self.wait_until_idle()._send_keys(last_key, modifiers)
        return self.wait_until_idle()

    def expect_text(self, *texts: str) -> Self:
        """Assert that the tool comes to contain each of `texts`."""
        for text in texts:
            self.wait_for_script(
                r"(text) => document.getElementById('honk').textContent.replace(/\s+/g, ' ').includes(text)", text
            )
        return self

    def expect_verdict(self, verdict: str) -> Self:
        """Assert that the open character's verdict becomes `verdict`."""
        return self.wait_for_script(
            "(verdict) => document.querySelector('#honk [data-verdict]')?.dataset.verdict === verdict", verdict
        )
