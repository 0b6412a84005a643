"""Drives a stock Firefox, which Playwright cannot, through Mozilla's Marionette."""

import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from marionette_driver.marionette import Marionette

from tests.support.script_driver import ScriptDriver


class FirefoxDriver(ScriptDriver):
    """The session's only tab."""

    def __init__(self, session: Marionette, root_url: str) -> None:
        super().__init__(root_url)
        self.session = session

    def run_script(self, function: str, argument: object = None) -> Any:
        """Call the JavaScript `function` with `argument` in the page, and return its awaited result."""
        return self.session.execute_script(f"return ({function})(arguments[0])", [argument], sandbox=None)

    def _load_url(self, url: str | None) -> None:
        if url:
            self.session.navigate(url)
        else:
            self.session.refresh()

    def _send_keys(self, text: str, modifiers: list[str]) -> None:
        sequence = self.session.actions.sequence("key", "keyboard")
        for modifier in modifiers:
            sequence.key_down(modifier)
        sequence.send_keys(text)
        for modifier in modifiers:
            sequence.key_up(modifier)
        sequence.perform()


@contextmanager
def start_firefox(root_url: str, profile_directory: Path) -> Iterator[FirefoxDriver]:
    """Yield a driver for a headless Firefox with a new profile in `profile_directory`.

    Raises:
        FileNotFoundError: If Firefox is not on PATH.
    """
    executable = shutil.which("firefox-esr") or shutil.which("firefox")
    if not executable:
        raise FileNotFoundError(
            "Firefox was not found. Install it (Debian: apt-get install firefox-esr; macOS: brew install firefox)."
        )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    (profile_directory / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [executable, "--headless", "--marionette", "--no-remote", "--profile", str(profile_directory)]
    with subprocess.Popen(command) as process:
        try:
            session = Marionette("127.0.0.1", port)
            session.start_session(timeout=120)
            session.set_window_rect(width=1280, height=900)
            yield FirefoxDriver(session, root_url)
        finally:
            process.terminate()
