"""mypy checks every hook of our own games, because `tools/games/hook_types.py` lists them all."""

import re

import pytest

from tools.dev.environments import ROOT
from wartable.engine import catalogue
from wartable.engine.hooks import DECLARED


@pytest.mark.slow
def test_every_function_that_our_games_supply_is_listed_for_mypy():
    text = (ROOT / "tools/games/hook_types.py").read_text(encoding="utf-8")
    listed = dict(re.findall(r"(?ms)^def (\w+)(.*?)(?=^def |\Z)", text))
    missing = [
        f"in {entry.name}(), add: hooks.{module}.{name} = {module}.{name}"
        for entry in catalogue()
        for module, names in DECLARED.items()
        for name in names
        if entry.package.startswith("wartable.") and callable(entry.hook(module, name, None))
        if f"hooks.{module}.{name} = {module}.{name}\n" not in listed.get(entry.name, "")
    ]
    assert missing == []


def test_the_guide_lists_every_hook():
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    hooks = [f"`{module}.{name}" for module, names in DECLARED.items() for name in names]
    assert [hook for hook in hooks if hook not in guide] == []
