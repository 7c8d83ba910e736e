"""Count the taps and drags that recorded Nanobots turns take on the real page.

A scripted player who knows the page's shortcuts plays each turn in Chromium, and must reach the
recorded position. A tap counts one, and so does a drag. The same player is also run without drags.
With --before, it plays on a table of release e4dfbb0 as well, which you start yourself.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tools.trials.table_process import TableProcess
from tools.trials.taps.dragger import Dragger
from tools.trials.taps.tapper import OldTapper, Tapper
from wartable import load_game

RECORDS = sorted((Path(__file__).parent / "taps").glob("*.toml"))


def counts(browser: Browser, url: str, player: type[Tapper], turns: int) -> list[list[int]]:
    """The count of each turn of each record."""
    return [list(player(browser, url, load_game(path)).play(turns)) for path in RECORDS]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run nanobots_taps", description=__doc__)
    parser.add_argument("--before", metavar="URL", help="a table of release e4dfbb0")
    parser.add_argument("--turns", type=int, default=8, help="how many turns of each record")
    asked = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        TableProcess(Path(folder)) as table,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [("taps and drags", table.url, Dragger), ("taps alone", table.url, Tapper)]
        if asked.before:
            runs.append(("release e4dfbb0", asked.before.rstrip("/"), OldTapper))
        for title, url, player in runs:
            found = counts(browser, url, player, asked.turns)
            print(f"{title}: {sum(map(sum, found))} in all")
            for path, turns in zip(RECORDS, found, strict=True):
                print(f"  {path.stem:8} {' '.join(f'{count:3}' for count in turns)}", flush=True)


if __name__ == "__main__":
    main()
