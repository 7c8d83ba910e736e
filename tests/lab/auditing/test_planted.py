"""The audit finds each planted flaw and its fix, and nothing in the mended twins.

These runs are small, with weak bots. `./run audit_trial` measures the real audit on many seeds.
"""

import json
from dataclasses import replace
from functools import partial
from html import unescape

import pytest

from tools.trials.planted_games import HANDS, HARVEST, PLANTED, SOUND
from wartable import lab
from wartable.bots.roster import SearchBot
from wartable.engine import Variant
from wartable.lab.auditing import study

pytestmark = pytest.mark.slow
BOTS = [partial(SearchBot, work=120), partial(SearchBot, work=360)]


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(study, "QUICK", 0.35)


def audit(variant, bots=BOTS, **more):
    return lab.audit(variant, quick=True, bots=bots, jobs=1, **more)


@pytest.mark.parametrize(
    "name",
    ["wide margin", "head start", "strong move", "strong card in hand", "weak move", "wild die"],
)
def test_a_planted_flaw_leads_the_findings_and_is_mended_by_its_option(name):
    kind, variant, option = PLANTED[name]
    result = audit(variant)
    worst = json.loads(json.dumps(result.to_json()))["findings"][0]
    assert worst["kind"] == kind
    assert list(worst["fix"]) == [option]
    assert worst["fix"][option] < variant.options[option]
    assert result.flaws[0].game.over
    assert result.flaws[0].game.moves[0] in worst["record"]
    assert result.flaws[0].title in unescape(result.html())


def test_games_that_drag_are_shortened(monkeypatch):
    hasty = [partial(SearchBot, work=1), partial(SearchBot, work=2)]
    rounds = [each for each in HARVEST.options if each.name == "rounds"]
    game = replace(HARVEST, options=(*rounds, *pinned(HARVEST, but="rounds")))
    monkeypatch.setattr(study, "QUICK", 0.1)
    flaws = audit(Variant.of(game, None, {"rounds": 80}), hasty).flaws
    (drag,) = (each for each in flaws if each.kind == "length")
    assert 36 <= drag.fix["rounds"] <= 40


def pinned(entry, but="", **values):
    """The game's options, each with no room to move."""
    fixed = [(each, values.get(each.name, each.default)) for each in entry.options]
    return [replace(o, default=v, low=v, high=v) for o, v in fixed if o.name != but]


@pytest.mark.parametrize("name", ["harvest", "hands"])
def test_a_mended_twin_has_no_finding(name):
    result = audit(SOUND[name])
    assert result.to_json()["findings"] == []
    assert "found no flaw" in str(result)


def test_a_flaw_that_no_option_mends_says_so():
    game = replace(HARVEST, options=tuple(pinned(HARVEST, margin=30)))
    (draws,) = audit(Variant.of(game)).flaws
    assert (draws.kind, draws.fix) == ("draws", None)
    assert "No option helps" in draws.text


def test_a_fix_that_causes_another_flaw_is_not_offered():
    """With a wide margin, the one option left ends the draws by handing seat 1 the game."""
    free = [each for each in HARVEST.options if each.name == "head_start"]
    game = replace(HARVEST, options=(*free, *pinned(HARVEST, "head_start", margin=7)))
    (draws,) = audit(Variant.of(game)).flaws
    assert draws.fix is None
    assert draws.game.outcome.ending == "level"
    assert "causes another flaw: Seat 1 has an unfair advantage" in draws.text


def test_a_card_that_no_game_allows_is_unused():
    moves = [*HANDS.vocabulary(None), "play phoenix"]
    (unused,) = audit(Variant.of(replace(HANDS, vocabulary=lambda options: moves))).flaws
    assert (unused.kind, unused.title) == ("unused", "“play phoenix” is never used")


def test_luck_that_only_a_poor_player_suffers_is_no_finding():
    result = audit(SOUND["harvest"], ["random", BOTS[1]])
    assert not result.flaws
    assert any("Luck drowns skill" in line and "disagrees" in line for line in result.disagreements)


def test_an_audit_that_is_stopped_goes_on_to_the_same_answer(tmp_path):
    variant = Variant.of(replace(HARVEST, options=tuple(pinned(HARVEST, margin=30))))
    steps = iter(range(10**6))

    def stop(doing, done, total):
        if next(steps) == 12:
            raise KeyboardInterrupt

    with pytest.raises(lab.Interrupted) as stopped:
        audit(variant, checkpoint=tmp_path / "kept.json", progress=stop)
    assert stopped.value.kept
    assert "unfinished" in stopped.value.study.html()
    assert audit(variant, checkpoint=tmp_path / "kept.json").to_json() == audit(variant).to_json()
