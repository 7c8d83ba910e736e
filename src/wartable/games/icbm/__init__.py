"""ICBM Attack: a solo game of shooting down warheads before they reach your cities."""

from wartable.engine import Entry, Number, Options, Preset, Switch

from .rules.game import start
from .rules.notation import vocabulary

OPTIONS = (
    Number("columns", 6, 3, 12, "How wide the sky is."),
    Number("rows", 8, 4, 16, "How deep the sky is. Cities stand in the last row."),
    Number("cities", 4, 1, 12, "How many cities you place.", at_most="columns"),
    Number("must_survive", 4, 1, 12, "How many cities must stand at the end.", at_most="cities"),
    Number("markers", 4, 0, 12, "How many targeting markers you may place each turn."),
    Number("waves", 3, 1, 12, "How many waves attack."),
    Number("warheads", 6, 1, 12, "How many warheads a wave has.", at_most="columns"),
    Number("hit", 4, 2, 6, "The least roll that destroys a warhead."),
    Switch("mirv", False, "A warhead that reaches a city splits into three parts on a 6."),
)


def _rung(wins: str, task: str, *, cities: int, mirv: bool, hit: int = 4) -> Preset:
    """One of a ladder of short games in which every city must stand."""
    options = {"warheads": 4, "markers": 3, "cities": cities, "must_survive": cities}
    mirvs = "Warheads may split (MIRVs)." if mirv else "Warheads never split."
    text = f"Best play wins {wins}. Three markers against waves of four, with {task}. {mirvs}"
    return Preset(text, {**options, "hit": hit, "mirv": mirv})


PRESETS = {
    "standard": Preset("Keep all four cities standing through three waves."),
    "easy": Preset("One of your three cities must survive.", {"cities": 3, "must_survive": 1}),
    "hard": Preset(
        "You hit only on 5 or 6, and warheads may split (MIRVs).", {"hit": 5, "mirv": True}
    ),
    "win90": _rung("9 games in 10", "two cities", cities=2, mirv=True),
    "win70": _rung("7 games in 10", "three cities", cities=3, mirv=True),
    "win50": _rung("about half its games", "four cities", cities=4, mirv=False),
    "win30": _rung("3 games in 10", "three cities, hitting on 5", cities=3, mirv=True, hit=5),
    "win10": _rung("1 game in 10", "four cities, hitting on 5", cities=4, mirv=True, hit=5),
}


def _minutes(options: Options) -> float:
    """A wave lasts about half as many turns as the sky has rows, and a turn about 25 seconds."""
    return options.number("waves") * options.number("rows") / 2 * 25 / 60


ENTRY = Entry(
    name="icbm",
    title="ICBM Attack",
    summary="Guess where the warheads will drift, and shoot them down before they hit your cities.",
    package=__name__,
    start=start,
    vocabulary=vocabulary,
    endings={
        "survived": "the attack is over and enough cities stand",
        "destroyed": "too few cities are left standing",
    },
    options=OPTIONS,
    presets=PRESETS,
    quick_game={"preset": "easy"},
    minutes=_minutes,
    seat_names=("Defender",),
    adapted=True,
    credit=(
        "ICBM Attack was published on Daily Kos on 25 January 2025: https://www.dailykos.com"
        "/stories/2025/1/25/2287106/-Making-a-3d-Printed-Solo-Board-Game-ICBM-Attack"
    ),
)
