"""Drives one tab of the site in Chromium, through the roles and names that a user sees."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, ConsoleMessage, FilePayload, Locator, Request, expect

ACTION_TIMEOUT_MS = 30_000
ENGINE_TIMEOUT_MS = 90_000
FIELD_ROLES = ("textbox", "combobox", "searchbox", "spinbutton", "checkbox", "radio")
PLAYWRIGHT_WARNING = "Service Worker registration blocked by Playwright"

type UploadFile = Path | dict[str, Any] | tuple[str, str | bytes]


class PageDriver:
    """One tab. `errors` collects exceptions, console errors and warnings, and requests to other hosts.

    Attributes:
        page: The Playwright page.
        tool: The element that the engine renders into.
        errors: Shared by all tabs of `context`. The `create_driver` fixture asserts that it ends empty.
    """

    def __init__(self, context: BrowserContext, root_url: str, errors: list[str] | None = None) -> None:
        self.context = context
        self.root_url = root_url
        self.errors = [] if errors is None else errors
        self.page = context.new_page()
        self.page.set_default_timeout(ACTION_TIMEOUT_MS)
        self.page.on("pageerror", lambda error: self.errors.append(f"{error.name}: {error.message}"))
        self.page.on("console", self._record_console_message)
        self.page.on("request", self._record_foreign_request)
        self.tool = self.page.locator("#honk")

    def _record_console_message(self, message: ConsoleMessage) -> None:
        if message.type in ("error", "warning", "assert") and message.text != PLAYWRIGHT_WARNING:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _record_foreign_request(self, request: Request) -> None:
        url = urlsplit(request.url.removeprefix("blob:"))
        if url.scheme != "data" and url.netloc != urlsplit(self.root_url).netloc:
            self.errors.append(f"Request to another host: {request.url}")

    def discard_errors(self, pattern: str) -> Self:
        """Remove the recorded errors that match the regular expression `pattern`, which the test has provoked."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]
        return self

    def open_tab(self) -> Self:
        """Return a driver for a new, blank tab that shares this tab's storage."""
        return type(self)(self.context, self.root_url, self.errors)

    def open_page(self, address: str) -> Self:
        """Load the tool page at `address`, relative to the site root, and wait for the engine."""
        self.page.goto(self.root_url + address)
        return self.wait_until_ready()

    def wait_until_ready(self) -> Self:
        """Wait until the engine has started and is idle."""
        expect(self.page.locator("html")).to_have_attribute("data-engine", "ready", timeout=ENGINE_TIMEOUT_MS)
        return self.wait_until_idle()

    def wait_until_idle(self) -> Self:
        """Wait until no action or in-place navigation is pending."""
        self.page.wait_for_function("!('busy' in document.documentElement.dataset)", timeout=ENGINE_TIMEOUT_MS)
        return self

    def reload_page(self) -> Self:
        """Reload once idle, and wait for the engine."""
        self.wait_until_idle().page.reload()
        return self.wait_until_ready()

    def close_tab(self) -> None:
        """Close the tab at once, with any pending actions."""
        self.page.close()

    def run_script(self, function: str, argument: object = None) -> Any:
        """Call the JavaScript `function` with `argument` in the page, and return its awaited result."""
        return self.page.evaluate(function, argument)

    def wait_for_script(self, function: str, argument: object = None) -> Self:
        """Wait until the synchronous JavaScript `function` returns a truthy value for `argument`."""
        self.page.wait_for_function(function, arg=argument)
        return self

    def click_element(self, element: Locator) -> Self:
        """Click `element` as a separate gesture, first opening the menu that holds it, and wait until idle."""
        closed_menu = element.locator("xpath=ancestor::details[contains(@class, 'menu') and not(@open)]")
        # A key press between two clicks tells the double-tap guard that they are not one gesture.
        self.page.keyboard.press("Control")
        if closed_menu.count():
            closed_menu.first.locator("summary").first.click()
        # Playwright would wait for an aria-disabled button, which the page treats as clickable.
        if element.get_attribute("aria-disabled") == "true":
            element.evaluate("element => element.scrollIntoView({ block: 'center' })")
            element.click(force=True)
        else:
            element.click()
        return self.wait_until_idle()

    def _find_by_role(self, scope: Locator, role: Any, name: str) -> Locator:
        """Return the first visible match in `scope`, or else the first match in a closed menu."""
        dialog = self.page.locator("dialog:modal")
        if dialog.count():
            scope = dialog
        visible = scope.get_by_role(role, name=name, exact=True).locator("visible=true")
        in_menu = scope.locator("details.menu").get_by_role(role, name=name, exact=True, include_hidden=True)
        expect(visible.or_(in_menu).first, f"No {role} is named {name!r}").to_be_attached()
        return visible.first if visible.count() else in_menu.first

    def follow_link(self, name: str) -> Self:
        """Click the link named `name`."""
        return self.click_element(self._find_by_role(self.page.locator("body"), "link", name))

    def click_button(self, *names: str) -> Self:
        """Click the tool's buttons named `names`, in order."""
        for name in names:
            self.click_element(self._find_by_role(self.tool, "button", name))
        return self

    def get_field(self, label: str) -> Locator:
        """Return the first form control labelled `label`, in the modal dialog if one is open."""
        dialog = self.page.locator("dialog:modal")
        scope = dialog if dialog.count() else self.tool
        field, *alternatives = (scope.get_by_role(role, name=label, exact=True) for role in FIELD_ROLES)
        for alternative in alternatives:
            field = field.or_(alternative)
        return field.first

    def fill_fields(self, values: Mapping[str, object]) -> Self:
        """Set each labelled control: an option's value or label, a bool for a checkbox, or text."""
        for label, value in values.items():
            field = self.get_field(label)
            if isinstance(value, bool):
                if field.is_checked() != value:
                    self.click_element(field)
            elif field.evaluate("control => control.tagName") == "SELECT":
                field.select_option(str(value))
            else:
                is_completed_on_change = field.get_attribute("data-complete") is not None
                field.fill(str(value))
                if is_completed_on_change:
                    self.page.evaluate("document.activeElement.blur()")
            self.wait_until_idle()
        return self

    def press_keys(self, text: str, *keys: str) -> Self:
        """Type `text` into the focused element, then press each of `keys`, such as "Enter" or "Control+z"."""
        self.page.keyboard.type(text)
        for key in keys:
            self.wait_until_idle().page.keyboard.press(key)
        return self.wait_until_idle()

    def open_files(self, *files: UploadFile) -> Self:
        """Choose `files` in the page's file input. Each is a path, JSON data, or a (name, content) pair."""
        self.page.locator("#open-file").set_input_files([_create_payload(file) for file in files])
        return self.wait_until_idle()

    def download_file(self, button_name: str) -> Path:
        """Click the button named `button_name`, and return the path of the file that it downloads."""
        with self.page.expect_download() as download:
            self.click_button(button_name)
        return download.value.path()

    def expect_text(self, *texts: str) -> Self:
        """Assert that the tool comes to contain each of `texts`."""
        for text in texts:
            expect(self.tool).to_contain_text(text)
        return self

    def expect_verdict(self, verdict: str) -> Self:
        """Assert that the open character's verdict becomes `verdict`."""
        expect(self.tool.locator("[data-verdict]").first).to_have_attribute("data-verdict", verdict)
        return self


def _create_payload(file: UploadFile) -> FilePayload:
    if isinstance(file, Path):
        name, content = file.name, file.read_bytes()
    elif isinstance(file, dict):
        name, content = "file.json", json.dumps(file).encode()
    else:
        name, content = file[0], file[1].encode() if isinstance(file[1], str) else file[1]
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}
