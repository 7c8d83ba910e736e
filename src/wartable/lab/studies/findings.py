"""What the games of one variant show, in plain sentences."""

from collections.abc import Iterator, Sequence

from wartable.engine.words import counted, listed
from wartable.lab.running.batch import UNFINISHED
from wartable.lab.statistics.formatting import figures, percent, spell
from wartable.lab.statistics.intervals import Estimate, clearly_apart
from wartable.lab.statistics.measures import is_share
from wartable.lab.statistics.results import Results
from wartable.lab.studies.study import TextTable

_FEW_GAMES = 30


def describe(results: Results) -> list[str]:
    if not results.games:
        return []
    parts = (_winners, _first_mover, _seats, _draws, _endings, _length, _drama, _sameness)
    return [sentence for part in parts for sentence in part(results)]


def say(results: Results, name: str) -> str:
    return spell(results.measures[name], results[name]) if name in results.estimates else "none"


def stands_out(estimate: Estimate, fair: float, among: int = 1) -> bool:
    """Whether it is clearly not `fair`, allowing for its being the most extreme of several."""
    return clearly_apart(estimate, Estimate.exactly(fair), among)


def _winners(results: Results) -> Iterator[str]:
    if "win" in results.measures:
        who = f"The {results.batch.names[0]} bot wins" if results.batch else "The players won"
        yield f"{who} {say(results, 'win')} of the games."
    if scores := results.named("score"):
        fair = {name: results.measures[name].fair or 1.0 for name in scores}
        best = max(scores, key=lambda name: results[name].value / fair[name])
        bot = best.partition(":")[2]
        clear = stands_out(results[best], fair[best], 1 if len(scores) == 2 else len(scores))
        verdict = f"The {bot} bot does" if clear else f"No bot is clearly ahead. {bot} does"
        drawn = ", a draw being split among all" if results["draws"].value else ""
        yield (
            f"{verdict} best: it scores {say(results, best)}{drawn}, "
            f"where {percent(fair[best])} would be level."
        )


def _first_mover(results: Results) -> Iterator[str]:
    if "first" not in results.estimates:
        return
    first, fair = results["first"], 1 / results.variant.seats
    moving = "Moving next" if results.batch and results.batch.opening else "Moving first"
    if stands_out(first, fair):
        verdict = f"{moving} is {'an advantage' if first.value > fair else 'a handicap'}"
    else:
        verdict = f"{moving} gives no edge that these games can show"
    yield (
        f"{verdict}: that seat takes {say(results, 'first')} of the wins, "
        f"where {percent(fair)} is fair."
    )


def _seats(results: Results) -> Iterator[str]:
    shares = results.named("share")
    one_starter = len(results.starters) == 1
    if len(shares) < (3 if one_starter else 2):
        return
    uneven = any(stands_out(results[name], 1 / len(shares), len(shares)) for name in shares)
    worst, *_, best = sorted(shares, key=lambda name: results[name].value)
    seat = {name: results.variant.entry.seat_name(at) for at, name in enumerate(shares, 1)}
    yield (
        f"{'The seats are uneven' if uneven else 'The seats differ by no more than noise'}: "
        f"{seat[best]} takes {say(results, best)} of the wins, "
        f"and {seat[worst]} {say(results, worst)}."
    )


def _draws(results: Results) -> Iterator[str]:
    if "draws" not in results.estimates:
        return
    if results["draws"].value:
        yield f"{say(results, 'draws')} of the games are drawn."
    else:
        yield f"No game was drawn, so draws are under {percent(results['draws'].high)}."
    if results["shared"].value:
        yield f"{say(results, 'shared')} of the games end in a shared win."


def _endings(results: Results) -> Iterator[str]:
    endings = results.happened("ending")
    if f"ending:{UNFINISHED}" in endings:
        yield f"{say(results, f'ending:{UNFINISHED}')} of the games never ended, and were cut off."
    elif results.variant.seats > 1 or len(endings) > 2:
        reason = results.endings[endings[0].partition(":")[2]]
        if len(endings) == 1:
            yield f"Every game ended the same way: {reason}."
        else:
            yield f"The commonest ending, in {say(results, endings[0])} of the games: {reason}."


