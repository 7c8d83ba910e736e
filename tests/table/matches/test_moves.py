"""What a move costs, and taking back a typed die."""

from collections import Counter

import pytest

from tests.table.matches.fakes import play, refused
from wartable.engine import history
from wartable.table.matches.actions import proposals
from wartable.table.matches.states import state


@pytest.mark.parametrize(
    ("game", "seats", "moves", "move"),
    [("icbm", 1, "city a; city b; city c; city d", "fire"), ("airships", 4, "", "item")],
)
async def test_a_move_is_played_and_narrated_once_for_all_its_viewers(
    table, monkeypatch, game, seats, moves, move
):
    match = await table.match(game, *["human"] * seats, moves=moves)
    viewers, start = range(seats + 1), len(match.history)
    told = [state(match, viewer)["view"]["frames"] for viewer in viewers]
    counts, story = Counter(), match.variant.entry.hooks.story

    def counting(name, work):
        return lambda *given: counts.update([name]) or work(*given)

    monkeypatch.setattr(story, "narrate", counting("narrated", story.narrate))
    monkeypatch.setattr(history, "Step", counting("played", history.Step))
    monkeypatch.setattr(match.history, "position", None)  # Nothing may be replayed.
    play(match, move)
    for viewer in viewers:
        state(match, viewer)
        await match.frames.seen_by(viewer, told[viewer] + 1, 100)
    made = len(match.history) - start
    assert made > 1
    assert counts == {"played": made, "narrated": made}


def undo(match, seat):
    proposals.undo(match, seat, match.version(seat))


async def test_alone_a_typed_die_is_taken_back_at_once(table):
    match = await table.match("icbm", "human", moves="city a; city b; city c; city d", dice="real")
    play(match, "fire")
    before = state(match, 1)["view"]["board"]
    play(match, "d6 6")
    undo(await table.restart(match), 1)
    assert state(await table.restart(match), 1)["view"]["board"] == before


async def test_a_typed_die_needs_consent_even_within_ones_own_turn(table):
    match = await table.match("nanobots", "human", "human", dice="real", moves="d12 9; d12 3")
    play(match, "roll", "d12 6")
    undo(match, 1)
    assert state(match, 2)["proposal"]["die"]
    proposals.vote(match, 2, match.status.proposal.id, agree=True)
    assert "d12 3" in state(match, 1)["legal"]


@pytest.mark.parametrize("typed", [["d6 6"], ["d6 3"], ["d6 3", "crew atk"]])
async def test_a_secret_typed_die_is_taken_back_by_its_roller_alone(table, typed):
    match = await table.airships(2, dice="real")
    play(match, "item", *typed)
    assert state(match, 2)["undo"] is None
    for _ in typed:
        undo(match, 1)
        assert not state(match, 2)["proposal"]["die"]
        proposals.vote(match, 2, match.status.proposal.id, agree=True)
    assert "d6 1" in state(match, 1)["legal"]


async def test_with_real_dice_one_that_the_table_rolled_for_a_bot_stays_final(table):
    match = await table.match("airships", "human", "easy", options={"players": 2}, dice="real")
    table.jobs.turns = ["item; d6 1"]
    play(match, "pass")
    await table.wait()
    assert "secret roll" in state(match, 1)["no_undo"]
    with refused("not_now", "secret roll"):
        undo(match, 1)
