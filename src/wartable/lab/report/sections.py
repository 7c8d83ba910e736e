"""What the report of each kind of study shows."""

from collections.abc import Iterator, Mapping, Sequence

from wartable.engine.words import listed
from wartable.lab.auditing.study import Audit
from wartable.lab.report import figures as draw
from wartable.lab.report.audit import audit_sections
from wartable.lab.report.blocks import Highlight, Picture, Pictures, Section
from wartable.lab.report.boards import heat_map, kinds_of_place, sample_games
from wartable.lab.report.plots import NEUTRAL, PLAIN, seat_colour
from wartable.lab.statistics.formatting import figures
from wartable.lab.statistics.results import Results
from wartable.lab.studies.comparison import Comparison
from wartable.lab.studies.findings import say, table_of
from wartable.lab.studies.playtests import WINS, Playtests
from wartable.lab.studies.simulation import Simulation
from wartable.lab.studies.skill import SkillMatch
from wartable.lab.studies.study import Study, TextTable
from wartable.lab.studies.sweep import Sweep
from wartable.lab.studies.tuning import Tuning

_HEAT = "The redder a space, the more often it happens there. Percentages are a space's share."
_MOST_MAPS, _MOST_SAMPLES, _MOST_IN_FULL = 8, 3, 4


def highlights(study: Study) -> list[Highlight]:
    """The few numbers that head the report of a single variant."""
    if len(study.readings) != 1 or not study.readings[0].games or isinstance(study, Sweep | Audit):
        return []
    results = study.readings[0]
    names = [
        *results.named("score")[:1],
        "win",
        "first",
        "draws",
        "turns",
        "comebacks",
        "branching",
    ]
    shown = [results.measures[name] for name in names if name in results.estimates][:4]
    return [Highlight(each.label, *figures(each, results[each.name])) for each in shown]


def sections_of(study: Study, boards: bool) -> Iterator[Section]:
    played = [results for results in study.readings if results.games]
    if isinstance(study, Audit):
        yield from audit_sections(study, boards)
    elif isinstance(study, Tuning):
        yield from _tuning(study, boards)
    elif not played:
        return
    elif isinstance(study, Simulation):
        yield from _variant(study.results, boards, study.skill)
    elif isinstance(study, Comparison):
        yield from _comparison(study, boards)
    elif isinstance(study, Sweep):
        yield from _sweep(study, boards)
    elif isinstance(study, Playtests):
        yield from _playtests(study, boards)


def _variant(results: Results, boards: bool, skill: Sequence[SkillMatch] = ()) -> Iterator[Section]:
    entry, rows = results.variant.entry, draw.rows_of
    seats, shares = (
        [
            row
            for at, name in enumerate(results.named(kind), 1)
            for row in rows(results, [name], seat_colour(entry, at))
        ]
        for kind in ("seat", "share")
    )
    matches = [
        (
            f"{match.bot} against {match.against}" if match.against else match.bot,
            measure,
            value,
            PLAIN,
        )
        for match in skill
        for _, measure, value, _ in rows(match.results, [match.measure])
    ]
    if results.happened("draws"):
        shares += rows(results, results.named("first")) * (len(results.starters) > 1)
    else:
        shares = rows(results, results.named("first"))
    fair = "The dashed line is a fair share."
    yield Section(
        "Who wins",
        [
            *draw.bars("Of all games", seats and seats + rows(results, ["draws"], NEUTRAL)),
            *draw.bars("Of the games with a winner", shares, fair),
            *draw.bars("By bot, a draw being split", rows(results, results.named("score")), fair),
            *draw.bars("How much skill matters", matches, "Each level's share of its games."),
            *draw.bars("How games end", _endings(results)),
        ],
    )
    yield Section("How games run", [draw.lengths(results), *draw.winner_path(results)])
    unused = [
        name.partition(":")[2].replace("_", " ")
        for name in results.named("count")
        if not results[name].value
    ]
    yield Section(
        "What gets used",
        [table for table in [_counts(results)] if table.rows],
        f"Never seen in these games: {listed(unused)}." if unused else "",
    )
    if boards:
        kinds = list(kinds_of_place(results).items())[:_MOST_MAPS]
        maps = [each for kind, title in kinds for each in heat_map(results, kind, title)]
        yield _places(maps, 2 if len(maps) % 2 == 0 and len(maps) % 3 else 3)
        yield Section("Sample games", sample_games(results, _MOST_SAMPLES))


def _places(maps: Sequence[Picture], across: int) -> Section:
    return Section("Where things happen", [Pictures(maps, across)] if maps else [], _HEAT)


