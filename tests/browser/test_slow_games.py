"""Coming back to games that are played over days: Your games, and the turns that were missed."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.serving import body_of

pytestmark = pytest.mark.slow

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Notes each thing that the status shows, however briefly.
NOTE_STATUS = """
window.statuses = [];
new MutationObserver(() => {
  const text = document.querySelector(".status")?.textContent;
  if (text && text !== statuses.at(-1)) statuses.push(text);
}).observe(document, { childList: true, subtree: true, characterData: true });
"""


def hold(screen, *seats):
    """Give the browser these seats in the format of the first release, which it has to convert."""
    saved = json.dumps({seat.match: {"tokens": [seat.token], "invites": []} for seat in seats})
    screen.go("#/").page.evaluate("saved => localStorage['wartable.1.matches'] = saved", saved)
    screen.page.reload()


def test_missed_turns_are_played_out_once_on_opening_and_on_coming_back_to_the_tab(screens, table):
    red, yellow = table.match("connect_four", ["human"] * 2, pace="slow")
    for seat, move in ((red, "drop 1"), (yellow, "drop 2"), (red, "drop 3"), (yellow, "drop 4")):
        seat.play(move)
    screen = screens(speed="normal")
    screen.context.add_init_script(NOTE_STATUS)
    screen.sit(red).shows(red.state())
    assert "Playing out" in "".join(screen.page.evaluate("statuses"))
    assert [said for said in screen.heard() if " plays " in said] == ["Yellow plays drop 4."]
    expect(screen.find(".log li")).to_have_count(4)

    screen.page.reload()
    screen.press("drop 5")
    screen.shows(yellow.wait())
    assert "Yellow plays drop 4." not in screen.heard()

    screen.page.evaluate(HIDE, True)
    yellow.play("drop 6")
    screen.shows(red.state())
    screen.page.evaluate("statuses.splice(0)")
    screen.page.evaluate(HIDE, False)
    screen.page.wait_for_function("() => statuses.some((text) => text.includes('Playing out'))")
    screen.shows(red.state())
    expect(screen.find(".log li")).to_have_count(6)


def test_your_games_shows_positions_clocks_results_and_rematches_and_leads_on(screens, table):
    day, days = (
        table.match("connect_four", ["human"] * 2, clock={"seconds": n * 86_400}) for n in (1, 3)
    )
    ended = table.match("airships", ["human"] * 2, options={"players": 2})
    for (_, rival), name in zip((day, days, ended), ("Bo", "Cy", "Di"), strict=True):
        rival.post("/name", name=name)
    ended[1].post("/resign")
    screen = screens(phone=True)
    hold(screen, days[0], day[0], ended[0])
    rows = screen.find(".match-row")
    expect(rows).to_have_text(
        [
            re.compile(r"against Bo.*Your move2\d h \d+ min left"),
            re.compile(r"against Cy.*Your move2 d 2\d h left"),
            re.compile("against Di.*Di resigned.*Won"),
        ]
    )
    expect(screen.find(".match-position img")).to_have_count(3)
    screen.audit()

    rematch = body_of(ended[1].post("/rematch"))["id"]
    screen.sees("Rematch", f'.match-row[data-match="{rematch}"] .badge')
    screen.click("Your move in 3 games")
    screen.press("drop 1")
    screen.click("Next game (2 waiting)")
    screen.find(f'.stage[data-match="{days[0].match}"]').wait_for()


def test_a_removed_game_keeps_its_seat_and_can_be_put_back(screen, table):
    red, _ = table.match("connect_four", ["human"] * 2)
    hold(screen, red)
    remove = screen.find('[aria-label^="Remove the game of Connect Four"]')
    remove.click()
    screen.click("Undo")
    remove.click()
    screen.sees("your seat is kept")
    screen.page.reload()
    screen.find(".removed-games summary").click()
    expect(screen.button("Your move in 1 game")).to_have_count(0)
    screen.click("Put back", "Your move in 1 game")
    screen.press("drop 1")
