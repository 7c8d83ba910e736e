"""Connect Four: the yardstick that Wartable shares with other engines. Rules only."""

from wartable.engine import Entry

from .rules import COLUMNS, ConnectFour

ENTRY = Entry(
    name="connect_four",
    title="Connect Four",
    summary="Drop discs into seven columns; the first with four in a line wins.",
    package=__name__,
    start=lambda options: ConnectFour(),
    vocabulary=lambda options: [f"drop {column + 1}" for column in range(COLUMNS)],
    endings={"four": "four in a line", "full": "the grid is full"},
    seat_names=("Red", "Yellow"),
    on_home_page=False,
)
