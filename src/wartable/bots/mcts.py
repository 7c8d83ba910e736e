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

from librt.vecs import extend, vec
from mypy_extensions import i64, u8

from wartable.bots.playouts import play_randomly
from wartable.engine.state import CHANCE, RIVALS, Moves, State, score
from wartable.engine.stream import Stream

_EXPLORATION: Final = 0.9
_LONGEST_PLAYOUT: Final = 20_000
_STRIDE: Final = 1_000_003
_ROOT: Final = 0
_NONE: Final = 0  # the root is nobody's child or sibling, so its number can mean "no node"


@final
class Tree:
    """A search in progress. Nodes are numbers, and each of their fields is a flat array."""

    def __init__(self, stream: Stream, sides: i64 = RIVALS) -> None:
        self.stream = stream
        self.sides: i64 = sides
        self.luck: i64 = stream.word()
        self.work: i64 = 0  # moves played so far, in the tree and in playouts
        self.moves = Moves()
        self.path = Moves()
        self.movers = Moves()
        self.nodes: i64 = 1
        self.move: vec[i64] = vec[i64]([0])
        self.first_child: vec[i64] = vec[i64]([_NONE])
        self.next_sibling: vec[i64] = vec[i64]([_NONE])
        self.complete: vec[u8] = vec[u8]([0])  # 1 once each legal move has a child
        self.visits: vec[i64] = vec[i64]([1])  # the first is the one that made the node
        self.offers: vec[i64] = vec[i64]([0])
        # A child's upper bound is its mean + its doubt * its parent's spread.
        self.mean: vec[float] = vec[float]([0.0])
        self.doubt: vec[float] = vec[float]([0.0])
        self.spread: vec[float] = vec[float]([0.0])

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
                self.visits[child] == self.visits[best] and self.mean[child] > self.mean[best]
            ):
                best = child
            child = self.next_sibling[child]
        return self.move[best]

    def _simulate(self, state: State, secrets: bool) -> None:
        path, movers = self.path, self.movers
        path.count = movers.count = 0
        node: i64 = _ROOT
        path.add(node)
        movers.add(CHANCE)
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
            if self.visits[node] == 0:
                break
        self.work += path.count + play_randomly(state, self.moves, self.stream, _LONGEST_PLAYOUT)
        self._back_up(state)

    def _back_up(self, end: State) -> None:
        """Tell each node of the path how the game came out for the seat that chose it."""
        visits, mean, doubt = self.visits, self.mean, self.doubt
        for step in range(self.path.count):
            node = self.path.at(step)
            count = visits[node] + 1
            weight = 1.0 / float(count)
            visits[node] = count
            mean[node] += (score(end, self.movers.at(step), self.sides) - mean[node]) * weight
            doubt[node] = sqrt(weight)
            if count & (count - 1) == 0:  # a logarithm is costly, and grows slowly
                self.spread[node] = _spread(count)

    def _select(self, parent: i64, state: State) -> i64:
        """The child with the best upper bound; an untried one first."""
        if self.complete[parent] == 0:
            return self._try_another(parent, state)
        spread = self.spread[parent]
        best = child = self.first_child[parent]
        best_bound = -1.0
        while child != _NONE:
            bound = self.mean[child] + self.doubt[child] * spread
            if bound > best_bound:
                best, best_bound = child, bound
            child = self.next_sibling[child]
        return best

    def _try_another(self, parent: i64, state: State) -> i64:
        """Add the next child. A prime stride from a random start meets each legal move once."""
        count = self.moves.refill(state)
        tried = self.visits[parent] - 1
        if tried + 1 == count:
            self.complete[parent] = 1
        return self._add_child(
            parent, self.moves.at((self.luck + parent + tried * _STRIDE) % count)
        )

    def _select_among_legal(self, parent: i64, state: State) -> i64:
        """As `_select`, where the legal moves differ from one sample to the next."""
        best: i64 = _NONE
        best_bound = -1.0
        for index in range(self.moves.refill(state)):
            child = self._child(parent, self.moves.at(index))
            self.offers[child] += 1
            if self.visits[child] == 0:
                bound = 1e6 + self.stream.fraction()
            else:
                bound = self.mean[child] + self.doubt[child] * _spread(self.offers[child])
            if bound > best_bound:
                best, best_bound = child, bound
        return best

    def _child(self, parent: i64, move: i64) -> i64:
        child = self.first_child[parent]
        while child != _NONE and self.move[child] != move:
            child = self.next_sibling[child]
        return self._add_child(parent, move) if child == _NONE else child

    def _add_child(self, parent: i64, move: i64) -> i64:
        child = self.nodes
        if child == len(self.move):
            self._grow()
        self.nodes = child + 1
        self.move[child] = move
        self.next_sibling[child] = self.first_child[parent]
        self.first_child[parent] = child
        return child

    def _grow(self) -> None:
        wholes, fractions = vec[i64]([0] * self.nodes), vec[float]([0.0] * self.nodes)
        self.move = extend(self.move, wholes)
        self.first_child = extend(self.first_child, wholes)
        self.next_sibling = extend(self.next_sibling, wholes)
        self.complete = extend(self.complete, vec[u8]([0] * self.nodes))
        self.visits = extend(self.visits, wholes)
        self.offers = extend(self.offers, wholes)
        self.mean = extend(self.mean, fractions)
        self.doubt = extend(self.doubt, fractions)
        self.spread = extend(self.spread, fractions)


def _spread(visits: i64) -> float:
    return _EXPLORATION * sqrt(log(float(visits + 1)))
