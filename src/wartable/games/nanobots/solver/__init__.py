"""`wartable solve nanobots`: is there a win in this turn that needs no further dice?

`assault` and `midturn` find most wins at once, and `hunt` finds the odd ones by chance. `bounds`
and `proof` show that there is none. `search` runs them all, and `threats` looks at the next turn.
"""

from typing import cast

from wartable.engine import CHANCE, Game, Stream, WartableError
from wartable.engine.solving import Answer, Progress, no_progress

from ..rules.game import Battle
from ..rules.notation import SELECT
from ..words import SEAT_NAMES
from .search import Search, brisk_proving

WORK = 8_000_000
"""In all: several seconds, compiled."""
_FIRST_ROUND = 10_000
_LONGEST_ROUND = 500_000
_POLISH = 30_000
_WORK_A_TRIAL = 40


def find_win(state: Battle, work: int = WORK, progress: Progress = no_progress) -> Search:
    """Search until the question is `settled`, or the work is done."""
    search = Search(state, Stream(0))
    search.plan(work // _WORK_A_TRIAL)
    _go_on(search, work, progress)
    search.polish(min(_POLISH, work))
    return search


def hunt_for_win(state: Battle, work: int, brisk: bool = False) -> list[int] | None:
    """By the hunt and the proof alone, for a bot that has planned its own assaults."""
    search = Search(state, Stream(0))
    _go_on(search, work, no_progress, brisk)
    return search.win


def _go_on(search: Search, work: int, progress: Progress, brisk: bool = False) -> None:
    done = 0
    while not search.settled and done < work:
        progress("Looking for a win", done, work)
        share = min(max(done, _FIRST_ROUND), _LONGEST_ROUND, work - done)
        half = share // 2
        search.advance(half, brisk_proving(search.state, half) if brisk else half)
        done += share


def solve(game: Game, progress: Progress = no_progress) -> Answer:
    state = cast(Battle, game.state)
    if not game.played:
        raise WartableError(
            "there is no position to solve: give a record with moves, "
            "as in `wartable solve nanobots evening.toml`"
        )
    if game.over:
        return _answer([], True, f"The game is over. {game.view().prompt}")
    if state.to_move == CHANCE:
        return _answer([], True, "A die is awaited, so there is no win without further dice.")
    search, player = find_win(state, WORK, progress), SEAT_NAMES[state.on_turn]
    if search.win:
        moves = [state.notation.spell(move) for move in search.win]
        return _answer(moves, True, f"{player} wins this turn:\n{spell_out(state, search.win)}")
    if search.settled:
        text = f"{player} has no win this turn without further dice. The search was exhaustive."
    else:
        text = f"No win was found for {player}. The search was not exhaustive, so there may be one."
    return _answer([], search.settled, text)


def _answer(moves: list[str], exhaustive: bool, text: str) -> Answer:
    return Answer({"moves": moves, "exhaustive": exhaustive}, text)


def spell_out(state: Battle, moves: list[int]) -> str:
    """As the text of a record, with a line for the on-boarding and for each ship's go."""
    lines: list[list[str]] = [[]]
    for move in moves:
        if state.notation.verb(move) == SELECT:
            lines.append([])
        lines[-1].append(state.notation.spell(move))
    return "\n".join("; ".join(line) for line in lines if line)
