"""Airships: up to four ships gather secret cargo and trade shots in a cube of sky."""

from wartable.engine import Choice, Entry, Number, Options, Preset, Switch

from .rules.game import start
from .rules.notation import SEAT_NAMES, vocabulary


def _minutes(options: Options) -> float:
    """Each ship has a little over a turn for each point of hull, and a turn takes 10 seconds."""
    return options.number("players") * options.number("hull") * 1.2 * 10 / 60


ENTRY = Entry(
    name="airships",
    title="Airships",
    summary="Fill your hold in secret, guess what the others carry, and be the last ship flying.",
    package=__name__,
    start=start,
    vocabulary=vocabulary,
    endings={
        "last_ship": "the last ship flying",
        "quiet": "nobody has lost hull for too many turns",
        "locked": "every hold is full and no ship can hurt another",
    },
    options=(
        Number("players", 4, 2, 4, "How many ships take off."),
        Number("size", 3, 2, 6, "Columns and rows on each level."),
        Number("levels", 3, 1, 6, "Levels of sky."),
        Number("hull", 20, 2, 99, "Where each hull dial starts. A ship is out at 1."),
        Number("max_items", 10, 1, 20, "How many items a hold takes."),
        Number("range", 2, 1, 15, "How many spaces away a ship can attack."),
        Switch("diagonals", False, "A diagonal step counts as one space, to fly and to attack."),
        Switch("roll_when_full", False, "A ship with a full hold may still roll for an item."),
        Switch("wear", False, "A shot that bounces off costs the target one item of defence."),
        Choice(
            "stalemate",
            "draw",
            ("draw", "hull"),
            "Who wins a game that stalls: nobody, or the ships with the most hull.",
        ),
        Number("quiet_turns", 120, 4, 1000, "Turns in a row without a hit that end the game."),
    ),
    presets={
        "standard": Preset("The published game: four ships in a cube of 27 spaces."),
        "flat": Preset("One level of sky, so there is nowhere to hide.", {"levels": 1}),
        "decisive": Preset(
            "Shots that bounce off wear down a ship's defence, so the game is fought to the end.",
            {"wear": True},
            recommended=True,
        ),
    },
    quick_game={"preset": "decisive", "players": 2},
    minutes=_minutes,
    seat_names=SEAT_NAMES,
    adapted=True,
    credit=(
        "Adapted from an untitled game in a blog post, whose author and terms are not known to us. "
        "The title, words and art are ours."
    ),
)
