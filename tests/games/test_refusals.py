"""A refusal's reason restates a rule, so these tests hold each reason to what the rules do.

For each reason there is a witness: something that the rules themselves must do if it is true.
A reason with no witness fails, and so does an illegal move with no reason.
"""

import re

import pytest

from wartable.engine import Game, Stream, Variant
from wartable.engine.state import legal_moves


def verbs(game):
    return {move.partition(" ")[0] for move in game.legal_moves()}


def only(*allowed):
    return lambda game, move: verbs(game) <= set(allowed)


def none_of_its_verb(game, move):
    return move.partition(" ")[0] not in verbs(game)


def played_since(verb, times=lambda game: 1, whole=True):
    """The move, or its verb, has been played that often in the latest run of that verb."""

    def witness(game, move):
        recent = "".join(f"{each};" for each in game.moves[-20:])
        run = re.search(rf"(?:{verb} [^;]+;)*$", recent)[0]
        return run.count(f"{move};" if whole else verb) == times(game)

    return witness


def legal_with(**options):
    """The same moves under these options make it legal."""
    return lambda game, move: move in Game(game.variant.changed(options), game.moves).legal_moves()


def ships(game):
    return game.position()["state"]["ships"]


def own(game):
    return ships(game)[game.to_move - 1]


def too_far_to_fly(game, move):
    emptied = game.state.copy()
    for ship in emptied.ships:
        ship.at = ship.at if ship is emptied.captain else -1
    return "pass" in verbs(game) and game.variant.numbers[move] not in legal_moves(emptied)


AIRSHIPS = {
    "must be rolled first": only("d6"),
    "must be assigned first": only("crew"),
    "must take an item first": only("lose"),
    "only after": lambda game, move: none_of_its_verb(game, move) and "pass" in verbs(game),
    "a full hold": legal_with(roll_when_full=True),
    "you hold no": lambda game, move: own(game)[move[-3:]] == 1,
    "flies only once": played_since("fly", whole=False),
    "is on .* already": lambda game, move: own(game)["at"] == move[4:],
    "flies 1 space": too_far_to_fly,
    "holds one ship": lambda game, move: not too_far_to_fly(game, move),
    "attack itself": lambda game, move: move == f"attack {game.to_move}",
    "is out of the game": lambda game, move: ships(game)[int(move[-1]) - 1]["at"] is None,
    "reaches at most": legal_with(range=6),
}
ICBM = {
    "only before the first wave": none_of_its_verb,
    "holds one city": played_since("city"),
    "only as a wave arrives": none_of_its_verb,
    "picked already": played_since("gap"),
    "has no markers": none_of_its_verb,
    "at most": played_since("aim", lambda game: game.variant.options["markers"], whole=False),
    "cities come first": only("city"),
    "aiming starts once|chance first picks": only("gap"),
    "fire has ended": only("d6"),
    "until you fire": lambda game, move: "fire" in verbs(game),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "witnesses", "variants"),
    [
        ("airships", AIRSHIPS, [{"size": 3, "levels": 1, "hull": 2, "max_items": 2, "range": 1}]),
        ("icbm", ICBM, [{"warheads": 4, "markers": 2, "rows": 4}, {"markers": 0, "rows": 4}]),
    ],
)
def test_each_reason_is_true_of_the_rules(name, witnesses, variants):
    seen, stream = set(), Stream(1)
    for options in variants * 4:
        game = Game(Variant.of(name, None, options))
        explain = game.variant.entry.hooks.refusals.explain
        while not game.over and len(game.played) < 70:
            legal = game.legal_moves()
            for move in set(game.variant.vocabulary) - set(legal):
                reason = explain(game.state, move)
                (pattern,) = (pattern for pattern in witnesses if re.search(pattern, reason))
                assert witnesses[pattern](game, move), (game.moves, move, reason)
                seen.add(pattern)
            game.play(legal[stream.below(len(legal))])
    assert seen == set(witnesses)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"boosters": 2}, {"allocation": "shared", "grace": 2, "reach.bit": 3, "shots": [1] * 7}],
)
def test_nanobots_gives_a_reason_against_exactly_the_moves_that_its_rules_forbid(options):
    """Its refusals judge a move afresh, so they must agree with the rules on every move."""
    game, stream = Game(Variant.of("nanobots", None, {"radius": 5} | options)), Stream(1)
    explain, vocabulary = game.variant.entry.hooks.refusals.explain, game.variant.vocabulary
    while not game.over and len(game.played) < 400:
        legal = game.legal_moves()
        asked = legal + list(vocabulary[stream.below(7) :: 7])
        assert {move for move in asked if explain(game.state, move) is None} == set(legal)
        verb = sorted(verbs(game))[stream.below(len(verbs(game)))]
        moves = [move for move in legal if move.partition(" ")[0] == verb]
        game.play(moves[stream.below(len(moves))])
