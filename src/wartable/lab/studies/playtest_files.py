"""Gathers the finished games among some records, and says why each other one is left out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike, walk
from pathlib import Path

from wartable.engine import Entry, Game, Record, WartableError, read_record
from wartable.engine.errors import quote
from wartable.engine.words import printable
from wartable.lab.running.replay_measures import judge_record
from wartable.lab.running.tally import GameResult

Source = str | PathLike[str] | Record | Game
_TEXT_SUFFIXES = ("", ".toml", ".txt", ".md")
"""An editor may add its own suffix to a record's name."""
_SYSTEM_FILE = re.compile(r"\._.*|\.ds_store|thumbs\.db|desktop\.ini", re.IGNORECASE)


@dataclass(frozen=True)
class Playtest:
    source: str
    game: Game
    players: Sequence[str]
    result: GameResult
    handed_over: bool
    """Whether a bot played on for a person. It then stands in that person's place in `players`."""


@dataclass
class Collection:
    entry: Entry
    games: list[Playtest] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    _matches: set[str] = field(default_factory=set)
    _spellings: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, entry: Entry, sources: Iterable[Source]) -> "Collection":
        """Every file is counted or listed. A table's matches of other games are neither."""
        collection, seen = cls(entry), set()
        for source in sources:
            record = source.record() if isinstance(source, Game) else source
            if isinstance(record, Record):
                if record.variant.entry is entry:
                    number = len(collection.games) + len(collection.left_out) + 1
                    collection._try(record, f"match {record.notes.get('match') or number}")
                continue
            for path in collection._files_at(Path(record)):
                if (place := path.resolve()) not in seen:
                    seen.add(place)
                    collection._try(path, str(path))
        return collection

    def _files_at(self, source: Path) -> Iterator[Path]:
        def unreadable(error: OSError) -> None:
            self.left_out.append(printable(f"cannot read {error.filename}: {error.strerror}"))

        if source.is_file():
            yield source
            return
        if not source.is_dir():
            raise WartableError(f"there is no file or folder {source}")
        for folder, folders, names in walk(source, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for path in (Path(folder, n) for n in sorted(names) if not _SYSTEM_FILE.fullmatch(n)):
                if path.is_file() and path.suffix.lower() in _TEXT_SUFFIXES:
                    yield path
                else:
                    self.left_out.append(f"{printable(path)}: not a record, which is a .toml file")

    def _try(self, source: Record | Path, name: str) -> None:
        try:
            self._take(
                source if isinstance(source, Record) else read_record(source), printable(name)
            )
        except WartableError as error:
            self.left_out.append(printable(error))

    def _take(self, record: Record, name: str) -> None:
        match = str(record.notes.get("match", ""))
        if record.variant.entry is not self.entry:
            raise WartableError(f"{name}: a record of another game, {record.variant.entry.title}")
        if not record.moves:
            raise WartableError(next(iter(record.warnings), f"{name}: it has no moves"))
        if match in self._matches:
            raise WartableError(f"{name}: another record holds the same match")
        game = Game.from_record(record)
        result = judge_record(game)
        if not game.over:
            result = _conceded(name, record, result)
        self._matches |= {match} - {""}
        bots = record.stand_ins
        players = [
            self._person(f"{bots[seat]} (standing in)" if seat in bots else player)
            for seat, player in enumerate(record.players, 1)
        ]
        self.games.append(Playtest(name, game, players, result, bool(bots)))

    def _person(self, name: str) -> str:
        """The first spelling of a name. Case and the encoding of accents make no other person."""
        shown = _one_line(unicodedata.normalize("NFC", name))
        return self._spellings.setdefault(unicodedata.normalize("NFKC", shown.casefold()), shown)


def _conceded(name: str, record: Record, result: GameResult) -> GameResult:
    """The result of a game that stopped short, as by resignation, if its notes give one."""
    ending, winners = record.notes.get("ending"), record.notes.get("winners")
    if not isinstance(ending, str) or not isinstance(winners, list):
        raise WartableError(f"{name}: the game is not finished")
    if not all(type(seat) is int and 1 <= seat <= record.variant.seats for seat in winners):
        raise WartableError(f"{name}: winners must list seats, from 1 to {record.variant.seats}")
    bits = sum(1 << seat for seat in set(winners))
    return result._replace(outcome=result.outcome._replace(winners=bits, ending=_one_line(ending)))


def _one_line(text: str) -> str:
    return quote(" ".join(text.split()))[1:-1]
