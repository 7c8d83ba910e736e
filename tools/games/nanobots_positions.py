"""Mine Nanobots positions from games, and count the wins that a bot takes and those it stops.

The judge is the solver's hunt and proof at 1,000,000 work, which is the solver of release e4dfbb0.
A position is a win if the judge finds one at the start of the turn. It is a defence if the turn
that was played there left the judge a win, and some turn is known that leaves it none.
Positions from odd games are held out: nothing may be tuned on them.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from tools.games.nanobots_games import play_game, share
from wartable.bots import find_bot
from wartable.bots.playing import play_move
from wartable.engine import BotMaker, Game, Stream, Variant
from wartable.games.nanobots import ENTRY
from wartable.games.nanobots.planning.draft import begin
from wartable.games.nanobots.rules.game import Battle
from wartable.games.nanobots.rules.position import CHOOSING
from wartable.games.nanobots.solver import hunt_for_win
from wartable.games.nanobots.tactics.knowledge import shipped
from wartable.games.nanobots.tactics.levels import LADDER
from wartable.games.nanobots.tactics.search import TurnSearch

JUDGE = 1_000_000
VARIANTS: tuple[tuple[str, dict[str, Any]], ...] = (
    ("skirmish", {}),
    ("standard", {}),
    ("standard", {"radius": 7, "grace": 2}),
    ("standard", {"radius": 8, "grace": 2}),
    ("flank", {}),
)
PAIRS = (("casual", "easy"), ("casual", "casual"), ("medium", "casual"))
WITNESS = replace(LADDER["expert"], finalists=1, drafts=300, parries=32, vetting=3 * JUDGE)


def has_win(state: Battle) -> bool:
    return state.phase == CHOOSING and hunt_for_win(state, JUDGE) is not None


def finish_turn(game: Game, bot: BotMaker, seed: int) -> Battle:
    game, player, dice = game.copy(), bot(Stream(seed)), Stream(seed, 1)
    state = cast(Battle, game.state)
    turn = state.turn
    while not game.over and state.turn == turn:
        play_move(game, player)
        game.roll(dice)
    return state


def has_safe_turn(state: Battle) -> bool:
    """By longer searches than the expert's."""
    searches = (TurnSearch(begin(state), Stream(seed, 2), WITNESS, shipped()) for seed in range(2))
    turns = (search.best() for search in searches)
    return any(turn.is_safe() and not has_win(turn.draft.now) for turn in turns)


def verdicts(bot: BotMaker, seed: int, number: int) -> Iterator[tuple[str, bool]]:
    """Of one game's first win, and of the turn before it: the kind, and whether the bot passed."""
    preset, options = VARIANTS[number // 2 % len(VARIANTS)]
    game = Game(Variant.of(ENTRY, preset, options | {"turn_limit": 40}))
    red, blue = (find_bot(ENTRY, name) for name in PAIRS[number // 2 % len(PAIRS)])
    if not play_game(game, red, blue, seed, 2 * number).game.winners:
        return
    starts = [game.after(at + 1) for at, move in enumerate(game.moves) if move == "end"][-3:]
    for before, start in zip([None, *starts], starts, strict=False):
        state = cast(Battle, start.state)
        if has_win(state):
            yield "wins taken", finish_turn(start, bot, number).winners == 1 << state.on_turn
            if before:
                safe = not has_win(finish_turn(before, bot, number))
                if safe or has_safe_turn(cast(Battle, before.state)):
                    yield "wins stopped", safe
            return


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args(arguments)
    bot, number = find_bot(ENTRY, given.bot), 0
    tally: Counter[tuple[str, str, bool]] = Counter()
    while tally.total() < given.positions:
        for kind, passed in verdicts(bot, given.seed, number):
            tally["held out" if number % 2 else "open to tuning", kind, passed] += 1
        number += 1
    for half, kind in sorted({key[:2] for key in tally}):
        passes, fails = tally[half, kind, True], tally[half, kind, False]
        print(f"{half}, {kind}: {passes} of {passes + fails}, {share([1] * passes + [0] * fails)}")


if __name__ == "__main__":
    main()
