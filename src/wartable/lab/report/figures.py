"""Measures as bars, charts and grids."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from statistics import median

from wartable.engine.options import spell_value
from wartable.lab.report import plots
from wartable.lab.report.blocks import Bar, Bars, Chart, Grid, Shaded
from wartable.lab.report.plots import Line, Scale
from wartable.lab.running.replay_measures import HUNDREDTHS, STAGES
from wartable.lab.statistics.formatting import figures
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.measures import Measure
from wartable.lab.statistics.results import Results
from wartable.lab.statistics.targets import Check
from wartable.lab.studies.comparison import Difference
from wartable.lab.studies.sweep import Cell, Sweep
from wartable.lab.studies.wording import settings

Row = tuple[str, Measure, Estimate, int]
"""A label, what was measured, its value, and a colour."""
_MOST_BINS = 30
_SHADES = 5


def rows_of(results: Results, names: Iterable[str], colour: int = plots.PLAIN) -> list[Row]:
    return [(results.measures[n].label, results.measures[n], results[n], colour) for n in names]


def bars(title: str, rows: Sequence[Row], note: str = "") -> Iterator[Bars]:
    """Rows on one scale; nothing if there are none."""
    if not rows:
        return
    top = 1.0 if rows[0][1].is_rate else max(estimate.high for _, _, estimate, _ in rows)
    drawn = [
        Bar(label, plots.bar(value, Scale(0, top), colour, measure.fair), *figures(measure, value))
        for label, measure, value, colour in rows
    ]
    yield Bars(title, drawn, note)


def gaps(title: str, differences: Iterable[Difference]) -> Bars:
    """Each difference about a line at zero. The rates share a scale."""
    differences = list(differences)
    reach = {each.measure.name: max(-each.gap.low, each.gap.high) for each in differences}
    rates = [reach[each.measure.name] for each in differences if each.measure.is_rate]
    rows = []
    for each in differences:
        end = 1.1 * (max(rates) if each.measure.is_rate else reach[each.measure.name])
        colour = plots.NEUTRAL if each.noise else plots.PLAIN
        plot = plots.bar(each.gap, Scale(-end, end), colour, mark=0, filled=False)
        rows.append(
            Bar(each.measure.label, plot, *figures(each.measure, each.gap, True), each.verdict)
        )
    return Bars(title, rows)


def against_target(before: Check, after: Check, pick: str) -> Bars:
    target = after.target
    known = [(n, c) for n, c in (("As it stands", before), (pick, after)) if c.estimate]
    ends = [end for end in after.bounds if abs(end) < float("inf")]
    ends += [
        end
        for _, check in known
        if check.estimate
        for end in (check.estimate.low, check.estimate.high)
    ]
    scale = Scale(min(0, *ends), 1.0 if target.is_rate else 1.15 * max(ends))
    rows = [
        Bar(
            name,
            plots.bar(check.estimate, scale, -(check is before), band=check.bounds, filled=False),
            *figures(check.measure, check.estimate),
            check.verdict,
        )
        for name, check in known
        if check.estimate and check.measure
    ]
    return Bars(f"{target.label} {target.wanted}", rows)


def lengths(results: Results) -> Chart:
    first, width, shares = _binned([results])
    title = "How long games last"
    note = f"Half of the games take {results.turns_at(0.5):,} turns or fewer."
    return Chart(title, plots.histogram(title, shares[0], first, width), "Turns", note=note)


def lengths_side_by_side(readings: Sequence[Results], labels: Sequence[str]) -> Chart:
    first, width, shares = _binned(readings)
    middles = [first + at * width + (width - 1) / 2 for at in range(len(shares[0]))]
    series = [
        Line(
            label,
            variant_colour(at),
            list(zip(middles, map(Estimate.exactly, shares[at]), strict=True)),
        )
        for at, label in enumerate(labels)
    ]
    turns = plots.whole_ticks(first, middles[-1])
    plot = plots.lines("How long games last", series, turns, True, dots=len(middles) < 15)
    return Chart("How long games last", plot, "Turns", [line[:2] for line in series])


def variant_colour(at: int) -> int:
    """Grey for the first variant, which the others are measured against."""
    return (at - 1) % plots.COLOURS if at else plots.NEUTRAL


def _binned(readings: Sequence[Results]) -> tuple[int, int, list[list[float]]]:
    """The first bin's start, the width of a bin, and each variant's share of games in each."""
    every = [turns for results in readings for turns in results.tally.lengths]
    first, last = min(every), max(every)
    width = ceil((last - first + 1) / _MOST_BINS)
    # Where one seat wins on odd turns and the other on even, bins of an odd width would zigzag.
    width += width > 1 and width % 2
    shares = [[0.0] * ((last - first) // width + 1) for _ in readings]
    for bins, results in zip(shares, readings, strict=True):
        for turns, times in results.tally.lengths.items():
            bins[(turns - first) // width] += times / results.games
    return first, width, shares


def winner_path(results: Results) -> Iterator[Chart]:
    """The mean chance that the winner had, at each stage of the games with one winner."""
    sums: Counter[str] = Counter()
    for (name, _), total in results.tally.sums.items():
        sums[name] += total
    if not (won := sums["staged"]):
        return
    totals = [sums[f"stage:{stage}"] for stage in range(STAGES + 1)]
    path = [(at, Estimate.exactly(total / won / HUNDREDTHS)) for at, total in enumerate(totals)]
    title, stages = (
        "When a game is decided",
        [(0, "start"), (STAGES / 2, "halfway"), (STAGES, "end")],
    )
    plot = plots.lines(title, [Line("", plots.PLAIN, path)], stages, is_rate=True, whole=True)
    note = (
        "The winner's estimated chance, on average. The later it rises, the longer a game is open."
    )
    yield Chart(title, plot, "", note=note)


def sweep_chart(study: Sweep, measure: Measure) -> Iterator[Chart | Bars]:
    """A measure along the first option, with a line for each value of the second if it has few."""
    first, *second = study.question.ranges
    values = study.values_of(measure.name)
    if not first.ordered and not second:
        rows = [(study.name_of(cell), measure, value, 0) for cell, value in values.items()]
        yield from bars(measure.label, rows)
    elif first.ordered and (not second or len(second[0].values) <= plots.COLOURS):
        series = [
            Line(
                "".join(settings(zip((each.name for each in second), rest, strict=True))),
                colour,
                [(int(cell[0]), value) for cell, value in values.items() if cell[1:] == rest],
            )
            for colour, rest in enumerate(dict.fromkeys(cell[1:] for cell in values))
        ]
        marks = [(float(value), spell_value(value)) for value in first.values]
        plot = plots.lines(measure.label, series, marks, measure.is_rate, dots=len(marks) <= 30)
        yield Chart(measure.label, plot, first.name, [line[:2] for line in series if second])


def sweep_grid(study: Sweep, measure: Measure) -> Grid:
    down, across = study.question.ranges
    values = study.values_of(measure.name)
    like = max(values.values(), key=lambda each: each.margin)
    ends = [each.value for each in values.values()]
    # A range that is all noise stays pale.
    scale = Scale(
        min(ends), max(*ends, min(ends) + 4 * median(each.margin for each in values.values()))
    )

    def shaded(cell: Cell) -> Shaded | None:
        if cell not in values:
            return None
        shade = round(_SHADES * scale.at(values[cell].value) / 100)
        return Shaded(*figures(measure, values[cell], like=like), shade)

    rows = [
        (f"{down.name}={spell_value(row)}", [shaded((row, v)) for v in across.values])
        for row in down.values
    ]
    return Grid(measure.label, settings((across.name, value) for value in across.values), rows)
