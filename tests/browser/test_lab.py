"""The Lab page, as its host uses it."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def open_lab(screen, game, study, games):
    screen.go(f"#host={screen.table.host_token}").click("Lab")
    screen.page.get_by_role("combobox", name="Game", exact=True).select_option(label=game)
    screen.page.get_by_role("radio", name=re.compile(f"^{study}")).check()
    screen.page.get_by_role("combobox", name="Bot", exact=True).select_option("random")
    screen.page.get_by_role("spinbutton", name="Games").fill(str(games))


def test_a_guest_is_told_whose_the_lab_is(screen):
    screen.go("#/lab").sees("The lab is for the host")
    expect(screen.button("Run the study")).to_have_count(0)


def test_a_comparison_is_read_saved_and_played(screen):
    open_lab(screen, "Airships", "Compare", games=2)
    against = screen.page.get_by_role("region", name="Against")
    against.get_by_role("radio", name=re.compile("^Flat")).check()
    against.get_by_text("Change the rules").click()
    against.locator("[name=players]").select_option("2")
    screen.click("Run the study")
    screen.sees("The study is complete.")
    screen.sees("standard against flat, players=2")
    screen.sees("Where things happen")
    screen.audit()
    with screen.page.expect_download() as saved:
        screen.click("Save the report")
    assert "wartable compare airships standard flat,players=2" in saved.value.path().read_text(
        "utf-8"
    )
    screen.click("Play this variant", "Start the game")
    assert screen.viewer.state()["options"]["players"] == 2


def test_a_study_fills_in_and_is_stopped_on_a_phone(screens):
    screen = screens(phone=True)
    open_lab(screen, "Connect Four", "Simulate", games=100_000)
    screen.page.get_by_role("combobox", name="Bot", exact=True).select_option("medium")
    screen.click("Run the study")
    screen.sees("Who wins")
    screen.sees("unfinished")
    screen.click("Stop")
    screen.sees("Stopped early")
    screen.audit()
    screen.click("Change the study")
    expect(screen.page.get_by_role("spinbutton", name="Games")).to_have_value("100000")


def test_a_bad_target_is_explained_and_a_good_one_tuned_for(screen):
    open_lab(screen, "ICBM Attack", "Tune", games=10)
    screen.page.get_by_label("Option 1", exact=True).select_option("waves")
    screen.page.get_by_label("Values of option 1").fill("1..2")
    screen.page.get_by_role("switch", name="Details").uncheck()
    screen.page.get_by_label("Target 1").fill("<b>fun</b>")
    screen.click("Run the study")
    screen.sees('"<b>fun</b>" is not a target')
    assert "400" in screen.errors.pop()
    screen.audit()
    screen.page.get_by_label("Target 1").fill("turns under 50")
    screen.click("Run the study")
    screen.sees("Set waves=2.")


def test_an_address_audits_a_variant_and_its_flaw_can_be_watched(screen):
    screen.go(f"#host={screen.table.host_token}").click("Lab")
    expect(screen.button("Audit the game")).to_be_visible()
    options = quote(json.dumps({"players": 2, "hull": 2, "size": 2, "levels": 1, "max_items": 1}))
    screen.go(f"#/lab?study=audit&game=airships&options={options}")
    screen.sees("1. Too many games are drawn")
    host = {"Authorization": f"Bearer {screen.table.host_token}"}
    study = screen.page.url.rpartition("/")[2]
    screen.table.http.post(f"/api/lab/studies/{study}/stop", headers=host)  # It may have ended.
    screen.sees("A game to watch")
    screen.audit()
    screen.click("Watch a game with flaw 1")
    expect(screen.page).to_have_url(re.compile("#/review/"))