def _length(results: Results) -> Iterator[str]:
    if results["turns"].is_constant:
        yield f"Every game lasted {counted(results.turns_at(1), 'turn')}."
        return
    short, long = results.turns_at(0.1), results.turns_at(0.9)
    most = f"{short:,}" if short == long else f"from {short:,} to {long:,}"
    yield f"A game lasts {say(results, 'turns')} turns on average, and four in five take {most}."


def _drama(results: Results) -> Iterator[str]:
    if "comebacks" in results.estimates:
        changes = "the likelier result changes" if "win" in results.measures else "the lead changes"
        followed = results["comebacks"].games
        scope = f"In the first {followed:,} games" if followed < results.games else "On average"
        yield (
            f"{scope}, {changes} {say(results, 'lead_changes')} times a game, "
            f"and {say(results, 'comebacks')} of the games are won in a comeback."
        )
    if results.details:
        value, interval = figures(results.measures["branching"], results["branching"])
        yield f"A decision offers {value} moves on average ({interval})."


def _sameness(results: Results) -> Iterator[str]:
    if results["moves"].is_constant and len(results.tally.outcomes) == 1:
        yield (
            "Every game had the same result and length. If neither the rules nor the bots use "
            "chance, they are one game played over and over, and the intervals mean nothing."
        )


def doubt(results: Results) -> Iterator[str]:
    if 0 < results.games < _FEW_GAMES:
        yield f"With only {counted(results.games, 'game')}, take all this as a first impression."


def unlike_seats(readings: Sequence[Results], names: Sequence[str]) -> Iterator[str]:
    """Where the number of seats varies, each variant's seats are judged by its own fair share."""
    contests = [each for each in readings if each.named("share")]
    if len({each.variant.seats for each in readings}) < 2 or not contests:
        return
    tests = sum(each.variant.seats for each in contests)
    uneven = [
        f"“{name}”"
        for name, each in zip(names, readings, strict=True)
        if any(
            stands_out(each[seat], 1 / each.variant.seats, tests) for seat in each.named("share")
        )
    ]
    verdict = f"the seats are uneven in {listed(uneven)}" if uneven else "no seat stands out"
    yield (
        "A fair share of the wins depends on the number of seats, so shares are not compared "
        f"across it. Against each variant's own fair share, {verdict}."
    )


def main_measures(results: Results) -> list[str]:
    """The measures that a summary lists, in its order."""
    names = [name for kind in ("win", "bot", "seat", "draws") for name in results.named(kind)]
    names += results.happened("shared") + results.named("edge") + results.happened("ending")
    rest = ("turns", "moves", "lead_changes", "comebacks", "branching")
    return names + [name for name in rest if name in results.estimates]


def headline_measures(readings: Sequence[Results]) -> list[str]:
    """What variants are judged by, with no measure that only repeats another."""

    def gathered(kind: str, happened: bool = False) -> list[str]:
        named = Results.happened if happened else Results.named
        return list(dict.fromkeys(name for each in readings for name in named(each, kind)))

    scores, shares, endings = gathered("score"), gathered("share"), gathered("ending", True)
    names = gathered("win") + (scores[:1] if len(scores) == 2 else scores)
    names += gathered("draws", True) + gathered("shared", True)
    if len({each.variant.seats for each in readings}) > 1:
        # A fair share differs among them, but a fair edge is 0 for any number of seats.
        names, shares = [name for name in names if not is_share(name)] + gathered("edge"), []
    names += (
        gathered("first")
        if len(shares) == 2 or (shares and any(len(r.starters) > 1 for r in readings))
        else []
    )
    names += shares if len(shares) > 2 else []
    names += endings if len(endings) > 2 else []
    rest = ("turns", "lead_changes", "comebacks", "branching")
    return names + [name for kind in rest for name in gathered(kind)]


def table_of(results: Results, names: Sequence[str], head: str = "") -> TextTable:
    rows = [
        [results.measures[name].label, *figures(results.measures[name], results[name])]
        for name in names
    ]
    return TextTable([head, "", "95% interval"], rows)


def tables_of(results: Results, chosen: Sequence[str] = ()) -> list[TextTable]:
    names = dict.fromkeys([*chosen, *main_measures(results)])
    tables = [table_of(results, [name for name in names if name in results.estimates])]
    tables.append(table_of(results, results.happened("count"), "Times a game"))
    return [table for table in tables if table.rows]
