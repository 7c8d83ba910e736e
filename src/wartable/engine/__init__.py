"""The game contract, options, dice, records and the catalogue: all that a game builds on."""

from wartable.engine.bot import Bot, BotMaker
from wartable.engine.catalogue import Entry, Preset, catalogue, find_entry
from wartable.engine.errors import (
    IllegalMoveError,
    NotationError,
    OptionError,
    RecordError,
    RecordWarning,
    WartableError,
)
from wartable.engine.events import Event
from wartable.engine.files.records import Record, parse_record, read_record
from wartable.engine.game import Game, Outcome, load_game, new_game
from wartable.engine.layout import Layout, Space
from wartable.engine.options import Choice, Number, Numbers, Options, Switch, Text
from wartable.engine.state import CHANCE, NOBODY, Moves, State
from wartable.engine.stream import Stream
from wartable.engine.variant import Variant
from wartable.engine.view import SPECTATOR, View

__all__ = [
    "CHANCE",
    "NOBODY",
    "SPECTATOR",
    "Bot",
    "BotMaker",
    "Choice",
    "Entry",
    "Event",
    "Game",
    "IllegalMoveError",
    "Layout",
    "Moves",
    "NotationError",
    "Number",
    "Numbers",
    "OptionError",
    "Options",
    "Outcome",
    "Preset",
    "Record",
    "RecordError",
    "RecordWarning",
    "Space",
    "State",
    "Stream",
    "Switch",
    "Text",
    "Variant",
    "View",
    "WartableError",
    "catalogue",
    "find_entry",
    "load_game",
    "new_game",
    "parse_record",
    "read_record",
]
