"""`playtests`: the lab's measures, of games that people played."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from wartable.engine import Entry, Variant, WartableError
from wartable.engine.files.textfiles import write_whole
from wartable.engine.solving import Progress, no_progress
from wartable.engine.survey import is_one_side
from wartable.engine.words import counted, listed
from wartable.lab.running.replay_measures import examine
from wartable.lab.running.spreadsheet import Columns
from wartable.lab.running.tally import Tally
from wartable.lab.statistics.formatting import figures
from wartable.lab.statistics.intervals import Estimate, moments, rate_interval, spread
from wartable.lab.statistics.measures import Measure
from wartable.lab.statistics.results import Results
from wartable.lab.studies.findings import describe, doubt, tables_of
from wartable.lab.studies.playtest_files import Collection, Playtest, Source
from wartable.lab.studies.study import Study, TextTable
from wartable.lab.studies.wording import command_line

WINS = Measure("wins", "Games won")
_MOST_NAMED = 6


def study_playtests(
    entry: Entry,
    sources: Iterable[Source],
    details: bool = False,
    arguments: Sequence[str] = (),
    progress: Progress = no_progress,
) -> "Playtests":
    """`arguments` are those of the command."""
    collection = Collection.of(entry, sources)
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
                outcome, together = each.result.outcome, is_one_side(each.game.variant)
                won = bool(outcome.winners) if together else sum(map(outcome.share, seats))
                shares[name].append(won)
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
        if handed_over := sum(each.handed_over for each in self.games):
            found.append(
                f"In {counted(handed_over, 'game')} a bot played on for a person. "
                "That seat's result is the bot's."
            )
        if self.left_out:
            found.append(
                f"Left out: {counted(len(self.left_out), 'record')}. The last table says why."
            )
        return found

    def tables(self) -> list[TextTable]:
        tables = [
            table._replace(heads=[table.heads[0] or results.variant.label, *table.heads[1:]])
            for results in self.played
            for table in tables_of(results)
        ]
        rows = [[name, f"{won.games:,}", *figures(WINS, won)] for name, won in self.players.items()]
        tables.append(TextTable(["Player", "Games", "Won", "95% interval"], rows))
        tables.append(TextTable(["Left out"], [[why] for why in self.left_out], prose=True))
        return [table for table in tables if table.rows]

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
