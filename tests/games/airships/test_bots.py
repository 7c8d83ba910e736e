"""The bots, the estimate and the coach. The full trials are `tools/games/airships_study.py`."""

from functools import partial

import pytest

from tests.games.airships.voyages import CANNON, ENTRY, EXTREMES, PLATING, SHOP, duel, label, voyage
from tools.games import airships_study
from wartable.bots import find_bot
from wartable.bots.playing import play_out, play_turn
from wartable.bots.roster import win_chances
from wartable.engine import Stream
from wartable.games.airships.coach import advise
from wartable.games.airships.tactics.bots import ExpertBot
from wartable.lab import simulate

slow = pytest.mark.slow
play = partial(simulate, "airships", seed=1, jobs=1)


def bot(name, seed=0):
    """The expert is hurried."""
    maker = partial(ExpertBot, work=1500) if name == "expert" else find_bot(ENTRY, name)
    return maker(Stream(seed))


@pytest.mark.parametrize("name", ["easy", "medium", "expert"])
def test_a_bot_flies_into_range_for_a_sure_last_hit(name):
    game = duel(CANNON, "fly c2/1; pass", hull=2, range=2)
    assert play_turn(game, bot(name))[-1] == "attack 2"
    assert game.winners == [1]


@pytest.mark.parametrize("name", ["easy", "medium"])
def test_a_bot_remembers_a_dfn_that_it_cannot_beat_and_shoots_only_to_wear_it(name):
    turns = [CANNON, SHOP, CANNON, PLATING, "attack 2; pass"]
    options = {"max_items": 2, "roll_when_full": True}
    for seed in range(5):
        assert play_turn(duel(*turns, **options), bot(name, seed))[-1] != "attack 2"
        assert play_turn(duel(*turns, **options, wear=True), bot(name, seed))[-1] == "attack 2"


@pytest.mark.parametrize("level", ["easy", "medium", "hunter"])
@pytest.mark.parametrize(("side", "other"), [("atk", "dfn"), ("dfn", "atk")])
def test_a_crew_policy_keeps_to_its_side(level, side, other):
    captain, hold = bot(f"{level}-{side}"), [CANNON, "pass", PLATING, "pass"]
    assert play_turn(duel(*hold, "item; d6 3"), captain) == [f"crew {side}"]
    assert play_turn(duel(*hold, "item; d6 6"), captain) == [f"lose {other}"]


@slow
@pytest.mark.parametrize("options", EXTREMES, ids=label)
def test_every_level_plays_a_whole_game_with_any_options(options):
    game = voyage(**options)
    bots = [ExpertBot(Stream(1), 100), bot("medium"), bot("easy"), bot("random")]
    play_out(game, bots, Stream(2))
    assert game.outcome.ending in ENTRY.endings
    halfway = win_chances(ENTRY, game.after(len(game.played) // 2).state)
    assert sum(halfway) == pytest.approx(1)


@slow
def test_a_seed_repeats_a_whole_game():
    games = [voyage(preset="decisive", hull=5) for _ in range(2)]
    for game in games:
        play_out(game, [bot(name) for name in ("expert", "medium", "easy", "expert")], Stream(7))
    assert games[0].moves == games[1].moves


@slow
@pytest.mark.parametrize(("one", "others"), [("easy", "random"), ("medium", "easy")])
def test_a_level_wins_clearly_more_than_a_quarter_against_three_of_the_one_below(one, others):
    assert play([one, others, others, others], 120, stalemate="hull")[f"bot:{one}"].low > 0.25


@slow
def test_expert_wins_clearly_more_than_a_quarter_against_three_medium_bots():
    study = play(["expert", "medium", "medium", "medium"], 32, stalemate="hull")
    assert study["bot:expert"].low > 0.25


@slow
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_decisive_games_are_won_by_the_last_ship_from_any_seat(level):
    study = play(level, 600, preset="decisive")
    assert study["ties"].high < 0.05
    assert study["ending:last_ship"].low > 0.8
    assert all(0.2 <= study[f"share{seat}"].value <= 0.3 for seat in range(1, 5))


@slow
def test_the_study_prints_a_table_with_intervals():
    lines = list(airships_study.markdown(airships_study.crew(partial(play, games=4, hull=3))))
    assert len(lines) == 2 + 9
    assert all(line.count("(") == 2 for line in lines[2:])


@slow
def test_the_estimate_favours_the_ship_that_is_ahead_and_gives_nothing_to_the_fallen():
    raid = [CANNON, *["pass; pass; attack 2"] * 3, "pass; attack 3"]
    game = duel(*raid, players=3, hull=4, wear=True)
    red, blue, green = win_chances(ENTRY, game.state)
    assert red > 2 * green > blue == 0


@slow
class TestCoach:
    def test_it_gives_the_odds_of_each_shot(self):
        """One roll gives DFN 2 or ATK 2 a third of the time each."""
        advice = advise(duel(CANNON, SHOP).view(1))
        assert advice["text"] == "Chance that your shot hits: Blue 67%. That you are hit: Blue 33%."
        assert 0 < advice["chance"] < 1
        assert (advice["marks"], advice.get("warning")) == ([], None)

    def test_it_marks_a_ship_that_can_hit_and_warns_of_a_shot_that_cannot(self):
        advice = advise(duel("pass", CANNON, "attack 2; attack 1").view(1))
        assert advice["text"].endswith("hits: Blue none. That you are hit: Blue certain.")
        assert advice["marks"] == [{"space": "c3/1", "kind": "threat"}]
        assert advice["warns_before"] == ["attack 2"]

    def test_it_lets_a_shot_pass_that_would_wear_the_target_down(self):
        assert "warning" not in advise(duel(wear=True).view(1))

    def test_it_answers_a_ship_that_is_out_and_a_finished_game(self):
        game = duel(CANNON, "pass; pass; attack 2; pass", players=3, hull=2)
        assert advise(game.view(2))["text"] == "Your ship is out."
        game.play("attack 3")
        assert advise(game.view(1)) == {"text": "Red wins: the last ship flying.", "chance": 1}
