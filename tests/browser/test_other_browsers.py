"""A tiny game of each kind in Firefox and WebKit. `./run other_browsers` plays full ones."""

import re
from pathlib import Path

import pytest

import wartable
from tools.trials.other_browsers import PLAYERS, Player
from tools.trials.web_drivers import BROWSERS

PACKAGE = Path(wartable.__file__).parent


@pytest.mark.slow
@pytest.mark.parametrize("name", BROWSERS)
def test_each_game_is_played_to_its_end(name, table, tmp_path):
    with BROWSERS[name](tmp_path) as driver:
        for game in PLAYERS:
            assert re.match(
                r"You win|You lose|A draw|.* bot wins",
                Player(driver, table.url).play(game, short=True),
            )


def test_the_styles_ask_for_nothing_that_an_older_safari_lacks():
    folders = PACKAGE / "table" / "static", PACKAGE / "games"
    for path in (path for folder in folders for path in folder.rglob("*.css")):
        rules = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
        assert "light-dark(" not in rules, f"{path}: write var(--light, A) var(--dark, B)"
        assert rules.count("user-select:") == 2 * rules.count("-webkit-user-select:"), path
