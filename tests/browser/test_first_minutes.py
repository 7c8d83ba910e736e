"""What a newcomer meets: Play, the tutorial's offer, the set-up form and an invite."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import body_of

pytestmark = pytest.mark.slow


def test_one_tap_starts_a_short_game_and_a_first_timer_is_offered_the_tutorial(screen):
    card = screen.go("#/").find('[data-game="nanobots"]')
    expect(card).to_contain_text(re.compile(r"bot, about \d min"))
    screen.click("Play ICBM Attack")
    screen.sees("First time?", ".tutorial-offer")
    screen.tap("a8")
    expect(screen.find(".tutorial-offer")).to_have_count(0)
    screen.go("#/").click("Play ICBM Attack")
    screen.headline("Your move")
    expect(screen.find(".tutorial-offer")).to_have_count(0)


def test_the_form_keeps_its_values_and_an_invite_says_what_it_is_for(screen):
    hints = screen.go("#/new/airships").page.get_by_label("Hints and coaching")
    expect(hints).to_be_checked()
    screen.page.get_by_label("With friends").check()
    expect(hints).not_to_be_checked()
    screen.page.get_by_label(re.compile("^Flat")).check()
    screen.page.get_by_label("2 players").check()
    screen.find("[name=seconds]").select_option("120")

    screen.click("Rules: Airships")
    screen.find(".rulebook").wait_for()
    screen.page.go_back()
    screen.page.reload()
    screen.click("Start and invite")
    state = screen.viewer.state()
    assert (state["preset"], state["hints"], state["clock"]["seconds"]) == ("flat", False, 120)
    assert [seat["bot"] for seat in state["seats"]] == [None, None]

    invite = screen.find(".shared-link input").input_value().partition("#")[2]
    screen.go(f"#{invite}").sees(re.compile(r"Flat.*About \d+ min.*2 minutes a turn"), ".join")
    expect(screen.button("Learn")).to_have_attribute("href", re.compile("^#/learn/airships"))


def test_a_refusal_names_an_option_as_the_form_does(screen):
    screen.go("#/new/icbm").find("summary").click()
    screen.find("[name=cities]").select_option("2")
    screen.sees("“Must survive” is 4", ".field-error")
    screen.forgive("400")


def test_a_preset_of_icbm_attack_says_when_it_has_mirvs(table):
    for preset in body_of(table.http.get("/api/games/icbm"))["presets"]:
        assert ("MIRV" in preset["help"]) == preset["options"]["mirv"], preset["name"]
