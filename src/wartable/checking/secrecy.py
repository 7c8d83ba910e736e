"""Looks for a secret that reaches a viewer who should not know it.

A game never lists its secrets. It implies them in three places: a board leaves them out, an event
tells them to one seat `only`, and the sampler draws them anew. A slip shows as a disagreement
between those. So this module makes pairs of games that differ in one thing, and compares all that
a viewer gets in each. It makes a pair in two ways: two different moves from the true position,
and the same move from the true position and from a sample.

A secret that the board, the events and the sampler all give away alike is no secret by any of the
game's own accounts, and cannot be found.
"""

import json
from collections import defaultdict
from functools import cached_property
from itertools import combinations

from wartable.checking.promises import BrokenPromiseError, account, require
from wartable.engine import CHANCE, SPECTATOR, Event, Game, State, Stream, View
from wartable.engine.state import legal_moves

_MOVES_COMPARED = 6
_SAMPLES_VIEWED = 2
_SAMPLES_COMPARED = 40
_LONGEST_DEAL = 200
_PARTS = ("board", "legal", "to_move", "prompt")


def secrets(game: Game, stream: Stream) -> None:
    """A game with secrets has a `view.sampler`, and no secret reaches another viewer."""
    entry, seats = game.variant.entry, range(1, game.variant.seats + 1)
    if not entry.has_secrets:
        told = any(event.only is not None for seat in seats for event in game.view(seat).history)
        require(not told, "an event is told to one seat alone, and there is no sampler")
    if game.over or not (entry.has_secrets or game.state.to_move == CHANCE):
        return
    legal = legal_moves(game.state)
    moves = [legal.pop(stream.below(len(legal))) for _ in range(min(len(legal), _MOVES_COMPARED))]
    steps = [step for move in sorted(moves) if not (step := _Step(game, move)).game.over]
    if not entry.has_secrets:
        _require_none_hidden(steps)
        return
    for seat in seats:
        _compare_with_samples(game, seat, steps, stream)
        for one, other in combinations(steps, 2) if seat != game.state.to_move else ():
            _compare_moves(one, other, seat)
    for viewer in [*(seat for seat in seats if seat != game.state.to_move), SPECTATOR]:
        _require_told_secrets_unseen(steps, viewer, by_chance=game.state.to_move == CHANCE)


class _Step:
    """A game one move on, and what each viewer makes of it."""

    def __init__(self, before: Game, move: int) -> None:
        self.game = before.copy()
        self.game.play(move)
        self.name = f'"{before.variant.vocabulary[move]}"'
        self._samples: dict[int, list[str]] = {}

    @cached_property
    def views(self) -> list[View]:
        return [self.game.view(viewer) for viewer in range(self.game.variant.seats + 1)]

    def told(self, viewer: int) -> list[Event]:
        return self.game.told(len(self.game.played) - 1, viewer)

    def samples(self, seat: int) -> list[str]:
        """Samples from the same streams in every step, so that they differ only as views do."""
        if seat not in self._samples:
            streams = map(Stream, range(_SAMPLES_COMPARED))
            self._samples[seat] = [account(self.views[seat].sample(each)) for each in streams]
        return self._samples[seat]


def _name(viewer: int) -> str:
    return "a spectator" if viewer == SPECTATOR else f"seat {viewer}"


def _differing_part(one: View, other: View) -> str:
    return next((part for part in _PARTS if getattr(one, part) != getattr(other, part)), "")


def _require_none_hidden(steps: list[_Step]) -> None:
    for one, other in combinations(steps, 2):
        sees = [a.board != b.board for a, b in zip(one.views[1:], other.views[1:], strict=True)]
        seen = f"only some seats' boards tell {one.name} from {other.name}, and there is no sampler"
        require(all(sees) or not any(sees), seen)


def _compare_with_samples(game: Game, seat: int, steps: list[_Step], stream: Stream) -> None:
    """A sample looks like the truth to its seat, and the next move tells no more of the truth."""
    view = game.view(seat)
    if retrace := game.variant.entry.hooks.view.retrace:
        again = Game(game.variant, retrace(view, stream)).view(seat)
        same = again.history == view.history and not _differing_part(again, view)
        require(same, f"the moves of `view.retrace` give seat {seat} another view")
    for _ in range(_SAMPLES_VIEWED):
        imagined = Game.imagined(view, stream)
        part = _differing_part(imagined.view(seat), view)
        require(not part, f"in a sample, `{part}` differs for seat {seat}")
        if account(imagined.state) == account(game.state):
            continue
        for step in steps:
            if (move := step.game.played[-1]) in legal_moves(imagined.state):
                twin = _Step(imagined, move)
                if not twin.game.over and twin.views[seat].board == step.views[seat].board:
                    _require_events_keep_secret(step, twin, seat, may_peek=True)


