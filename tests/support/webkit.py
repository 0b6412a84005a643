"""Drives WebKitGTK, which has Safari's engine, through Selenium on a virtual display."""

import os
import shutil
import subprocess
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.support.script_driver import ScriptDriver

INSTALL_HINT = "Install it (Debian: apt-get install webkit2gtk-driver xvfb xauth)."


class WebKitDriver(ScriptDriver):
    """One window of `session`. Windows share their storage."""

    def __init__(self, session: WebKitGTK, root_url: str, errors: list[str] | None = None) -> None:
        super().__init__(root_url, errors)
        self.session = session
        self.window_handle = session.current_window_handle

    def _activate_window(self) -> None:
        if self.session.current_window_handle != self.window_handle:
            self.session.switch_to.window(self.window_handle)

    def run_script(self, function: str, argument: object = None) -> Any:
        """Call the JavaScript `function` with `argument` in the page, and return its awaited result."""
        self._activate_window()
        return self.session.execute_script(f"return ({function})(arguments[0])", argument)

    def open_tab(self) -> Self:
        """Return a driver for a new, blank window."""
        self.session.switch_to.new_window("window")
        self.session.set_window_size(1280, 900)
        return type(self)(self.session, self.root_url, self.errors)

    def close_tab(self) -> None:
        """Close the window at once, with any pending actions."""
        self._activate_window()
        self.session.close()
        self.session.switch_to.window(self.session.window_handles[0])

    def _load_url(self, url: str | None) -> None:
        self._activate_window()
        if url:
            self.session.get(url)
        else:
            self.session.refresh()

    def _send_keys(self, text: str, modifiers: list[str]) -> None:
        actions = ActionChains(self.session, duration=0)
        for modifier in modifiers:
            actions.key_down(modifier)
        actions.send_keys(text)
        for modifier in modifiers:
            actions.key_up(modifier)
        actions.perform()


def _find_executable(name: str) -> str:
    bundled_paths = (str(path) for path in Path("/usr/lib").glob(f"*/webkit2gtk-*/{name}"))
    executable = shutil.which(name) or next(bundled_paths, None)
    if not executable:
        raise FileNotFoundError(f"{name}, which the WebKit tests need, was not found. {INSTALL_HINT}")
    return executable


@contextmanager
def _start_display() -> Iterator[str]:
    command = [_find_executable("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


@contextmanager
def start_webkit(root_url: str, user_agent: str = "") -> Iterator[WebKitDriver]:
    """Yield a driver for a MiniBrowser with empty storage.

    Raises:
        FileNotFoundError: If the driver, the browser or Xvfb is not installed.
    """
    driver_path = _find_executable("WebKitWebDriver")
    options = WebKitGTKOptions()
    options.binary_location = _find_executable("MiniBrowser")
    options.add_argument("--automation")
    options.add_argument("--features=+StorageAPI,+StorageAPIEstimate")
    if user_agent:
        options.add_argument(f"--user-agent={user_agent}")
    with _start_display() as display:
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        # Selenium's WebKitGTK class calls an API that Selenium itself has deprecated.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            session = WebKitGTK(options=options, service=WebKitGTKService(driver_path, env=environment))
        try:
            session.set_window_size(1280, 900)
            yield WebKitDriver(session, root_url)
        finally:
            session.quit()
