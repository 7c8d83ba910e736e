"""Time a first and a return visit to the home page, on a slow mobile link.

Chromium holds the link to 1.6 Mbit/s and 150 ms a request. A visit is complete when the games'
cards are drawn with their pictures, and the fonts have loaded. Each round has a new browser
profile, and its return visit is made in a new tab.
"""

import argparse
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import BrowserContext, sync_playwright

from tools.trials.table_process import TableProcess

MOST_SECONDS = {"first": 2, "return": 1}
_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 94_000,
}
_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_WATCH = """
window.visit = new Promise((done) => {
  new MutationObserver(async (changes, observer) => {
    if (!document.querySelector(".game-card use")) return;
    observer.disconnect();
    document.body.getBoundingClientRect(); // A layout asks for the fonts.
    await document.fonts.ready;
    const sizes = performance.getEntries().map((entry) => entry.transferSize).filter(Boolean);
    done([performance.now() / 1000, sizes.length, sizes.reduce((a, b) => a + b) / 1000]);
  }).observe(document, { childList: true, subtree: true });
});
"""


class Visit(NamedTuple):
    seconds: float
    requests: int
    kilobytes: float


def visit(profile: BrowserContext, url: str) -> Visit:
    with profile.new_page() as page:
        page.add_init_script(_WATCH)
        link = profile.new_cdp_session(page)
        link.send("Network.enable")
        link.send("Network.emulateNetworkConditions", _LINK)
        page.goto(url, wait_until="commit")
        return Visit(*page.evaluate("window.visit"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds, visits = parser.parse_args().rounds, {name: list[Visit]() for name in MOST_SECONDS}
    with (
        TemporaryDirectory() as folder,
        TableProcess(Path(folder)) as table,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        for _ in range(rounds):
            with browser.new_context(viewport={"width": 390, "height": 800}) as profile:
                for made in visits.values():
                    made.append(visit(profile, table.url))
    for name, made in visits.items():
        times, last = [each.seconds for each in made], made[-1]
        print(
            f"{name} visit: median {median(times):.2f} s ({min(times):.2f} to {max(times):.2f}), "
            f"{last.requests} requests, {last.kilobytes:.0f} kB"
        )
    return any(
        median(made.seconds for made in visits[name]) > most for name, most in MOST_SECONDS.items()
    )


if __name__ == "__main__":
    sys.exit(main())
