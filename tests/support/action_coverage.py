"""A pytest plugin. With `--require-all-actions`, the run fails if no engine test has run some action.

Tests marked `crawls` tap every control and assert only that nothing breaks, so they do not count.
"""

import pytest

from honk.app.dispatch import Dispatcher
from site_plugins.action_check import list_action_signatures

PROPERTY_NAME = "actions"
_covered_actions = set()


def pytest_addoption(parser):
    parser.addoption("--require-all-actions", action="store_true", help="Fail if an action has no test.")


@pytest.fixture(autouse=True)
def record_actions(request):
    """Put the names of the actions that a test runs in its report, which reaches the controller from any worker."""
    names, run_action = set(), Dispatcher._run_action

    def record_action(dispatcher, action, action_request):
        names.add(action.name)
        return run_action(dispatcher, action, action_request)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Dispatcher, "_run_action", record_action)
        yield
    if names and not request.node.get_closest_marker("crawls"):
        request.node.user_properties.append((PROPERTY_NAME, sorted(names)))


def pytest_runtest_logreport(report):
    _covered_actions.update(dict(report.user_properties).get(PROPERTY_NAME, ()))


def pytest_sessionfinish(session):
    is_worker = hasattr(session.config, "workerinput")
    if is_worker or not session.config.getoption("--require-all-actions"):
        return
    if untested_actions := sorted(list_action_signatures().keys() - _covered_actions):
        reporter = session.config.pluginmanager.get_plugin("terminalreporter")
        reporter.write_line(f"\nFAILED: no test runs the actions {', '.join(untested_actions)}", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
