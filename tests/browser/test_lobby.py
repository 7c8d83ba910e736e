"""The home page, set-up, rule pages, settings and printing."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from wartable.bots import LEVELS

pytestmark = pytest.mark.slow

TITLES = ["Airships", "ICBM Attack", "Kamikaze Nanobots"]


@pytest.mark.parametrize("phone", [False, True])
def test_home_set_up_and_settings_are_accessible(screens, phone):
    screen = screens(phone=phone).go("#/")
    expect(screen.find(".game-card h2")).to_have_text(TITLES)
    screen.sees("CC BY-NC 4.0", ".credits")
    screen.audit()
    screen.click("Set up Airships" if phone else "Set up Kamikaze Nanobots")
    screen.find("summary").click()
    screen.audit()
    screen.click("Settings")
    screen.audit()


def test_each_rule_page_has_its_diagrams_and_rulings(screens):
    screen = screens(phone=True)
    for title in TITLES:
        screen.go("#/").click(f"Rules: {title}")
        screen.sees(title, ".rulebook h1")
        screen.sees("Ruling", ".rulebook")
        figures = screen.find(".rulebook img").evaluate_all(
            "all => Promise.all(all.map((image) => image.decode().then(() => image.naturalWidth)))"
        )
        assert figures and all(figures)
        screen.audit()


def test_set_up_explains_a_bad_option_and_starts_the_match_that_it_shows(screen):
    screen.go("#/new/icbm").page.get_by_label(re.compile("^Hard")).check()
    screen.find("summary").click()
    screen.find("[name=warheads]").select_option("9")
    screen.sees("columns", ".field-error")
    expect(screen.button("Start the game")).to_be_disabled()
    screen.forgive("400")
    screen.find("[name=columns]").select_option("12")
    screen.page.get_by_label("Hints and coaching").uncheck()
    screen.page.get_by_label("Real dice").check()
    screen.click("Start the game")
    state = screen.viewer.state()
    assert state["options"].items() >= {"columns": 12, "warheads": 9, "hit": 5}.items()
    assert (state["hints"], state["dice"]) == (False, "real")
    expect(screen.button("Hint")).to_have_count(0)


def test_a_number_being_typed_outlasts_a_redrawing_of_the_form(screen):
    screen.go("#/new/airships").find("summary").click()
    screen.find("[name=hull]").fill("7")
    screen.page.get_by_label("Who plays Blue").select_option("random")
    screen.click("Start the game")
    assert screen.viewer.state()["options"]["hull"] == 7


def test_set_up_offers_the_four_levels_and_no_bot_made_for_studies(screen):
    choices = screen.go("#/new/airships").page.get_by_label("Who plays Blue").locator("option")
    bots = choices.filter(has_text="bot")
    expect(bots).to_have_text([f"{level.capitalize()} bot" for level in LEVELS])


def test_settings_outlast_the_page(screen):
    screen.go("#/").click("Use the dark theme", "Mute", "Settings")
    screen.page.get_by_label("Your name").fill("Ada")
    screen.page.reload()
    expect(screen.find("html")).to_have_css("color-scheme", "dark")
    expect(screen.button("Turn the sound on")).to_be_visible()
    screen.click("Set up Airships")
    expect(screen.page.get_by_label("Name for Red")).to_have_value("Ada")


def test_what_a_browser_stored_in_each_format_still_opens(screen):
    for sample in (Path(__file__).parents[1] / "samples").glob("browser-*.json"):
        stored = json.loads(sample.read_text("utf-8"))
        screen.go("#/").page.evaluate("stored => Object.assign(localStorage, stored)", stored)
        screen.page.reload()
        screen.click("Set up Airships")
        expect(screen.page.get_by_label("Name for Red")).to_have_value("Zoë")
        expect(screen.page.get_by_label("Who plays Blue")).to_have_value("expert")
    expect(screen.find("html")).to_have_css("color-scheme", "dark")


def test_a_wrong_address_says_so(screen):
    for address, words in [
        ("#/nowhere", "There is no page at this address."),
        ("#/new/chess", "This table has no such game."),
        ("#/new/icbm?options={", "The options in this address are damaged."),
        ("#/match/abc", "no such match"),
    ]:
        screen.go(address).sees(words)
    screen.forgive("404")


def test_a_print_kit_is_downloaded(screen):
    screen.go("#/").click("Print: ICBM Attack")
    screen.page.get_by_label("Save ink").check()
    screen.audit()
    with zipfile.ZipFile(screen.saves("Download the kit").path()) as kit:
        assert {"pdf", "stl"} <= {name.rpartition(".")[2] for name in kit.namelist()}


def test_the_winner_prints_a_trophy(screen, table):
    red, blue = table.match("airships", ["human"] * 2, options={"players": 2})
    screen.sit(red)
    blue.post("/resign")
    assert screen.saves("Print your trophy").path().read_bytes().startswith(b"%PDF")
