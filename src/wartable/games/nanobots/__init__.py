"""Kamikaze Nanobots: two fleets of nanobots race to shoot the core of the other's mothership."""

from wartable.engine import Choice, Entry, Number, Numbers, Options, Preset, Switch, Text

from .rules.game import start
from .rules.geometry import board_of
from .rules.maps import tidy_map, tidy_motherships
from .rules.notation import vocabulary
from .rules.pieces import SHIP_NAMES

SHIPS = tuple(name.lower() for name in SHIP_NAMES[1:])

OPTIONS = (
    Number("radius", 9, 5, 12, "How many steps it is from the centre of the board to its edge."),
    Choice(
        "layout",
        "opposite",
        ("opposite", "flank"),
        "Whether the motherships face each other across the centre, or stand closer, at an angle.",
    ),
    Number("ships", 24, 1, 48, "How many ships each player starts with."),
    Number("steady_dock", 6, 1, 12, "How many ships you may dock in a turn without rolling."),
    Choice(
        "allocation",
        "each",
        ("each", "shared"),
        "Whether a roll counts in full both for docking and for recovering ships, or is shared.",
    ),
    Number("shields", 3, 0, 6, "How many shields each player has."),
    Number("megashields", 1, 0, 3, "How many megashields each player has."),
    Number("boosters", 0, 0, 3, "How many boosters each player has. One doubles a ship's moves."),
    Choice(
        "core",
        "one-shot",
        ("one-shot", "attrition"),
        "Whether any shot at a core wins, or all seven of its nanobots must be shot away.",
    ),
    Switch("emp_pierces", True, "An EMP destroys covered ships too."),
    Number("grace", 0, 0, 4, "For how many turns, counting both players', no core can be shot."),
    Number(
        "turn_limit", 200, 2, 2000, "After how many turns, counting both players', it is a draw."
    ),
    Number(
        "centre",
        0,
        0,
        12,
        "You lose if you end a turn this many points behind, unless this is 0. As your turn ends, "
        "each of your ships on the centre or next to it scores a point.",
    ),
    Number("head_start", 0, 0, 6, "How many points for the centre the second player starts with."),
    Text(
        "map",
        "",
        "A drawn board, in place of the hexagon that radius and layout describe.",
        tidy_map,
        board_of,
        multiline=True,
        replaces=("radius", "layout"),
    ),
    Text(
        "motherships",
        "",
        "The two dark-grey spaces that the cores stand on, red first, such as c17 q3.",
        tidy_motherships,
        replaces=("layout",),
    ),
    Numbers("speed", (6, 5, 4, 3, 2, 1, 0), 0, 12, SHIPS, "How far each ship moves."),
    Numbers("reach", (1, 2, 3, 4, 5, 6, 7), 1, 12, SHIPS, "How far each ship shoots and shields."),
    Numbers("shots", (0, 0, 1, 1, 2, 1, 1), 0, 3, SHIPS, "How often each ship shoots in its go."),
)

PRESETS = {
    "standard": Preset("One shot at the enemy core wins."),
    "decisive": Preset(
        "Holding the centre wins too, so that nobody can sit at home and wait.",
        {"centre": 8, "head_start": 2},
        recommended=True,
    ),
    "siege": Preset("A core falls only when all its nanobots are shot.", {"core": "attrition"}),
    "boosted": Preset("High rolls bring boosters for faster ships.", {"boosters": 3, "grace": 1}),
    "flank": Preset("The motherships stand closer, at an angle.", {"layout": "flank", "grace": 1}),
    "skirmish": Preset(
        "A small board and half the ships, for a quick game.",
        {"radius": 7, "ships": 12, "grace": 1},
    ),
}


def _minutes(options: Options) -> float:
    """At 45 seconds a turn. Games last about 12 turns with 12 ships a side, and 50 with 24.

    Points for the centre end them after about 20.
    """
    turns = max(4, options.number("ships") ** 2 / 12)
    if options.number("centre"):
        turns = min(turns, 20)
    return min(turns, options.number("turn_limit")) * 45 / 60


ENTRY = Entry(
    name="nanobots",
    title="Kamikaze Nanobots",
    summary="Dock, merge and sacrifice ships of nanobots to get one shot at the enemy core.",
    package=__name__,
    start=start,
    vocabulary=vocabulary,
    endings={
        "core": "the loser's core is destroyed",
        "fleet": "the loser has no active ships left",
        "spent": "the loser ended a turn with no active ships",
        "centre": "the loser has fallen too far behind in points for the centre",
        "turn_limit": "the turn limit is reached",
    },
    options=OPTIONS,
    presets=PRESETS,
    quick_game={"preset": "skirmish"},
    minutes=_minutes,
    seat_names=("Red", "Blue"),
    adapted=True,
    ball_name="nanobot",
    credit=(
        "Kamikaze Nanobots is by moolabs, https://moolabs.itch.io/kamikaze-nanobots, "
        "under CC BY-NC 4.0. This is a non-commercial adaptation."
    ),
)
