"""`playtests`: the lab's measures, of games that people played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from wartable.engine import Entry, Game, Record, Variant, WartableError, read_record
from wartable.engine.errors import quote
from wartable.engine.files.textfiles import write_whole
from wartable.engine.solving import Progress, no_progress
from wartable.engine.words import counted, listed
from wartable.lab.running.replay_measures import examine, judge_record
from wartable.lab.running.spreadsheet import Columns
from wartable.lab.running.tally import GameResult, Tally
from wartable.lab.statistics.formatting import figures
from wartable.lab.statistics.intervals import Estimate, moments, rate_interval, spread
from wartable.lab.statistics.measures import Measure
from wartable.lab.statistics.results import Results
from wartable.lab.studies.findings import describe, doubt, tables_of
from wartable.lab.studies.study import Study, TextTable
from wartable.lab.studies.wording import command_line

Source = str | PathLike[str] | Record | Game
WINS = Measure("wins", "Games won")
_MOST_NAMED = 6


@dataclass(frozen=True)
class Playtest:
    source: str
    game: Game
    players: Sequence[str]
    result: GameResult


@dataclass
class _Collection:
    """The finished games of one game among some records, and why each other is left out."""

    entry: Entry
    games: list[Playtest] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    matches: set[str] = field(default_factory=set)

    def take(self, source: Source) -> None:
        if isinstance(source, Game):
            source = source.record()
        record = source if isinstance(source, Record) else read_record(source)
        match = str(record.notes.get("match", ""))
        name = str(source) if record is not source else f"match {match or len(self.games) + 1}"
        if record.variant.entry is not self.entry or not record.moves:
            return
        if match in self.matches:
            raise WartableError(f"{name}: another record holds the same match")
        game = Game.from_record(record)
        result = judge_record(game)
        if not game.over:
            result = _conceded(name, record, result)
        self.matches |= {match} - {""}
        self.games.append(Playtest(name, game, [*map(_plain, record.players)], result))


def _conceded(name: str, record: Record, result: GameResult) -> GameResult:
    """The result of a game that stopped short, as by resignation, if its notes give one."""
    ending, winners = record.notes.get("ending"), record.notes.get("winners")
    if not isinstance(ending, str) or not isinstance(winners, list):
        raise WartableError(f"{name}: the game is not finished")
    if not all(type(seat) is int and 1 <= seat <= record.variant.seats for seat in winners):
        raise WartableError(f"{name}: winners must list seats, from 1 to {record.variant.seats}")
    bits = sum(1 << seat for seat in set(winners))
    return result._replace(outcome=result.outcome._replace(winners=bits, ending=_plain(ending)))


def _plain(text: object) -> str:
    return quote(" ".join(str(text).split()))[1:-1]


def _unfold(sources: Iterable[Source]) -> Iterator[Source]:
    """Each record, and each file once, though it may be named by its folder too."""
    seen = set()
    for source in sources:
        if isinstance(source, Record | Game):
            yield source
            continue
        for path in _files_at(Path(source)):
            if (place := path.resolve()) not in seen:
                seen.add(place)
                yield path


def _files_at(source: Path) -> list[Path]:
    if source.is_file():
        return [source]
    if not source.is_dir():
        raise WartableError(f"there is no file or folder {source}")
    found = (path for path in source.rglob("*") if path.suffix.lower() == ".toml")
    return sorted(path for path in found if path.exists() and not path.name.startswith("."))


def study_playtests(
    entry: Entry,
    sources: Iterable[Source],
    details: bool = False,
    arguments: Sequence[str] = (),
    progress: Progress = no_progress,
) -> "Playtests":
    """Records of other games and variant files are passed over. `arguments` are the command's."""
    collection = _Collection(entry)
    for source in _unfold(sources):
        try:
            collection.take(source)
        except WartableError as error:
            collection.left_out.append(str(error))
    if not collection.games:
        first = f" ({collection.left_out[0]})" if collection.left_out else ""
        raise WartableError(f"there is no finished game of {entry.title} to study{first}")
    tallies: dict[Variant, Tally] = defaultdict(Tally)
    for number, each in enumerate(collection.games):
        progress("Reading", number, len(collection.games))
        if details:
            examine(each.game, 0, number, each.result, tallies[each.game.variant])
        tallies[each.game.variant].add(each.result)
    names = tuple(each.source for each in collection.games)
    readings = [Results(rules, tally, details, sources=names) for rules, tally in tallies.items()]
    readings.sort(key=lambda results: -results.games)
    return Playtests(None, tuple(readings), collection.games, collection.left_out, arguments)


