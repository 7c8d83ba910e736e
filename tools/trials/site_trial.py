"""Measures the static edition in Chromium, and tries it in Firefox and WebKit."""

import argparse
import json
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

from tools.site import site, workloads
from tools.site.browser_python import BrowserPython
from tools.site.static_host import StaticHost, hosted
from tools.trials.web_drivers import BROWSERS, Driver, wait_for

_RANDOM_GAMES = {"icbm": 40_000, "airships": 6_000, "nanobots": 60}
_ROUNDS = 3
_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def _browser_seconds() -> float:
    """The CPU time of every thread of every process of the browser."""
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4]) * ("chrom" in process.name())
    return seconds


def _cost(work: Callable[[], object]) -> float:
    before = _browser_seconds()
    work()
    return _browser_seconds() - before


def time_visits(page: Page, home: str) -> None:
    """From opening the address to seeing one's first move of ICBM Attack in the log."""

    def build_city(column: str) -> None:
        page.locator(f'.space.active[data-space="{column}8"]').click()
        page.locator(".log", has_text=f"column {column}").wait_for()

    def first_visit() -> None:
        page.goto(home)
        page.get_by_label("Play ICBM Attack").click()
        build_city("a")

    print(f"First visit: {_cost(first_visit):.1f} s of CPU to the first move", flush=True)
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    match, costs = page.url, []
    for column in "bc":
        page.goto("about:blank")
        for _ in range(5):  # Let the last visit's work end, so that it does not count.
            if _cost(lambda: time.sleep(1)) < 0.1:
                break
        costs.append(_cost(lambda: page.goto(match)) + _cost(partial(build_city, column)))
    print(f"Return visit: {fmean(costs):.1f} s of CPU, the mean of {len(costs)}", flush=True)


def time_rules(python: BrowserPython) -> None:
    thinking = _cost(lambda: python.call(workloads.first_turn, "icbm"))
    print(f"ICBM's expert: {thinking:.1f} s of CPU for its first turn", flush=True)
    for game, count in _RANDOM_GAMES.items():
        ratios = []
        for _ in range(_ROUNDS):
            began, before = time.process_time(), _browser_seconds()
            native = workloads.random_games(game, count)
            seconds = time.process_time() - began
            assert python.call(workloads.random_games, game, count) == native, "the games differ"
            ratios.append(seconds / (_browser_seconds() - before))
        print(f"Random games of {game}: {median(ratios):.0%} of native speed", flush=True)


def try_in(driver: Driver, host: StaticHost) -> str:
    """Play against a bot, and then, with the host down, reload and find the game as it was."""

    def find(selector: str, then: str = "isConnected") -> Any:
        expression = f"document.querySelector({json.dumps(selector)})?.{then}"
        return wait_for(lambda: driver.evaluate(expression), selector)

    def click(selector: str) -> None:
        find(selector)
        driver.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    driver.open(host.url)
    # With no sound card, WebKit stalls when it opens the audio.
    driver.evaluate("localStorage['wartable.2.muted'] = 'true'")
    find('[data-stage="ready"]')
    wait_for(lambda: "no network" in find(".credits", "innerText"), "the offline copy")
    click('[aria-label="Play Airships"]')
    find(".status.yours")
    first = int(find(".stage", "dataset.version"))
    click('[data-move="pass"][aria-disabled="false"]')
    wait_for(lambda: int(find(".stage", "dataset.version")) > first + 1, "the bots' turns")
    find(".status.yours")
    version, address = find(".stage", "dataset.version"), driver.evaluate("location.href")
    driver.open("about:blank")
    host.is_down = True
    driver.open(address)
    find(f'.stage[data-version="{version}"]')
    host.is_down = False
    return "played against bots, and found the game again with the host down"


def measure_in_chromium(host: StaticHost, profile: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=_FLAGS, reduced_motion="reduce"
        )
        browser.set_default_timeout(600_000)
        time_visits(browser.pages[0], host.url)
        time_rules(BrowserPython(browser.pages[0], host.url))
        browser.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run site_trial", description=__doc__)
    parser.add_argument("--site", type=Path, metavar="DIR", help="a site that is built already")
    names = ["chromium", *BROWSERS]
    parser.add_argument("--browser", action="append", choices=names, help="by default, all")
    asked = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = asked.site or Path(scratch, "site")
        if not asked.site:
            site.build(folder)
        files, size = site.measure(folder)
        print(f"{files} files, {size / 1e6:.1f} MB compressed", flush=True)
        with hosted(folder) as host:
            for name in asked.browser or names:
                if name == "chromium":
                    measure_in_chromium(host, Path(scratch, name))
                else:
                    with BROWSERS[name](Path(scratch, name)) as driver:
                        print(f"{name}: {try_in(driver, host)}", flush=True)


if __name__ == "__main__":
    main()
