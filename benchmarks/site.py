"""`lessons site` on the whole course: its time, its size, and what a browser first loads."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from benchmarks.measure import report, seconds
from tests.lab import chromium


def first_load(browser: Any, file: Path) -> int:
    """The bytes that a projector's window asks for before its reader does anything."""
    page, asked = browser.new_page(viewport={"width": 1920, "height": 1080}), set()
    page.on("request", lambda request: asked.add(urlsplit(request.url)))
    page.goto(file.as_uri())
    for _ in range(2):  # a player that has arrived may bring another near
        page.screenshot()  # what is near is known only once the page has been painted
        page.wait_for_function("!document.querySelector('[data-frames] > script')")
    page.close()
    return sum(Path(url2pathname(url.path)).stat().st_size for url in asked if url.scheme == "file")


def sizes(folder: Path) -> None:
    with chromium() as browser:
        loads = {page.name: first_load(browser, page) for page in sorted(folder.glob("*.html"))}
    for name, size in loads.items():
        report(f"first load of {name}, against the aim", size / 1e3, 1000, "kB")
    whole = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    report("the whole site, against the aim", whole / 1e6, 40, "MB")


def site() -> None:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "lessons", "site", folder]
        time = seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
        report("the build, against the aim", time, 300, "s")
        sizes(Path(folder))