@dataclass(frozen=True, repr=False)
class Playtests(Study):
    """The answer of `playtests`. Each variant has its own results, the most played first."""

    played: tuple[Results, ...]
    games: Sequence[Playtest]
    left_out: Sequence[str]
    arguments: Sequence[str]

    kind = "playtests"

    @property
    def readings(self) -> tuple[Results, ...]:
        return self.played

    @property
    def players(self) -> Mapping[str, Estimate]:
        """Each player's share of their own games; those who played most come first."""
        shares: dict[str, list[float]] = defaultdict(list)
        for each in self.games:
            for name in filter(None, dict.fromkeys(each.players)):
                seats = [seat for seat, who in enumerate(each.players, 1) if who == name]
                shares[name].append(sum(map(each.result.outcome.share, seats)))
        return {
            name: rate_interval(
                sum(won) / len(won), len(won), spread(moments((0, share, 1) for share in won))
            )
            for name, won in sorted(shares.items(), key=lambda item: -len(item[1]))
        }

    @property
    def title(self) -> str:
        variant = self.played[0].variant
        return f"{variant.entry.title}: playtests{f' of {variant.label}' * (len(self.played) == 1)}"

    @property
    def method(self) -> str:
        names = list(self.players)
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
        who = f", played by {listed(names)}" if names else ""
        games = counted(len(self.games), "recorded game")
        return f"{games}{who}. The findings hold for these players."

    @property
    def command(self) -> str:
        first = self.played[0]
        flags = [*self.arguments, *["--details"] * first.details]
        return command_line("playtests", Variant.of(first.variant.entry), flags)

    @property
    def findings(self) -> list[str]:
        first, *others = self.played
        found = [*describe(first), *doubt(first)]
        if others:
            rest = listed([f"“{each.variant.label}” ({each.games:,})" for each in others])
            found.append(
                f"All that is of “{first.variant.label}”, with {counted(first.games, 'game')}. "
                f"Other rules are counted apart: {rest}."
            )
        if self.left_out:
            such = "" if len(self.left_out) == 1 else ", such as"
            found.append(
                f"Left out: {counted(len(self.left_out), 'record')}{such} ({self.left_out[0]})."
            )
        return found

    def tables(self) -> list[TextTable]:
        tables = [
            table._replace(heads=[table.heads[0] or results.variant.label, *table.heads[1:]])
            for results in self.played
            for table in tables_of(results)
        ]
        rows = [[name, f"{won.games:,}", *figures(WINS, won)] for name, won in self.players.items()]
        return tables + [TextTable(["Player", "Games", "Won", "95% interval"], rows)] * bool(rows)

    def facts(self) -> dict[str, Any]:
        """With one variant, this also has the keys of `simulate`."""
        whole = self.played[0].to_json() if len(self.played) == 1 else {}
        return whole | {
            "games": len(self.games),
            "variants": [results.to_json() for results in self.played],
            "players": {name: won.to_json() for name, won in self.players.items()},
            "left_out": list(self.left_out),
        }

    def save_csv(self, path: str | PathLike[str]) -> None:
        """A row for each game. Its source stands where a bot's game has its number."""
        columns = Columns.fitting((each.variant for each in self.played), self.played[0].details)
        rows = [columns.row(g.game.variant, "", g.source, g.players, g.result) for g in self.games]
        write_whole(Path(path), (columns.header + columns.write(rows)).encode(errors="replace"))
