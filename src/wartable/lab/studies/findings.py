"""What the games of one variant show, in plain sentences."""

from collections.abc import Iterator, Sequence

from wartable.engine.words import counted
from wartable.lab.running.batch import UNFINISHED
from wartable.lab.statistics.intervals import Estimate, clearly_apart
from wartable.lab.statistics.results import Reading
from wartable.lab.studies.study import Table
from wartable.lab.wording import figures, percent, spell

_FEW_GAMES = 30


def describe(reading: Reading) -> list[str]:
    if not reading.games:
        return []
    parts = (_winners, _first_mover, _seats, _draws, _endings, _length, _drama)
    return [sentence for part in parts for sentence in part(reading)]


def say(reading: Reading, name: str) -> str:
    return spell(reading.measures[name], reading[name]) if name in reading.estimates else "none"


def stands_out(estimate: Estimate, fair: float, among: int = 1) -> bool:
    """Whether it is clearly not `fair`, allowing for its being the most extreme of several."""
    return clearly_apart(estimate, Estimate.exactly(fair), among)


def _winners(reading: Reading) -> Iterator[str]:
    if "win" in reading.measures:
        who = f"The {reading.batch.names[0]} bot wins" if reading.batch else "The players won"
        yield f"{who} {say(reading, 'win')} of the games."
    if scores := reading.named("score"):
        fair = {name: reading.measures[name].fair or 1.0 for name in scores}
        best = max(scores, key=lambda name: reading[name].value / fair[name])
        bot = best.partition(":")[2]
        clear = stands_out(reading[best], fair[best], 1 if len(scores) == 2 else len(scores))
        verdict = f"The {bot} bot does" if clear else f"No bot is clearly ahead. {bot} does"
        drawn = ", a draw being split among all" if reading["draws"].value else ""
        yield (
            f"{verdict} best: it scores {say(reading, best)}{drawn}, "
            f"where {percent(fair[best])} would be level."
        )


def _first_mover(reading: Reading) -> Iterator[str]:
    if "first" not in reading.estimates:
        return
    first, fair = reading["first"], 1 / reading.variant.seats
    moving = "Moving next" if reading.batch and reading.batch.opening else "Moving first"
    if stands_out(first, fair):
        verdict = f"{moving} is {'an advantage' if first.value > fair else 'a handicap'}"
    else:
        verdict = f"{moving} gives no edge that these games can show"
    yield (
        f"{verdict}: that seat takes {say(reading, 'first')} of the wins, "
        f"where {percent(fair)} is fair."
    )


def _seats(reading: Reading) -> Iterator[str]:
    shares = reading.named("share")
    one_starter = len(reading.starters) == 1
    if len(shares) < (3 if one_starter else 2):
        return
    uneven = any(stands_out(reading[name], 1 / len(shares), len(shares)) for name in shares)
    worst, *_, best = sorted(shares, key=lambda name: reading[name].value)
    seat = {name: reading.variant.entry.seat_name(at) for at, name in enumerate(shares, 1)}
    yield (
        f"{'The seats are uneven' if uneven else 'The seats differ by no more than noise'}: "
        f"{seat[best]} takes {say(reading, best)} of the wins, "
        f"and {seat[worst]} {say(reading, worst)}."
    )


def _draws(reading: Reading) -> Iterator[str]:
    if "draws" not in reading.estimates:
        return
    if reading["draws"].value:
        yield f"{say(reading, 'draws')} of the games are drawn."
    else:
        yield f"No game was drawn, so draws are under {percent(reading['draws'].high)}."
    if reading["shared"].value:
        yield f"{say(reading, 'shared')} of the games end in a shared win."


def _endings(reading: Reading) -> Iterator[str]:
    endings = reading.happened("ending")
    if f"ending:{UNFINISHED}" in endings:
        yield f"{say(reading, f'ending:{UNFINISHED}')} of the games never ended, and were cut off."
    elif reading.variant.seats > 1 or len(endings) > 2:
        reason = reading.endings[endings[0].partition(":")[2]]
        if len(endings) == 1:
            yield f"Every game ended the same way: {reason}."
        else:
            yield f"The commonest ending, in {say(reading, endings[0])} of the games: {reason}."


def _length(reading: Reading) -> Iterator[str]:
    short, long = reading.turns_at(0.1), reading.turns_at(0.9)
    most = f"{short:,}" if short == long else f"from {short:,} to {long:,}"
    yield f"A game lasts {say(reading, 'turns')} turns on average, and four in five take {most}."


def _drama(reading: Reading) -> Iterator[str]:
    if "comebacks" in reading.estimates:
        changes = "the likelier result changes" if "win" in reading.measures else "the lead changes"
        followed = reading["comebacks"].games
        scope = f"In the first {followed:,} games" if followed < reading.games else "On average"
        yield (
            f"{scope}, {changes} {say(reading, 'lead_changes')} times a game, "
            f"and {say(reading, 'comebacks')} of the games are won in a comeback."
        )
    if reading.details:
        yield f"A decision offers {say(reading, 'branching')} moves on average."


def doubt(reading: Reading) -> Iterator[str]:
    if 0 < reading.games < _FEW_GAMES:
        yield f"With only {counted(reading.games, 'game')}, take all this as a first impression."


def main_measures(reading: Reading) -> list[str]:
    """The measures that a summary lists, in its order."""
    names = [name for kind in ("win", "bot", "seat", "draws") for name in reading.named(kind)]
    names += reading.happened("shared") + reading.named("edge") + reading.happened("ending")
    rest = ("turns", "moves", "lead_changes", "comebacks", "branching")
    return names + [name for name in rest if name in reading.estimates]


def headline_measures(readings: Sequence[Reading]) -> list[str]:
    """What variants are judged by, with no measure that only repeats another."""

    def gathered(kind: str, happened: bool = False) -> list[str]:
        named = Reading.happened if happened else Reading.named
        return list(dict.fromkeys(name for each in readings for name in named(each, kind)))

    scores, shares, endings = gathered("score"), gathered("share"), gathered("ending", True)
    names = gathered("win") + (scores[:1] if len(scores) == 2 else scores)
    names += gathered("draws", True) + gathered("shared", True)
    names += (
        gathered("first") if len(shares) == 2 or any(len(r.starters) > 1 for r in readings) else []
    )
    names += shares if len(shares) > 2 else []
    names += endings if len(endings) > 2 else []
    rest = ("turns", "lead_changes", "comebacks", "branching")
    return names + [name for kind in rest for name in gathered(kind)]


def table_of(reading: Reading, names: Sequence[str], head: str = "") -> Table:
    rows = [
        [reading.measures[name].label, *figures(reading.measures[name], reading[name])]
        for name in names
    ]
    return Table([head, "", "95% interval"], rows)


def tables_of(reading: Reading, chosen: Sequence[str] = ()) -> list[Table]:
    names = dict.fromkeys([*chosen, *main_measures(reading)])
    tables = [table_of(reading, [name for name in names if name in reading.estimates])]
    tables.append(table_of(reading, reading.happened("count"), "Times a game"))
    return [table for table in tables if table.rows]