def _compare_moves(one: _Step, other: _Step, seat: int) -> None:
    """What follows from a seat's board being the same after two moves."""
    if one.views[seat].board != other.views[seat].board:
        return
    pair = f"{one.name} from {other.name}"
    if one.game.variant.entry.hooks.story.narrate is None and _still_differ(one, other, seat):
        raise BrokenPromiseError(
            f"the board of seat {seat} does not tell {pair}, and there is no `story.narrate` to "
            "say who is told of such a move"
        )
    _require_events_keep_secret(one, other, seat, may_peek=False)
    if one.told(seat) != other.told(seat) or account(one.game.state) == account(other.game.state):
        return
    hidden = f"neither the board nor the events of seat {seat} tell {pair}"
    if part := _differing_part(one.views[seat], other.views[seat]):
        unknown = one.samples(seat) == other.samples(seat) and _still_differ(one, other, seat)
        require(not unknown, f"{hidden}, but its `{part}` does")
        return
    part = _differing_part(one.views[SPECTATOR], other.views[SPECTATOR])
    require(not part, f"{hidden}, but a spectator's `{part}` does")
    if all(_sampler_knows(step, seat) for step in (one, other)):
        raise BrokenPromiseError(f"{hidden}, yet its sampler knows: it must read only the view")


def _is_told_to_some(one: _Step, other: _Step) -> bool:
    """Whether the events tell the two apart for some seats, and not for all."""
    return len({one.told(view.seat) == other.told(view.seat) for view in one.views[1:]}) == 2


def _sampler_knows(step: _Step, seat: int) -> bool:
    truth = account(step.game.state)
    view = step.views[seat]
    return all(account(view.sample(Stream(seed))) == truth for seed in range(_SAMPLES_COMPARED))


def _require_events_keep_secret(one: _Step, other: _Step, seat: int, may_peek: bool) -> None:
    """The seat's board is the same in both. If its samples are too, its events must be.

    A move may show a secret on purpose, by a kind in REVEALS. With `may_peek` the secret is an
    older one, which the move may also show to this seat `only`.
    """
    reveals = one.game.variant.entry.hooks.story.REVEALS
    first, second = (
        [e for e in step.told(seat) if e.kind not in reveals and not (may_peek and e.only == seat)]
        for step in (one, other)
    )
    if first == second:
        return
    ignored = one.samples(seat) == other.samples(seat)
    confused = account(other.game.state) in one.samples(seat)
    if (ignored or confused) and _still_differ(one, other, seat):
        event = next((event for event in first if event not in second), (first or second)[0])
        raise BrokenPromiseError(
            f"after {one.name}, seat {seat} is told {json.dumps(event.to_json())}, which gives "
            "away what its board hides and its sampler draws anew; tell a secret with `only`"
        )


def _still_differ(one: _Step, other: _Step, seat: int) -> bool:
    """Whether the two differ in a secret when a seat is next to choose.

    It is none if new dice have replaced it by then, or if no board or sample ever holds it.
    """
    first, second = one.game.state.copy(), other.game.state.copy()
    for _ in range(_LONGEST_DEAL):
        shared = set(legal_moves(first)) & set(legal_moves(second))
        if not (first.to_move == second.to_move == CHANCE and shared):
            break
        first.play(min(shared))
        second.play(min(shared))
    if first.ending or second.ending or account(first) == account(second):
        return False
    board = one.game.variant.entry.hooks.view.board
    if any(board(first, each) != board(second, each) for each in range(1, first.seats + 1)):
        return True
    drawn = [json.loads(sample)[2] for sample in one.samples(seat)]
    return any(
        any(sample.get(key) != drawn[0].get(key) for sample in drawn)
        for key in _differing_keys(first, second)
    )


def _differing_keys(first: State, second: State) -> list[str]:
    one, other = first.snapshot(), second.snapshot()
    return [key for key in one if one[key] != other.get(key)]


def _require_told_secrets_unseen(steps: list[_Step], viewer: int, by_chance: bool) -> None:
    """Moves that only another seat is told apart must not each look different to this viewer.

    Seeing a part of a secret, such as the back of a card, is fair. So is seeing which of two things
    a seat chose to do, for that may be all that is public about it.
    """
    alike: dict[str, list[_Step]] = defaultdict(list)
    for step in steps:
        alike[repr(step.told(viewer))].append(step)
    for group in alike.values():
        pairs = list(combinations(group, 2))
        if len(group) < (2 if by_chance else 3) or not all(_is_told_to_some(*p) for p in pairs):
            continue
        for part in _PARTS:
            if all(
                getattr(a.views[viewer], part) != getattr(b.views[viewer], part) for a, b in pairs
            ):
                raise BrokenPromiseError(
                    f"another seat alone is told whether {group[0].name} or {group[1].name} comes "
                    f"next, but `{part}` shows it to {_name(viewer)}"
                )
