"""Seats that are lost, moved or left empty, and the ways in which a match ends early."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_together import join, link_on
from tests.serving import body_of

pytestmark = pytest.mark.slow

THREE = {"players": 3}


def confirm(screen, name):
    screen.find("dialog").get_by_role("button", name=name, exact=True).click()


def set_up(screen, table, game, seats, **settings):
    """Open a new match as whoever set it up, in its first seat."""
    made = table.create(game, ["human"] * seats, **settings)
    screen.go("#/").page.evaluate(
        """async ({ id, invites, organiser }) => {
          const saved = await import("./static/shell/saved-matches.js");
          saved.saveMatch(id, { invites, organiser });
          saved.holdSeats(id, [await saved.claim(id, invites[0], "Ada")]);
        }""",
        made,
    )
    return screen.go(f"#/match/{made['id']}")


def test_a_claim_whose_answer_is_lost_is_repeated(screen, table):
    made = table.create("connect_four", ["human"] * 2)

    def swallow(route):
        assert route.fetch().ok
        route.abort()

    screen.page.route("**/seats", swallow, times=1)
    join(screen, f"#/match/{made['id']}?invite={made['invites'][0]}").headline("Your move")
    screen.forgive("net::ERR_")


def test_a_player_who_is_locked_out_gets_a_new_link_and_a_holder_can_refuse_one(screens, table):
    ada = set_up(screens(), table, "connect_four", 2)
    link = link_on(ada)
    chat_app, phone = join(screens(phone=True), link, "Bo"), screens(phone=True)
    phone.go(link).click("Take the seat")
    phone.sees("ask whoever set up the match for a new link")
    ada.click("More", "Give a player a new link", "New link for Bo")
    join(phone, link_on(ada))
    chat_app.sees("you are a spectator")
    ada.click("Close")
    ada.press("drop 1")
    phone.press("drop 2")
    ada.logs("Bo plays drop 2.")

    ada.click("More", "Give a player a new link", "New link for Bo")
    ada.sees("It starts to work in", "dialog")
    ada.audit()
    phone.sees("A new link has been asked for your seat.")
    phone.audit()
    phone.click("Keep my seat")
    ada.logs("Bo keeps the seat.")
    phone.forgive("403")
    chat_app.forgive("401")


def test_a_seat_that_nobody_claims_is_given_to_a_bot(screens, table):
    screen = set_up(screens(phone=True), table, "connect_four", 2)
    link_on(screen)
    screen.audit()
    screen.click("Give it to a bot")
    screen.press("drop 1")
    screen.logs("Yellow plays")


def test_the_curtain_falls_while_a_player_elsewhere_moves(screens, table):
    red, blue, green = table.match("airships", ["human"] * 3, options=THREE)
    screen = screens(phone=True).sit(red, green)
    screen.click("I am Red")
    screen.press("pass")
    screen.sees("Waiting for Blue", ".curtain")
    screen.audit()
    screen.click("Look as Green")
    screen.sees("Your hold")
    screen.click("Draw the curtain again")
    blue.play("pass")
    screen.sees("Pass the screen to Green")


def test_the_curtain_covers_the_seat_that_is_left_when_another_moves_away(screen, table):
    red, blue = table.match("airships", ["human"] * 2, options={"players": 2})
    body_of(red.post("/name", name="Ada"))
    screen.sit(red, blue).click("I am Ada", "More", "Move my seat to another device")
    invite = link_on(screen).partition("invite=")[2].partition("&")[0]
    table.claim(red.match, invite, name="Another name")
    screen.sees("Waiting for Ada", ".curtain")
    screen.page.reload()
    screen.click("Look as Blue")
    screen.sees("Your hold")
    screen.forgive("401")


def test_a_die_mistyped_at_a_shared_screen_is_taken_back_from_behind_the_curtain(screens, table):
    seats = table.match("airships", ["human"] * 2, options={"players": 2}, dice="real")
    screen = screens(phone=True).sit(*seats)
    screen.click("I am Red")
    screen.press("item", "d6 1")
    screen.click("Back to Red", "Undo")
    screen.headline("Your roll")
    screen.audit()
    screen.press("d6 2")
    screen.sees("Pass the screen to Blue")


def test_resigning_says_what_will_happen_and_the_others_agree_a_draw(screens, table):
    red, blue, green = table.match("airships", ["human"] * 3, options=THREE)
    body_of(blue.post("/name", name="Bartholomew the Bold"))
    quitter, other = screens().sit(green), screens(phone=True).sit(red)
    other.sees("Bartholomew the Bold", ".airships-fleet")
    other.button("Undo").click(force=True)
    other.sees("You have made no move to take back.", ".toast")
    quitter.click("Resign")
    quitter.sees("A bot will play your seat, but it cannot win", "dialog")
    quitter.audit()
    confirm(quitter, "Resign")
    other.sees("Green resigned.", ".toast")
    body_of(blue.post("/draw"))
    other.sees("Bartholomew the Bold offers a draw.")
    other.audit()
    other.click("Agree")
    quitter.headline("A draw")
    quitter.click("Review")
    expect(quitter.find(".review .status")).to_contain_text("the players agreed to it")


def test_a_bot_answers_an_offer_of_a_draw(screens, table):
    red_has_three = "drop 3; drop 1; drop 4; drop 1; drop 5"
    (yellow,) = table.match("connect_four", ["easy", "human"], moves=red_has_three)
    screen = screens().sit(yellow)
    screen.click("Offer a draw")
    confirm(screen, "Offer it")
    screen.logs("Red declines the draw.")
