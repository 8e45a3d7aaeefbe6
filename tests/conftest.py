import pytest

from tests import lab


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright", reason="playwright is missing: pip install -e '.[dev]'")
    if not lab.find_browser():
        pytest.skip("no Chromium or Chrome is on PATH, and CHROMIUM names none")
    with lab.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect
