"""The game agrees with a separately written, plain version of its rules, move after move."""

import random
from collections import Counter

import pytest

import wartable
from tests.games.nanobots.plain_rules import PlainRules
from tests.games.nanobots.test_house_rules import random_table
from wartable.engine import Game, find_entry
from wartable.engine.variant import telling_variants

pytestmark = [pytest.mark.rules, pytest.mark.slow]

# Uniform play hardly ever fights, so a verb is drawn first, and the rare ones most.
APPETITE = {"end": 0.15, "launch": 0.2, "done": 0.3, "release": 0.3, "join": 0.5, "dock": 2}
APPETITE |= {"emp": 8, "detonate": 8, "megashield": 3, "shoot": 3, "select": 3}


def compare(game, luck, moves):
    plain, verbs = PlainRules(game.variant.options), Counter()
    for _ in range(moves):
        legal = game.legal_moves()
        found = (game.to_move, game.winners, sorted(legal), game.state.snapshot())
        expected = (plain.to_move, plain.winners, sorted(plain.choices()), plain.snapshot())
        assert found == expected, str(game.record())
        if game.over:
            break
        offered = sorted({move.split()[0] for move in legal})
        [verb] = luck.choices(offered, [APPETITE.get(verb, 1) for verb in offered])
        move = luck.choice([move for move in legal if move.split()[0] == verb])
        game.play(move)
        plain.play(move)
        verbs[verb + " boost" * move.endswith("boost")] += 1
    return verbs


@pytest.mark.parametrize("variant", telling_variants(find_entry("nanobots")), ids=lambda v: v.label)
def test_at_each_end_of_each_option(variant):
    compare(Game(variant), random.Random(variant.label), 200)


def test_in_crowded_fights_with_every_optional_rule():
    verbs = Counter()
    for seed in range(24):
        luck = random.Random(seed)
        game = wartable.new_game(
            "nanobots",
            radius=5,
            layout=luck.choice(["opposite", "flank"]),
            ships=luck.choice([2, 6, 24, 48]),
            allocation=luck.choice(["each", "shared"]),
            shields=luck.choice([1, 6]),
            megashields=luck.choice([1, 3]),
            boosters=3,
            core="attrition",
            emp_pierces=luck.random() < 0.5,
            grace=4,
            centre=luck.choice([0, 5]),
            head_start=seed % 2,
            **(random_table(luck) if seed % 3 == 0 else {}),
        )
        verbs += compare(game, luck, 400)
    assert verbs.keys() >= {"emp", "detonate", "megashield", "shield", "eject boost", "shift"}
