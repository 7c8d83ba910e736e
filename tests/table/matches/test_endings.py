"""Clocks, resignations and draws."""

import pytest

from tests.table.matches.fakes import notices, play, refused
from wartable.engine import Outcome, Variant
from wartable.table.matches.actions import endings, proposals, seating
from wartable.table.matches.outcomes import verdict_on
from wartable.table.matches.records import noted_verdict, write_record
from wartable.table.matches.settings import Seat, TimeControl

ARMED = "item; d6 1; pass; pass"
"""Of three ships, Red has a cannon, and so sinks with one shot a ship whose hull is 2."""


def record_of(match):
    return write_record(match.id, match.settings, match.status, match.history)


async def test_the_first_turn_has_a_clock_once_all_are_seated(table):
    clock = TimeControl(60, "forfeit")
    match = await table.match("connect_four", "human", "human", clock=clock, claimed=False)
    seating.claim(match, "invite 1", "")
    await table.wait(600)
    seating.attend(match, 1)
    assert not match.over
    seating.claim(match, "invite 2", "")
    await table.wait(61)
    assert match.outcome == Outcome((2,), "timeout", "Yellow wins: Red ran out of time.")


async def test_a_live_clock_waits_for_a_player_who_went_off_to_send_the_link(table):
    clock = TimeControl(15, "forfeit")
    match = await table.match("connect_four", "human", "human", clock=clock, claimed=False)
    seating.claim(match, "invite 1", "")
    await table.wait(120)
    seating.claim(match, "invite 2", "")
    await table.wait(120)
    assert not match.over
    seating.attend(match, 1)
    assert match.clock.left > 10


async def test_a_time_out_is_announced_and_the_record_names_the_bot_that_played(table):
    match = await table.match("connect_four", "human", "human", clock=TimeControl(60))
    await table.wait(61)
    assert (match.turn, match.seat(1).bot) == (2, None)
    assert notices(match) == ["Red ran out of time, so a bot finished the turn."]
    assert record_of(match).stand_ins == {1: "easy"}


async def test_the_record_names_a_stand_in_after_the_seat_is_taken_back(table):
    match = await table.match("connect_four", "human", "human")
    proposals.replace_player(match, 1, 1, "medium")
    await table.wait()
    seating.reclaim(match, 1)
    assert record_of(await table.restart(match)).stand_ins == {1: "medium"}


async def test_a_rematch_starts_its_clock_only_when_everyone_has_seen_it(table):
    first = await table.match("connect_four", "human", "human", clock=TimeControl(60, "forfeit"))
    endings.resign(first, 1)
    match = await table.matches.find(table.matches.rematch(first))
    seating.attend(match, 1)
    play(match, "drop 1")
    await table.wait(3600)
    match = await table.restart(match)
    assert (match.over, match.clock.left) == (False, None)
    seating.attend(match, 2)
    assert match.clock.left > 55


@pytest.mark.parametrize("ending", ["resigned", "timeout"])
async def test_the_game_ends_when_a_stand_in_leaves_only_one_of_the_others(table, ending):
    clock = TimeControl(60, "forfeit")
    match = await table.airships(3, options={"hull": 2}, moves=ARMED, clock=clock)
    table.jobs.turns = ["attack 2"]
    if ending == "resigned":
        endings.resign(match, 1)
    await table.wait(61 if ending == "timeout" else 0)
    assert (match.outcome.winners, match.outcome.ending) == ((3,), ending)
    assert "cannot win" in notices(match)[0]
    assert (await table.restart(match)).outcome == match.outcome
    assert noted_verdict(record_of(match)) == match.outcome


@pytest.mark.parametrize(("by_rules", "winners"), [([1], ()), ([1, 2], (2,)), ([2], None)])
def test_a_seat_that_resigned_never_wins_by_the_rules(by_rules, winners):
    variant = Variant.of("airships", None, {"players": 3})
    state = variant.start()
    for seat in by_rules:
        state.win(seat, "quiet")
    verdict = verdict_on(variant, state, [Seat(True, resigned=True), Seat(True), Seat(True)])
    assert (verdict and verdict.winners) == winners


async def test_a_draw_needs_everyone_who_can_still_win(table):
    match = await table.airships(4)
    endings.resign(match, 4)
    proposals.offer_draw(match, 1)
    play(match, "pass")
    proposals.vote(match, 2, match.status.proposal.id, agree=True)
    assert not match.over
    proposals.offer_draw(match, 3)
    assert (match.outcome.winners, match.outcome.ending) == ((), "agreed")


async def test_a_declined_draw_is_offered_again_only_after_a_move(table):
    match = await table.match("connect_four", "human", "human")
    proposals.offer_draw(match, 1)
    proposals.vote(match, 2, match.status.proposal.id, agree=False)
    with refused("not_now", "declined"):
        proposals.offer_draw(match, 1)
    play(match, "drop 1")
    proposals.offer_draw(match, 1)
    play(match, "drop 1")
    assert (match.status.proposal, match.over) == (None, False)
    assert notices(match) == [
        "Yellow declines the draw.",
        "Yellow plays on, and so declines the draw.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "is_drawn"), [("human easy", False), ("easy human", True)])
async def test_a_bot_takes_a_draw_only_when_it_is_not_ahead(table, players, is_drawn):
    blue_is_armed = "pass; item; d6 1; pass; item; d6 1; pass; attack 1; pass; attack 1"
    options = {"players": 2, "range": 4, "hull": 5}
    match = await table.match("airships", *players.split(), options=options, moves=blue_is_armed)
    table.jobs.turns = ["pass"]
    proposals.offer_draw(match, match.people[0])
    await table.wait()
    assert (match.status.proposal, match.over) == (None, is_drawn)


async def test_one_cannot_draw_alone(table):
    with refused("not_now", "nobody"):
        proposals.offer_draw(await table.match("icbm", "human"), 1)


async def test_any_fault_in_a_bots_turn_is_logged_shown_and_retried(table, caplog):
    table.jobs.turns = [
        KeyError("the secret cargo"),
        "drop 1; drop 1; drop 1; drop 1; drop 1; drop 1; drop 1",
    ]
    match = await table.match("connect_four", "easy", "human")
    for _ in table.jobs.turns[:]:
        await table.wait(1.5)
        assert "will try again" in match.trouble and "secret" not in match.trouble
    await table.wait(3)
    assert (len(match.history), match.trouble) == (1, None)
    assert "KeyError" in caplog.text
