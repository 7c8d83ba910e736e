"""Nanobots' hints in words, the coach's questions, and mistakes tried again."""

import re

import pytest
from playwright.sync_api import expect

from tests.table.workers.test_review import SQUANDERED

pytestmark = pytest.mark.slow


def test_a_hint_is_sentences_with_marks_and_can_be_played(screens, table):
    moves = SQUANDERED.split("; ")[:6]
    _, blue = table.match("nanobots", ["human"] * 2, preset="skirmish", moves=moves)
    screen = screens(phone=True).sit(blue)
    screen.click("Hint")
    screen.sees("shoot the core", ".hint")
    screen.find(".mark-target").first.wait_for(state="attached")
    screen.click("Play it")
    screen.headline("You win")


def test_the_coach_asks_once_and_before_any_part_of_ending_a_turn(screen, table):
    moves = "d12 9; d12 4; steady; dock a8 1; dock a9 1; launch; select a8; join a9; shift se"
    red, _ = table.match("nanobots", ["human"] * 2, preset="skirmish", moves=moves)
    screen.sit(red).click("Coach")
    version = red.state()["version"]
    screen.press("end")
    screen.click("Let me think")
    assert red.state()["version"] == version
    screen.press("end")
    screen.click("Play it anyway")
    screen.logs("Red ends the turn.")


def test_an_allowed_win_is_tried_again_and_judged_by_the_table(screen, table):
    red, _ = table.match("nanobots", ["human"] * 2, preset="skirmish", moves=SQUANDERED)
    red.post("/resign")
    screen.sit(red).click("Review")
    screen.sees("resign", ".status")
    screen.sees(re.compile("Red, turn 1.*allowed a win.*Blue, turn 2.*missed a win"), ".mistakes")
    screen.find(".mistakes button").first.click()
    screen.sees("Red left Blue a forced win.", ".mistakes .open")
    expect(screen.find(".mistakes .better")).to_have_count(0)
    screen.click("Try it again")
    screen.headline("Red to stop a forced win")
    screen.press("steady", "launch", "end")
    screen.headline("Not this time")
    screen.click("Solution")
    screen.headline("That is one way")
