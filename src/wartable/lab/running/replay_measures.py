"""The costly measures of a game, found by going through its moves again."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil

from wartable.bots import win_chances
from wartable.engine import CHANCE, Entry, Event, Game, Moves, State, Variant
from wartable.engine.survey import is_one_side
from wartable.lab.running.batch import judge, turn_counter
from wartable.lab.running.tally import GameResult, Sample, Tally

HUNDREDTHS = 100
"""Tallies hold whole numbers, so a game's mean branching and its chances are kept in these."""
STAGES = 10
"""The winner's chance is kept at each tenth of a game."""
FOLLOWED = 100
"""Estimating chances can cost a hundred times a game's play, so usually only so many get them."""
BY_CHANCES = ("lead_changes", "comebacks")
_MOST_ESTIMATES = 24
_CLEAR_LEAD = 0.1


def own_counts(entry: Entry) -> Mapping[str, str]:
    """What the game itself counts, with a description of each."""
    return entry.hooks.statistics.COUNTS


def games_to_follow(named: Iterable[str], usual: int = FOLLOWED) -> int:
    """Every game, if a measure that was asked for by name rests on chances."""
    return sys.maxsize if set(named) & set(BY_CHANCES) else usual


def comeback_chance(seats: int) -> float:
    """A win is a comeback if the winner's chance was once below this: half of a fair share."""
    return 0.5 / max(2, seats)


def judge_record(game: Game, skip: int = 0) -> GameResult:
    """How a game came out, leaving out its first `skip` moves."""
    return judge(game, game.movers[skip:])


def examine(
    game: Game, skip: int, number: int, result: GameResult, tally: Tally, followed: int = FOLLOWED
) -> None:
    """Add to a game's numbers, leaving out its first `skip` moves, and to the tally's places."""
    entry, numbers = game.variant.entry, result.numbers
    count = entry.hooks.statistics.count
    narrate = entry.hooks.story.narrate or _tell_nothing
    counts: Counter[str] = Counter()
    moves, before = Moves(), game.after(skip).state
    choices = decisions = 0
    for move in game.played[skip:]:
        after = before.copy()
        after.play(move)
        if before.to_move != CHANCE:
            choices += moves.refill(before)
            decisions += 1
        for seat, name in count(before, move, after):
            counts[f"count:{name}"] += 1
            counts[f"seen:{name}"] = 1
            counts[f"winners:{name}"] += result.outcome.winners >> seat & 1
        places = [
            (event.kind, space)
            for event in narrate(before, move, after)
            if event.kind != "die" and isinstance(space := event.facts.get("space"), str)
        ]
        if not places and before.to_move != CHANCE:
            places = _place_in_move(game.variant, move)
        tally.places.update(places)
        before = after
    numbers.update(counts)
    numbers["branching"] = round(HUNDREDTHS * choices / max(1, decisions))
    numbers["decided"] = int(result.outcome.winners > 0)
    ranks = {f"ending:{result.outcome.ending}": 0, "shortest": numbers["turns"]}
    if number < followed:
        ranks |= _add_drama(game, skip, result)
    for reason, rank in ranks.items():
        tally.offer(reason, Sample(rank, number, tuple(game.played)))


def _place_in_move(variant: Variant, move: int) -> list[tuple[str, str]]:
    """For a game that names no PLACES, the last space in a move's spelling, under its verb."""
    if not (spaces := _spaces_in_moves(variant)):
        return []
    words = re.findall(r"\w+", variant.vocabulary[move]) or [""]
    named = [word for word in (*words, variant.vocabulary[move]) if word in spaces]
    return [("move" if words[0] in spaces else words[0], spaces[named[-1]])] if named else []


@lru_cache(maxsize=16)
def _spaces_in_moves(variant: Variant) -> dict[str, str]:
    hooks = variant.entry.hooks
    layout = None if hooks.statistics.PLACES else hooks.art.layout(variant.options)
    return {space.name.lower(): space.name for space in layout.spaces} if layout else {}


def _add_drama(game: Game, skip: int, result: GameResult) -> dict[str, int]:
    """Add the numbers that rest on chances, and rank the game if it is a comeback."""
    numbers, winners = result.numbers, result.outcome.winning_seats
    chances = [estimate for _, estimate in follow_chances(game, skip, numbers["turns"])]
    if is_one_side(game.variant):  # a team's chances are one player's
        chances, winners = [estimate[:1] for estimate in chances], winners[:1]
    numbers |= {"followed": 1, "lead_changes": _lead_changes(chances), "comebacks": 0}
    if len(winners) != 1:
        return {}
    path = [estimate[winners[0] - 1] for estimate in chances]
    numbers["staged"] = 1
    for stage in range(STAGES + 1):
        numbers[f"stage:{stage}"] = round(
            HUNDREDTHS * path[round(stage * (len(path) - 1) / STAGES)]
        )
    # A seat that starts out behind has not come back from anything.
    numbers["comebacks"] = int(
        min(path) < min(comeback_chance(len(chances[0])), path[0] / 2 + 1e-9)
    )
    return {"comeback": round(1000 * min(path))} if numbers["comebacks"] else {}


def follow_chances(game: Game, skip: int, turns: int) -> list[tuple[int, list[float]]]:
    """Moves played and each seat's chance, as turns begin and at the end; thinned if long."""
    entry, own = game.variant.entry, turn_counter(game.variant)
    stride = max(1, ceil(turns / _MOST_ESTIMATES))
    state = game.after(skip).state
    chances = [(skip, win_chances(entry, state.copy()))]
    begun, last = 0, None
    for played, move in enumerate(game.played[skip:], skip):
        if state.to_move != CHANCE:
            turn = own(state) if own else played if state.seats == 1 else state.to_move
            if turn != last:
                if begun and begun % stride == 0:
                    chances.append((played, win_chances(entry, state.copy())))
                begun, last = begun + 1, turn
        state.play(move)
    return [*chances, (len(game.played), win_chances(entry, state))]


def _lead_changes(chances: Sequence[Sequence[float]]) -> int:
    """How often another side took a clear lead. In a solo game the other side is the game."""
    changes, leader = 0, None
    for estimate in chances:
        sides = [estimate[0], 1 - estimate[0]] if len(estimate) == 1 else list(estimate)
        best, second = sorted(sides, reverse=True)[:2]
        if best - second >= _CLEAR_LEAD and sides.index(best) != leader:
            changes += leader is not None
            leader = sides.index(best)
    return changes


def _tell_nothing(before: State, move: int, after: State) -> list[Event]:
    return []
