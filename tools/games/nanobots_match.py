"""Play a Nanobots match between two bots, a bot and a sparring script, or a bot and a release.

A side is a bot's name; `waiter`, `trader` or `rusher`; a habit at a level, such as
`medium:no-fighter`; or a bot of another commit, such as `expert@e4dfbb0`. That commit is built in
an environment of its own. Every release should beat the one before.
"""

import argparse
import json
import subprocess
from collections import Counter
from functools import partial
from pathlib import Path

from tools.dev.environments import say
from tools.dev.releases import build_release
from tools.games.nanobots_games import Result, play_game, summary
from tools.games.nanobots_sparring import SCRIPTS
from wartable.bots import find_bot
from wartable.engine import Bot, BotMaker, Game, Stream, Variant, View, WartableError
from wartable.engine.errors import unknown
from wartable.games.nanobots import ENTRY
from wartable.games.nanobots.tactics import PlanningBot
from wartable.games.nanobots.tactics.levels import LADDER, experiments

_RELEASED_PLAYER = """
import json, sys, wartable
from wartable.bots import find_bot, play_turn
from wartable.engine import Stream
for line in sys.stdin:
    asked = json.loads(line)
    game = wartable.new_game("nanobots", asked["preset"], **asked["options"])
    for move in asked["moves"]:
        game.play(move)
    bot = find_bot(game.variant.entry, asked["bot"])(Stream(asked["seed"]))
    print(json.dumps(play_turn(game, bot)), flush=True)
"""
"""It uses only public names, so it runs under every release."""


class Release:
    """Another Python's Wartable, in a process of its own."""

    def __init__(self, python: Path) -> None:
        command = [str(python), "-I", "-c", _RELEASED_PLAYER]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def turn(self, game: Game, bot: str, seed: int) -> list[str]:
        assert self.process.stdin and self.process.stdout
        rules = {"preset": game.variant.preset, "options": game.variant.overrides}
        asked = rules | {"moves": game.moves, "bot": bot, "seed": seed}
        print(json.dumps(asked), file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            raise WartableError("the release could not play this bot or variant")
        return list(json.loads(answer))


class ReleasedBot(Bot):
    def __init__(self, stream: Stream, release: Release, name: str, game: Game) -> None:
        super().__init__(stream)
        self.release, self.name, self.game = release, name, game
        self._plan: list[str] = []

    def choose(self, view: View) -> str:
        if not self._plan:
            self._plan = self.release.turn(self.game, self.name, self.stream.word())
        return self._plan.pop(0)


class Side:
    def __init__(self, name: str, python: Path | None) -> None:
        self.name, _, commit = name.partition("@")
        self.release = Release(python or build_release(commit)) if commit else None

    def maker(self, game: Game) -> BotMaker:
        if self.release:
            return partial(ReleasedBot, release=self.release, name=self.name, game=game)
        level, _, habit = self.name.partition(":")
        if not habit:
            return SCRIPTS.get(level) or find_bot(ENTRY, level)
        if level not in LADDER:
            raise WartableError(unknown("level", level, LADDER))
        if habit not in (habits := experiments(LADDER[level])):
            raise WartableError(unknown("habit", habit, habits))
        return partial(PlanningBot, level=habits[habit])


def play_match(given: argparse.Namespace) -> list[Result]:
    changes = dict(setting.partition("=")[::2] for setting in given.set)
    variant, results = Variant.of(ENTRY, given.preset, changes), []
    ours, theirs = Side(given.ours, given.python), Side(given.theirs, given.python)
    stride = 2 if given.ours == given.theirs else 1  # a bot against itself needs no return game
    for number in range(given.games):
        game = Game(variant)
        result = play_game(game, ours.maker(game), theirs.maker(game), given.seed, stride * number)
        results.append(result)
        say(f"Game {number + 1}: {result.score:g} in {result.turns} turns, by {game.state.ending}")
        if given.keep:
            given.keep.mkdir(parents=True, exist_ok=True)
            game.record().save(given.keep / f"{given.seed}-{number + 1}.toml")
    return results


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours")
    parser.add_argument("theirs")
    parser.add_argument("--preset", default="standard")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="where to save the records")
    parser.add_argument("--python", type=Path, help="one that has the other commit built already")
    given = parser.parse_args(arguments)
    try:
        results = play_match(given)
    except WartableError as error:
        parser.error(str(error))
    endings = Counter(result.game.state.ending for result in results)
    print(f"{given.ours} against {given.theirs} in {results[0].game.variant.label}")
    print(f"{summary(results)}; endings {dict(endings)}")


if __name__ == "__main__":
    main()