def _endings(results: Results) -> list[draw.Row]:
    rows = draw.rows_of(results, results.happened("ending"))
    reasons = [results.endings[measure.name.partition(":")[2]] for _, measure, _, _ in rows]
    return [(why[:1].upper() + why[1:], *row[1:]) for why, row in zip(reasons, rows, strict=True)]


def _counts(results: Results) -> TextTable:
    kinds = {"count": "Times a game", "seen": "Games with any"}
    kinds |= {"winners": "Times by the winner"} if results.variant.seats > 1 else {}
    rows = [
        [
            results.measures[name].label,
            *(say(results, name.replace("count", kind, 1)) for kind in kinds),
        ]
        for name in results.named("count")
        if results[name].value
    ]
    return TextTable(["What", *kinds.values()], rows)


def _comparison(study: Comparison, boards: bool) -> Iterator[Section]:
    readings, labels = study.readings, study.names
    titles = [f"From “{labels[0]}” to “{label}”" for label in labels[1:]]
    yield Section(
        "What changes",
        [
            draw.gaps(title, found.values())
            for title, found in zip(titles, study.differences, strict=True)
        ],
        "Each game is paired with the game of the same dice in the first variant. A difference is "
        "real only if it stands out after allowing for everything that was compared.",
    )
    names = dict.fromkeys(name for found in study.differences for name in found)
    sides = [
        block
        for name in names
        for block in draw.bars(
            readings[0].measures[name].label,
            [
                (labels[at], each.measures[name], each[name], draw.variant_colour(at))
                for at, each in enumerate(readings)
                if name in each.estimates
            ],
        )
    ]
    yield Section("Side by side", [*sides, draw.lengths_side_by_side(readings, labels)])
    counts = list(dict.fromkeys(name for each in readings for name in each.happened("count")))
    real = [[each for each in found.values() if not each.noise] for found in study.judged(counts)]
    yield Section(
        "What gets used differently",
        [draw.gaps(title, found) for title, found in zip(titles, real, strict=True) if found],
        "Times a game. Counts that differ by no more than noise are left out.",
    )
    if boards:
        yield from _boards_side_by_side(dict(zip(labels[:_MOST_IN_FULL], readings, strict=False)))


def _boards_side_by_side(readings: Mapping[str, Results]) -> Iterator[Section]:
    kinds = [pair for each in readings.values() for pair in kinds_of_place(each).items()]
    maps = [
        picture
        for kind, title in list(dict.fromkeys(kinds))[:2]
        for label, each in readings.items()
        for picture in heat_map(each, kind, f"{title}: {label}")
    ]
    yield _places(maps, 3 if len(readings) == 3 else 2)
    games = [game for label, each in readings.items() for game in sample_games(each, 1, label)]
    yield Section("Sample games", games)


def _sweep(study: Sweep, boards: bool) -> Iterator[Section]:
    charts = [block for measure in study.measures for block in draw.sweep_chart(study, measure)]
    yield Section("What changes", charts, "Bands and whiskers are 95% intervals.")
    if len(study.question.ranges) == 2:
        yield Section("Every variant", [draw.sweep_grid(study, each) for each in study.measures])
    else:
        yield Section("Every variant", study.tables())
    if boards:
        ends = next(iter(study.cells)), next(reversed(study.cells))
        yield from _boards_side_by_side({study.name_of(cell): study[cell] for cell in ends})


def _tuning(study: Tuning, boards: bool) -> Iterator[Section]:
    if study.confirmation and study.pick:
        before, pick = study.question.check(study.readings[0]).checks, study.name_of(study.pick)
        yield Section(
            "The targets, on a fresh seed",
            [draw.against_target(*both, pick) for both in zip(before, study.checks, strict=True)],
            "The shaded stretch is the target. The search never saw these games.",
        )
    yield Section(
        "The search",
        [study.tries_table(30)] if study.trials else [],
        "A try stops as soon as its result is clear. The best of many tries is flattered by luck, "
        "so trust the fresh games over these.",
    )
    if study.confirmation and study.pick and study.changes(study.pick):
        yield from _comparison(study.confirmation, boards)
    elif study.confirmation:
        yield from _variant(study.readings[0], boards)


def _playtests(study: Playtests, boards: bool) -> Iterator[Section]:
    players = [(name, WINS, wins, PLAIN) for name, wins in study.players.items()]
    yield Section("The players", list(draw.bars("Games won", players[:20])))
    for at, results in enumerate(study.readings):
        label = f"{results.variant.label}: " * (len(study.readings) > 1)
        if at >= _MOST_IN_FULL:
            yield Section(results.variant.label, [table_of(results, results.main_rates)])
            continue
        for section in _variant(results, boards):
            yield section._replace(title=label + section.title.lower()) if label else section
    left_out = [[reason] for reason in study.left_out]
    yield Section("Left out", [TextTable(["Why"], left_out, prose=True)] if left_out else [])
