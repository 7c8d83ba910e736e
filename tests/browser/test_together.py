"""Several browsers at one table, and what happens when one of them, or the table, goes away."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import Table

pytestmark = pytest.mark.slow

MARKUP = "<img src=x>&amp;<b>"


def link_on(screen):
    return screen.find(".shared-link input").input_value()


def join(screen, link, name=None):
    screen.go(link)
    if name:
        screen.page.get_by_label("Your name").fill(name)
    screen.click("Take the seat")
    screen.find(".stage").wait_for()
    return screen


def test_two_browsers_meet_by_link_play_to_the_end_and_play_again(screens):
    ada, guest = screens(), screens(phone=True)
    ada.go("#/").click("Connect Four")
    ada.page.get_by_label("With friends").check()
    ada.page.get_by_label("Name for Red").fill("Ada")
    ada.click("Start and invite")
    link = link_on(ada)
    expect(ada.find("img.qr")).to_have_js_property("complete", True)
    assert ada.find("img.qr").evaluate("code => code.naturalWidth") > 0
    ada.audit()
    guest.go(link).sees("At the table: Ada.")
    guest.audit()
    join(guest, link, MARKUP)

    for _ in range(3):
        expect(ada.page).to_have_title(re.compile("Your move"))
        expect(guest.page).not_to_have_title(re.compile("Your move"))
        ada.press("drop 1")
        ada.headline(f"Waiting for {MARKUP}")
        guest.press("drop 2")
    ada.press("drop 1")
    ada.headline("You win")
    guest.headline("Ada wins")
    assert f"{MARKUP} plays drop 2." in ada.heard()

    ada.click("Rematch")
    guest.click("Join the rematch")
    guest.press("drop 4")
    ada.logs(f"{MARKUP} plays drop 4.")
    ada.go("#/").sees("Your move in 1 game")
    expect(ada.find(".match-rows li")).to_have_text(
        [re.compile(f"against {MARKUP}.*{standing}") for standing in ("Your move", "Won")]
    )
    expect(ada.find(".match-position img")).to_have_count(2)
    expect(ada.find("main img, main b")).to_have_count(2)  # Those pictures, and nothing else.
    ada.audit()


def test_four_browsers_play_airships_while_one_drops_and_returns(screens, table):
    options = {"quiet_turns": 8}
    seats = table.match("airships", ["human"] * 4, options=options, rolls=["d6 1", "d6 2"] * 2)
    crew = [screens().sit(seat) for seat in seats]
    for screen in crew:
        screen.press("item")
    crew[0].headline("Your move")
    told = [{event["text"] for event in seat.state()["view"]["history"]} for seat in seats]
    for own, other in (0, 1), (1, 0):
        secrets = told[own] - told[other]
        crew[own].logs(min(secrets))
        assert not secrets & set(crew[other].heard())

    address = crew[2].page.url
    crew[2].go("about:blank")
    crew[0].press("pass")
    crew[1].press("pass")
    crew[3].headline("Waiting for Green, who is away")
    crew[2].go(address).press("pass")
    crew[3].press("pass")
    for screen in crew:
        screen.headline("A draw")


def test_a_spectator_watches_and_a_move_is_taken_back_by_consent(screens, table):
    red, yellow = table.match("connect_four", ["human"] * 2)
    asker, asked = screens().sit(red), screens().sit(yellow)
    asker.click("More", "Invite spectators")
    watcher = screens().go(link_on(asker))
    asker.click("Close")
    asker.sees("1 watching")
    asker.press("drop 3")
    watcher.logs("Red plays drop 3.")
    expect(watcher.find("[data-move]")).to_have_count(0)

    asker.click("Ask to undo")
    asked.sees("Red asks to take back a move.")
    asked.audit()
    asked.click("Refuse")
    asker.sees("Yellow does not agree to the undo.", ".toast")
    asker.click("Ask to undo")
    asked.click("Agree")
    asker.headline("Your move")
    expect(watcher.find(".log")).not_to_contain_text("drop 3")

    asked.click("Resign")
    asked.find("dialog").get_by_role("button", name="Resign").click()
    watcher.headline("Red wins")
    watcher.sees("resigned", ".prompt")


def test_a_seat_moves_to_another_device_and_a_bot_stands_in_for_an_absent_player(screens, table):
    red, yellow = table.match("connect_four", ["human"] * 2)
    desk = screens().sit(red)
    desk.click("More", "Move my seat to another device")
    phone = join(screens(phone=True), link_on(desk))
    desk.sees("you are a spectator")
    desk.forgive("401")

    phone.press("drop 1")
    phone.click("Hand to a bot")
    phone.logs("Yellow plays")
    back = screens().sit(yellow)
    back.click("Take it back")
    expect(phone.find(".players")).not_to_contain_text("standing in")
    phone.press("drop 2")
    back.headline("Your move")


def test_a_clock_counts_down_and_a_player_who_runs_out_loses(screen, table):
    clock = {"seconds": 5, "timeout": "forfeit"}
    made = table.create("connect_four", ["human"] * 2, clock=clock)
    screen.sit(table.claim(made["id"], made["invites"][0])).sees("0:05", ".clock")
    screen.sees("the clock starts when all have joined")
    screen.press("drop 1")
    screen.logs("drop 1")
    table.claim(made["id"], made["invites"][1])
    screen.headline("You win")
    screen.sees("time", ".prompt")


def test_open_pages_carry_on_after_the_table_is_killed_also_in_a_bots_turn(screens, tmp_path):
    with Table(tmp_path) as table:
        first, second = (
            screens(table).sit(seat) for seat in table.match("connect_four", ["human"] * 2)
        )
        (against_bot,) = table.match("connect_four", ["human", "expert"])
        third = screens(table).sit(against_bot)
        everyone = first, second, third
        for screen in everyone:
            screen.page.evaluate("window.neverReloaded = true")
        first.press("drop 1")
        second.headline("Your move")

        assert against_bot.play("drop 4")["to_move"] == 2
        table.kill()
        second.headline("Reconnecting")
        second.press("drop 2")
        table.start()

        first.logs("Yellow plays drop 2.")
        first.press("drop 3")
        second.logs("Red plays drop 3.")
        expect(second.find(".log li")).to_have_count(3)
        third.logs("Yellow plays")
        third.headline("Your move")
        for screen in everyone:
            assert screen.page.evaluate("neverReloaded")
            screen.go("about:blank").forgive("net::ERR_")
        second.forgive("409")  # Its move may have been sent twice, and counted once.
