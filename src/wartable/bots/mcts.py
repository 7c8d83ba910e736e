# wartable: compiled
"""Monte Carlo tree search that knows no game.

This is UCT (Kocsis and Szepesvári, 2006) with one random playout a simulation. Each seat
maximises its own score. Chance is sampled, never chosen, and has a branch for each outcome.

With secrets, each simulation starts from a fresh sample of the searcher's view, and a move is
weighed only against the simulations in which it was legal (single-observer information-set MCTS;
Cowling, Powley and Whitehouse, 2012). That search never bluffs, and overrates what rivals know.
"""

from collections.abc import Callable
from math import log, sqrt
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from wartable.bots.playouts import play_randomly
from wartable.engine.state import CHANCE, Moves, State, score
from wartable.engine.stream import Stream

_EXPLORATION: Final = 0.9
_LONGEST_PLAYOUT: Final = 20_000
_ROOT: Final = 0
_NONE: Final = 0  # the root is nobody's child or sibling, so its number can mean "no node"


@final
class Tree:
    """A search in progress. Nodes are numbers, and each of their fields is a flat array."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.work: i64 = 0  # moves played so far, in the tree and in playouts
        self.moves = Moves()
        self.path = Moves()
        self.movers = Moves()
        self.move: vec[i64] = vec[i64]([0])
        self.first_child: vec[i64] = vec[i64]([_NONE])
        self.next_sibling: vec[i64] = vec[i64]([_NONE])
        self.visits: vec[float] = vec[float]([0.0])
        self.offers: vec[float] = vec[float]([0.0])
        self.total: vec[float] = vec[float]([0.0])

    def search(self, state: State, simulations: i64, work: i64) -> None:
        """Search a position with no secrets until either budget is spent."""
        while simulations > 0 and self.work < work:
            self._simulate(state.copy(), False)
            simulations -= 1

    def search_samples(self, sample: Callable[[Stream], State], work: i64) -> None:
        """Search what a seat can know until `work` moves have been played."""
        while self.work < work:
            self._simulate(sample(self.stream), True)

    def best_move(self) -> i64:
        """The root's most visited move."""
        best = child = self.first_child[_ROOT]
        while child != _NONE:
            if self.visits[child] > self.visits[best] or (
                self.visits[child] == self.visits[best] and self.total[child] > self.total[best]
            ):
                best = child
            child = self.next_sibling[child]
        return self.move[best]

    def _simulate(self, state: State, secrets: bool) -> None:
        path, movers = self.path, self.movers
        path.count = movers.count = 0
        node: i64 = _ROOT
        while state.to_move >= CHANCE:
            if state.to_move == CHANCE:
                face = self.moves.at(self.stream.below(self.moves.refill(state)))
                node = self._child(node, face)
            elif secrets:
                node = self._select_among_legal(node, state)
            else:
                node = self._select(node, state)
            path.add(node)
            movers.add(state.to_move)
            state.play(self.move[node])
            if self.visits[node] == 0.0:
                break
        self.work += path.count + play_randomly(state, self.moves, self.stream, _LONGEST_PLAYOUT)
        visits, total = self.visits, self.total
        visits[_ROOT] += 1.0
        for step in range(path.count):
            node = path.at(step)
            visits[node] += 1.0
            total[node] += score(state, movers.at(step))

    def _select(self, parent: i64, state: State) -> i64:
        """The child with the best upper bound; an untried one first."""
        if self.first_child[parent] == _NONE:
            self._expand(parent, state)
        visits, total, next_sibling = self.visits, self.total, self.next_sibling
        spread = _EXPLORATION * sqrt(log(visits[parent] + 1.0))
        best = child = self.first_child[parent]
        best_bound = -1.0
        while child != _NONE:
            tries = visits[child]
            if tries == 0.0:
                return child
            bound = (total[child] + spread * sqrt(tries)) / tries
            if bound > best_bound:
                best, best_bound = child, bound
            child = next_sibling[child]
        return best

    def _expand(self, parent: i64, state: State) -> None:
        """Add a child for each legal move, in random order so that ties favour none."""
        moves = self.moves
        left = moves.refill(state)
        while left > 0:
            pick = self.stream.below(left)
            left -= 1
            self._add_child(parent, moves.at(pick))
            moves.slots[pick] = moves.at(left)

    def _select_among_legal(self, parent: i64, state: State) -> i64:
        """As `_select`, where the legal moves differ from one sample to the next."""
        best: i64 = _NONE
        best_bound = -1.0
        for index in range(self.moves.refill(state)):
            child = self._child(parent, self.moves.at(index))
            self.offers[child] += 1.0
            tries = self.visits[child]
            if tries == 0.0:
                bound = 1e6 + self.stream.fraction()
            else:
                bonus = _EXPLORATION * sqrt(log(self.offers[child]) / tries)
                bound = self.total[child] / tries + bonus
            if bound > best_bound:
                best, best_bound = child, bound
        return best

    def _child(self, parent: i64, move: i64) -> i64:
        child = self.first_child[parent]
        while child != _NONE and self.move[child] != move:
            child = self.next_sibling[child]
        return self._add_child(parent, move) if child == _NONE else child

    def _add_child(self, parent: i64, move: i64) -> i64:
        child: i64 = len(self.move)
        self.move = append(self.move, move)
        self.first_child = append(self.first_child, _NONE)
        self.next_sibling = append(self.next_sibling, self.first_child[parent])
        self.visits = append(self.visits, 0.0)
        self.offers = append(self.offers, 0.0)
        self.total = append(self.total, 0.0)
        self.first_child[parent] = child
        return child
