"""The `centre` rule is shown and told wherever it holds, and nowhere else."""

import pytest

from tests.helpers import played
from wartable.engine import Stream, Variant
from wartable.engine.display.rulebook import player_aid, rulebook
from wartable.games.nanobots import art, encoding, terminal

RULES = {"radius": 5, "centre": 2, "grace": 4}
TWO_IN = "d12 9; d12 4; steady; dock e6 1; dock e5 2; launch; select e5; move f5; done"
CENTRE = ("e6", "e7", "f5", "f6", "f7", "g5", "g6")


def game(moves, **options):
    return played("nanobots", moves, **RULES | options)


def test_the_layout_marks_the_spaces_that_score_only_under_the_rule():
    assert art.layout(game("").variant.options).marked == CENTRE
    assert art.layout(game("", centre=0).variant.options).marked == ()
    assert game("", centre=0).view().board["centre"] is None


def test_scoring_is_told_before_the_next_turn_begins():
    end, points, turn = game(f"{TWO_IN}; end").view().history[-3:]
    assert (end.kind, turn.kind) == ("end", "turn")
    assert points.text == "Red scores 2 points in the centre, and leads 2 to 0."
    assert (points.facts["spaces"], points.facts["points"]) == (["e6", "f5"], [2, 0])


def test_a_head_start_is_told_with_the_first_turn_only_under_the_rule():
    told = game("d12 4; d12 9", head_start=2).view().history[-1].text
    assert told == "Turn 1: Blue starts. Red gets a head start of 2 points."
    assert "head start" not in game("d12 4; d12 9", head_start=2, centre=0).view().history[-1].text


def test_the_board_says_what_the_waiting_side_will_need():
    assert game(TWO_IN).view().board["centre"] == {"limit": 2, "scoring": [2, 0], "needed": [0, 1]}


@pytest.mark.parametrize("seed", range(4))
def test_the_prompt_warns_just_when_ending_the_turn_would_lose_on_points(seed):
    match, stream, warned = (
        game(f"{TWO_IN}; end; steady; dock g6 1; launch", centre=1),
        Stream(seed),
        0,
    )
    while not match.over and len(match.moves) < 150:
        moves, view = match.legal_moves(), match.view(match.to_move)
        if "end" in moves:
            ended = match.copy()
            ended.play("end")
            loses = ended.over and ended.outcome.ending == "centre"
            assert ("on points" in view.prompt) == loses
            assert 0 <= encoding.features(view)["lead"][0] <= 1
            warned += loses
        match.play(moves[stream.below(len(moves))])
        match.roll(stream)
    assert warned


def test_the_picture_and_the_terminal_show_the_spaces_and_the_score():
    view = game(f"{TWO_IN}; end").view()
    assert view.svg().count('r="45"') == 7 and "Points: Red 2, Blue 0" in view.svg()
    drawn = terminal.draw(view)
    assert drawn.count("+[/]") == 5 and "points 2" in drawn and "2 points behind" in drawn


@pytest.mark.slow
def test_the_rule_page_and_the_aid_give_the_limit_and_call_the_rule_ours():
    for text in (rulebook, player_aid):
        said = text(Variant.of("nanobots", None, {"centre": 5, "head_start": 4})).markdown
        assert "5 points or more behind" in said and "our addition" in said
        assert "starts with 4 points" in said
        assert "gold ring" not in text(Variant.of("nanobots")).markdown
