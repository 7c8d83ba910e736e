"""Which matches are held in memory, what survives a restart, and who hears of changes."""

import weakref
from dataclasses import replace

import pytest

from tests.table.matches.fakes import play, refused
from wartable.engine import find_entry
from wartable.engine.catalogue import Preset
from wartable.table.matches.actions import proposals
from wartable.table.matches.settings import TimeControl
from wartable.table.matches.states import state


async def test_an_idle_match_leaves_memory_and_comes_back_while_one_in_use_stays(table):
    timed = await table.match("connect_four", "human", "human", clock=TimeControl(6000))
    watched, idle = [await table.match("connect_four", "human", "human") for _ in range(2)]
    play(idle, "drop 1")
    watched.presence.join(0)
    name, forgotten = idle.id, weakref.ref(idle)
    del idle
    await table.wait(1000)
    table.matches.forget_idle()
    assert forgotten() is None
    assert (await table.matches.find(name)).version(1) == 1
    assert [await table.matches.find(match.id) for match in (timed, watched)] == [timed, watched]


async def test_after_a_restart_a_clock_runs_out_though_nobody_is_looking(table):
    match = await table.match("connect_four", "human", "human", clock=TimeControl(60, "forfeit"))
    play(match, "drop 1")
    table.matches.close()
    await table.matches.resume()
    await table.wait(61)
    assert table.store.load(match.id).status.verdict.winners == (1,)


async def test_an_open_proposal_survives_a_restart_and_its_number_is_not_used_again(table):
    match = await table.match("connect_four", "human", "human")
    play(match, "drop 1")
    proposals.undo(match, 1, 1)
    asked = state(match, 2)["proposal"]
    match = await table.restart(match)
    assert state(match, 2)["proposal"] == asked
    proposals.vote(match, 2, asked["id"], agree=True)
    assert len(match.history) == 0
    match = await table.restart(match)
    proposals.offer_draw(match, 1)
    assert match.status.proposal.id > asked["id"]


async def test_observers_hear_of_each_change_and_their_faults_undo_nothing(table, caplog):
    turns = []
    table.matches.observers += [lambda match: turns.append(match.turn), lambda match: 1 / 0]
    match = await table.match("connect_four", "human", "human")
    play(match, "drop 1")
    assert (turns[0], turns[-1], match.version(1)) == (1, 2, 1)
    assert "ZeroDivisionError" in caplog.text


async def test_a_change_that_cannot_be_stored_leaves_no_trace(table):
    match = await table.match("connect_four", "human", "human")
    before = state(match, 1)
    table.store.is_full = True
    with refused("storage"):
        play(match, "drop 1")
    with refused("storage"):
        proposals.offer_draw(match, 1)
    assert state(match, 1) == before


async def test_a_move_that_has_become_illegal_is_named(table):
    match = await table.match("connect_four", "human", "human")
    play(match, *["drop 1"] * 6, "drop 2")
    batches = table.store.load(match.id).batches
    batches[-1] = replace(batches[-1], moves=("drop 1",))
    with refused("unavailable", r'rules have changed.*move 7 \("drop 1"\)'):
        await table.restart(match)


async def test_moves_that_now_lead_elsewhere_are_noticed(table):
    match = await table.match("airships", "human", "human", options={"players": 2})
    play(match, "pass")
    table.store.load(match.id).settings.options["hull"] += 1  # as if the rules gave one more
    with refused("unavailable", "different position"):
        await table.restart(match)


@pytest.mark.parametrize("presets", [{}, {"easy": Preset("", {"mirv": True, "cities": 5})}])
async def test_a_match_keeps_its_rules_when_its_preset_changes_or_goes(table, monkeypatch, presets):
    match = await table.match("icbm", "human")
    saved = table.store.load(match.id)
    del saved.settings.options["mirv"]  # as if the option were newer than the match
    table.store.saved[match.id] = replace(saved, settings=replace(saved.settings, preset="easy"))
    monkeypatch.delitem(find_entry("icbm").presets, "easy")
    for name, preset in presets.items():
        monkeypatch.setitem(find_entry("icbm").presets, name, preset)
    assert (await table.restart(match)).variant.options == match.variant.options


async def test_a_dropped_match_stops_its_clock(table):
    match = await table.match("connect_four", "human", "human", clock=TimeControl(60, "forfeit"))
    table.matches.drop(match.id)
    await table.wait(61)
    assert match.dropped and not match.over
