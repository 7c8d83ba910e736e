"""Claiming a seat, a new link for a lost one, and when a bot may be given one."""

import pytest

from tests.table.matches.fakes import notices, play, refused
from wartable.table.matches.actions import endings, links, proposals, seating
from wartable.table.matches.settings import TimeControl
from wartable.table.matches.tokens import digest

KEY, DAY = "k" * 32, 86_400


async def pair(table, **settings):
    return await table.match("connect_four", "human", "human", **settings)


async def test_a_claim_is_repeated_with_its_key_alone_and_also_after_a_restart(table):
    match = await pair(table, claimed=False)
    seat, token = seating.claim(match, "invite 2", "Ada", KEY)
    match = await table.restart(match)
    assert seating.claim(match, "invite 2", "Eve", KEY) == (seat, token)
    assert (match.seat_of(digest(token)), match.seat(2).name) == (2, "Ada")
    for key in ("x" * 32, None):
        with refused("bad_invite"):
            seating.claim(match, "invite 2", "", key)
    assert KEY not in repr(table.store.saved) and token not in repr(table.store.saved)


@pytest.mark.parametrize(
    "change",
    [
        lambda match: seating.claim(match, seating.invite_again(match, 2), ""),
        lambda match: seating.invite_again(match, 2),
        lambda match: links.give(match, 2),
        lambda match: seating.cut_off(match, 2, digest("another")),
    ],
)
async def test_a_claim_is_not_repeated_once_the_seat_has_gone_elsewhere(table, change):
    match = await pair(table, claimed=False)
    seating.claim(match, "invite 2", "", KEY)
    change(match)
    with refused("bad_invite"):
        seating.claim(match, "invite 2", "", KEY)


@pytest.mark.parametrize("name", ["Ada", ""])
async def test_a_seat_that_moves_keeps_its_name(table, name):
    match = await pair(table)
    match.amend_seat(1, name=name)
    seating.claim(match, seating.invite_again(match, 1), "The laptop's owner")
    assert match.seat(1).name == name


async def test_a_seat_that_has_done_nothing_gets_a_new_link_at_once(table):
    match = await table.airships(2)
    play(match, "item")
    invite = links.give(match, 2)
    with refused("bad_token"):
        match.seat_of(digest(table.tokens[2]))
    assert seating.claim(match, invite, "")[0] == 2
    assert "Blue has a new link" in notices(match)[-1]


@pytest.mark.parametrize(
    ("settings", "wait"),
    [({}, 120), ({"clock": TimeControl(3 * DAY)}, 3 * DAY), ({"pace": "slow"}, 7 * DAY)],
)
async def test_a_seat_that_has_moved_gets_one_only_after_an_announced_wait(table, settings, wait):
    match = await pair(table, **settings)
    play(match, "drop 1")
    invite = links.give(match, 1)
    assert "can refuse" in notices(match)[-1]
    await table.wait(wait - 5)
    with refused("not_now"):
        seating.claim(match, invite, "")
    assert match.seat_of(digest(table.tokens[1])) == 1
    await table.wait(6)
    assert seating.claim(match, invite, "")[0] == 1
    with refused("bad_token"):
        match.seat_of(digest(table.tokens[1]))


async def test_a_seat_that_has_seen_a_secret_is_guarded_though_it_has_not_moved(table):
    match = await table.airships(2, moves="item; d6 1")
    links.give(match, 1)
    assert match.seat_of(digest(table.tokens[1])) == 1


async def test_the_time_that_a_table_is_down_is_not_taken_from_the_wait(table):
    match = await pair(table)
    play(match, "drop 1")
    links.give(match, 1)
    table.matches.close()
    await table.wait(DAY)
    match = await table.restart(match)
    await table.wait()
    assert links.seconds_to_refuse(match, 1) > 110


async def test_the_holder_can_agree_to_a_new_link_at_once(table):
    match = await pair(table)
    play(match, "drop 1")
    invite = links.give(match, 1)
    links.answer(match, 1, agree=True)
    assert seating.claim(match, invite, "")[0] == 1


@pytest.mark.parametrize(
    "refuse", [lambda match: links.answer(match, 1, False), lambda match: play(match, "drop 1")]
)
async def test_the_holder_refuses_a_new_link_by_saying_so_or_by_playing(table, refuse):
    match = await pair(table)
    play(match, "drop 1", "drop 2")
    invite = links.give(match, 1)
    refuse(match)
    await table.wait(DAY)
    with refused("bad_invite"):
        seating.claim(match, invite, "")
    assert match.seat_of(digest(table.tokens[1])) == 1


async def test_only_the_organiser_may_give_links_also_by_their_seat_and_in_a_rematch(table):
    match = await pair(table, claimed=False)
    _, own = seating.claim(match, "invite 1", "", organiser=True)
    _, rival = seating.claim(match, "invite 2", "")
    endings.resign(match, 1)
    for each in (match, await table.matches.find(table.matches.rematch(match))):
        allowed = [links.is_organiser(each, digest(token)) for token in ("organiser", own, rival)]
        assert allowed == [True, True, False]


async def test_a_bot_fills_an_unclaimed_seat_until_its_invite_is_used(table):
    match = await pair(table, claimed=False)
    seating.claim(match, "invite 2", "")
    proposals.replace_player(match, 2, 1, "easy")
    await table.wait()
    assert match.turn == 2
    seating.claim(match, "invite 1", "")
    seating.reclaim(match, 1)
    assert match.people == [1, 2]


@pytest.mark.parametrize(("pace", "patience"), [("live", 60), ("slow", 7 * DAY)])
async def test_with_no_clock_the_pace_says_how_soon_a_seat_can_be_lost(table, pace, patience):
    match = await pair(table, pace=pace)
    await table.wait(patience - 5)
    with refused("not_now"):
        proposals.replace_player(match, 2, 1, "easy")
    await table.wait(6)
    seating.attend(match, 2)
    proposals.replace_player(match, 2, 1, "easy")
    assert match.seat(1).bot == "easy"


async def test_nobody_loses_a_seat_while_they_have_time_on_the_clock(table):
    match = await pair(table, clock=TimeControl(3 * DAY))
    await table.wait(3 * DAY - 5)
    assert [seating.is_absent(match, seat) for seat in (1, 2)] == [False, False]
    await table.wait(6)
    assert (match.turn, seating.is_absent(match, 1)) == (2, True)
    play(match, "drop 1")
    with refused("not_now", "clock"):
        proposals.replace_player(match, 2, 1, "easy")


async def test_a_player_who_comes_back_after_a_time_out_is_safe_again(table):
    match = await pair(table, clock=TimeControl(DAY))
    await table.wait(DAY + 1)
    seating.attend(match, 1)
    await table.wait(600)
    assert not seating.is_absent(match, 1)


async def test_a_new_link_wins_no_time_for_a_seat_that_has_moved(table):
    match = await pair(table, clock=TimeControl(60))
    play(match, "drop 1", "drop 2")
    await table.wait(50)
    invite = links.give(match, 1)
    links.answer(match, 1, agree=True)
    seating.claim(match, invite, "")
    assert match.clock.left <= 10
