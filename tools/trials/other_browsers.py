"""Play a whole game of each kind in Firefox and in WebKit, with the mouse.

Each game is the one that Play starts, with its animations. --short plays tiny variants with none.
It needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth, which ./check installs.
"""

import argparse
import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import httpx

from tools.trials.table_process import TableProcess
from tools.trials.web_drivers import BROWSERS, PATIENCE, Driver, wait_for

State = dict[str, Any]
Gesture = list[str]
"""The selector of what to click, or of where a drag starts and then of where it ends."""

SHORT = {
    "icbm": {
        "columns": 3,
        "rows": 4,
        "cities": 1,
        "must_survive": 1,
        "waves": 1,
        "warheads": 1,
        "markers": 1,
    },
    "airships": {"players": 2, "hull": 2, "size": 2, "levels": 1, "quiet_turns": 4},
    "nanobots": {"radius": 6, "ships": 1, "grace": 4, "turn_limit": 2},
}
WATCH_ERRORS = """(() => {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  console.error = (error) => errors.push(String(error));
})()"""
MIDDLE_OF = """((element) => {
  element?.scrollIntoView({ block: "nearest" });
  const box = element?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
})(document.querySelector(%s))"""


def button(move: str) -> str:
    return f'.actions [data-move="{move}"][aria-disabled="false"]'


def space(name: str) -> str:
    return f'[data-space="{name}"]'


def play_icbm(state: State) -> Gesture:
    board = state["view"]["board"]
    if board["phase"] == "build":
        return [space(f"{state['legal'][0][-1]}{board['rows']}")]
    if board["markers_left"] and board["threats"]:
        return [space(max(board["threats"], key=board["threats"].get))]
    return [button("fire")]


def play_airships(state: State) -> Gesture:
    wanted = ("crew", "lose", "attack", "fly", "item", "pass")
    move = next(move for verb in wanted for move in state["legal"] if move.startswith(verb))
    return [space(move[4:]) if move.startswith("fly") else button(move)]


def play_nanobots(state: State) -> Gesture:
    """Drags Droids to the docks. Each is sent as far as it goes, and shoots if it then can."""
    board, legal = state["view"]["board"], state["legal"]
    verbs = {move.split()[0]: move.split()[-1] for move in legal}
    if docks := [move.split()[1] for move in legal if move.startswith("dock")]:
        return ['[data-size="3"]', space(docks[0])]
    if "shoot" in verbs and "move" not in verbs:
        return [space(verbs["shoot"])]
    movers = [name for name in board["vantages"] if board["ships"][name]["reach"]]
    if movers and "launch" not in legal:
        goals = [*board["vantages"][movers[0]], board["ships"][movers[0]]["reach"][-1]]
        return [space(movers[0]), space(goals[0])]
    return [button(next(move for move in ("steady", "launch", "done", "end") if move in legal))]


def is_passing(state: State) -> bool:
    """Whether the Nanobots page is in the middle of a drag's moves, or will finish a ship."""
    return bool(state["view"]["board"].get("phase") == "selected" or state["legal"] == ["done"])


PLAYERS: dict[str, Callable[[State], Gesture]] = {
    "icbm": play_icbm,
    "airships": play_airships,
    "nanobots": play_nanobots,
}


class Player:
    def __init__(self, driver: Driver, url: str) -> None:
        self.driver, self.url = driver, url
        self.http = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)

    def middle_of(self, selector: str) -> list[int] | None:
        middle: list[int] | None = self.driver.evaluate(MIDDLE_OF % json.dumps(selector))
        return middle

    def make(self, gesture: Gesture) -> None:
        def move(x: int, y: int) -> dict[str, Any]:
            return {"type": "pointerMove", "x": x, "y": y, "duration": 0}

        places = [wait_for(partial(self.middle_of, selector), selector) for selector in gesture]
        first, *rest = (move(*place) for place in places)
        press, lift = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        # The pointer leaves first, or two clicks at one place would be a double click.
        self.driver.point([move(1, 1), first, press, *rest, lift])

    def start(self, game: str, short: bool) -> None:
        self.driver.open(f"{self.url}/static/icon.svg")
        speed = json.dumps(json.dumps("instant" if short else "fast"))
        self.driver.evaluate(f"localStorage['wartable.2.speed'] = {speed}")
        form = f"new/{game}?{urlencode({'options': json.dumps(SHORT[game])})}"
        self.driver.open(f"{self.url}/#/{form if short else ''}")
        self.driver.evaluate(WATCH_ERRORS)
        quick = f'[data-game="{game}"] .button.primary'
        self.make(['[type="submit"][aria-disabled="false"]' if short else quick])

    def play(self, game: str, short: bool) -> str:
        """Play a game to its end, and give the words with which the page says so."""
        self.start(game, short)
        find = "document.querySelector('.stage')?.dataset"
        match = wait_for(lambda: self.driver.evaluate(f"{find}.match"), "the match")
        saved = json.loads(self.driver.evaluate(f"localStorage['wartable.2.matches.{match}']"))
        seat = {"Authorization": f"Bearer {saved['tokens'][0]}"}
        played = -1

        def next_decision() -> State | None:
            state: State = self.http.get(f"/api/matches/{match}", headers=seat).json()
            shown = self.driver.evaluate(f"{find}.version") == str(state["version"])
            due = state["over"] or (state["legal"] and not is_passing(state))
            return state if shown and due and state["version"] > played else None

        while not (state := wait_for(next_decision, f"the next move in {game}"))["over"]:
            played = state["version"]
            self.make(PLAYERS[game](state))
        wait_for(lambda: self.middle_of(".ending"), "the end")
        self.check_page(game)
        return str(self.driver.evaluate("document.querySelector('.status').innerText"))

    def check_page(self, game: str) -> None:
        faults = self.driver.evaluate("errors")
        if not self.middle_of(f".{game}-surface"):
            faults.append("the game's own board is not drawn")
        ground = self.driver.evaluate("getComputedStyle(document.body).backgroundColor")
        if ground not in ("rgb(244, 241, 234)", "rgb(17, 21, 27)"):
            faults.append(f"the page's colour is {ground}")
        if faults:
            raise RuntimeError("; ".join(faults))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run other_browsers", description=__doc__)
    parser.add_argument("browsers", nargs="*", help=f"of {', '.join(BROWSERS)}; by default both")
    parser.add_argument("--short", action="store_true", help="tiny games, as the tests play")
    asked = parser.parse_args()
    if unknown := set(asked.browsers) - set(BROWSERS):
        parser.error(f"no such browser: {', '.join(sorted(unknown))}")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        TableProcess(Path(folder)) as table,
    ):
        for name in asked.browsers or BROWSERS:
            with BROWSERS[name](Path(folder, name)) as driver:
                for game in PLAYERS:
                    ending = Player(driver, table.url).play(game, asked.short)
                    print(
                        f"{name}, {game}: {': '.join(filter(None, ending.splitlines()))}",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
