"""Pig: roll as long as you dare. A 1 loses the pot, and holding banks it."""

from wartable.engine import Entry, Number, Preset

from .rules import VOCABULARY, Pig

ENTRY = Entry(
    name="pig",
    title="Pig",
    summary="Roll as long as you dare: a 1 loses the pot, and holding banks it.",
    package=__name__,
    start=lambda options: Pig(options.number("goal")),
    vocabulary=lambda options: VOCABULARY,
    endings={"goal": "the goal is reached"},
    options=(Number("goal", 100, 2, 200, "The score that wins."),),
    presets={"short": Preset("A race to 20.", {"goal": 20})},
    credit="Pig is a folk game.",
)
