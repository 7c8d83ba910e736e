"""The bots that know no game, and the roster of every game."""

import pytest

from tests.helpers import played
from wartable import WartableError
from wartable.bots import LEVELS, find_bot, levels, play_out, roster
from wartable.bots.roster import SearchBot
from wartable.engine import Game, Stream, Variant, catalogue, find_entry

CONNECT_FOUR = Variant.of("connect_four")


def choice(game, seed=0, work=6_000):
    bot = SearchBot(Stream(seed), work)
    return game.variant.vocabulary[bot.choose(game.view(game.to_move))]


@pytest.mark.rules
def test_search_takes_a_win():
    assert (
        choice(played("connect_four", "drop 1; drop 7; drop 1; drop 7; drop 1; drop 6")) == "drop 1"
    )


@pytest.mark.rules
def test_search_blocks_a_loss():
    assert choice(played("connect_four", "drop 1; drop 7; drop 1; drop 7; drop 1")) == "drop 1"


@pytest.mark.rules
def test_a_seed_gives_the_same_game_in_both_builds():
    game = Game(CONNECT_FOUR)
    play_out(game, [SearchBot(Stream(1, 0, seat), 500) for seat in (1, 2)], Stream(1))
    assert "".join(move[-1] for move in game.moves) == "5653277326535"


@pytest.mark.rules
def test_search_cannot_tell_a_rivals_secret():
    games = [
        played("airships", f"item; d6 {face}", players=2, hull=2, size=2) for face in (1, 2, 5)
    ]
    for seed in range(3):
        assert len({choice(game, seed, 600) for game in games}) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), [("random", "easy"), ("easy", "medium")])
def test_more_work_wins(weaker, stronger):
    wins = 0
    for number in range(40):
        names = [weaker, stronger] if number % 2 else [stronger, weaker]
        game = Game(CONNECT_FOUR)
        makers = [find_bot(CONNECT_FOUR.entry, name) for name in names]
        bots = [make(Stream(1, number, seat)) for seat, make in enumerate(makers, 1)]
        play_out(game, bots, Stream(1, number))
        wins += game.winners == [names.index(stronger) + 1]
    assert wins >= 30


@pytest.mark.parametrize("entry", catalogue(), ids=lambda entry: entry.name)
def test_every_game_has_the_four_levels(entry):
    assert tuple(roster(entry))[: len(levels(entry))] == levels(entry)
    assert set(LEVELS) <= set(levels(entry))


def test_an_unknown_bot_gets_a_suggestion():
    with pytest.raises(WartableError, match='did you mean "expert"'):
        find_bot(find_entry("connect_four"), "exprt")
