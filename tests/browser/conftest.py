"""Fixtures that serve the built site and open it in a browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import get_launch_options
from tests.support.page_driver import PageDriver
from tests.support.server import StaticServer
from tests.support.webkit import start_webkit

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as instance:
        yield instance


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = playwright.chromium.launch(**get_launch_options())
    yield chromium
    chromium.close()


@pytest.fixture
def server(site):
    """Serve the directory two levels above the site, so that the site is not at the server's root."""
    with StaticServer(site.parent.parent) as static_server:
        yield static_server


@pytest.fixture
def site_url(server, site):
    """The absolute URL of the site's root."""
    return f"{server.url}{site.parent.name}/{site.name}/"


@pytest.fixture
def create_driver(browser, site_url):
    """Return a factory of drivers, each with its own storage. Any error that one records fails the test."""
    drivers = []

    def create(root_url=site_url, width=1280, height=800, service_workers="block", **context_options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(viewport=viewport, service_workers=service_workers, **context_options)
        drivers.append(PageDriver(context, root_url))
        return drivers[-1]

    yield create
    errors = [error for page_driver in drivers for error in page_driver.errors]
    for page_driver in drivers:
        page_driver.context.close()
    assert errors == []


@pytest.fixture
def driver(create_driver):
    return create_driver()


@pytest.fixture
def webkit_driver(site_url):
    with start_webkit(site_url) as page_driver:
        yield page_driver
        assert page_driver.collect_errors() == []
