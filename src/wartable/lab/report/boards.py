"""The parts of a report that show the real board: heat maps and sample games."""

import re
from base64 import b64encode
from collections.abc import Iterator
from math import log
from statistics import median

from wartable.engine import CHANCE, Game, Record, Variant
from wartable.engine.display.pictures import FONT, SVG, overlaid, points, tag, text
from wartable.engine.layout import Layout, find_layout
from wartable.engine.words import counted, listed
from wartable.lab.report import plots
from wartable.lab.report.blocks import Chart, Picture, Replay
from wartable.lab.running.replay_measures import follow_chances, judge_record
from wartable.lab.running.tally import Sample
from wartable.lab.statistics.formatting import percent
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.results import Results

_RAMP = ((255, 243, 176), (255, 160, 50), (194, 24, 91))
_VIEW_BOX = re.compile(r"viewBox=[\"']" + r"[\s,]*(-?[\d.]+)" * 4)
_MOST_LABELLED = 120
_MOST_LINES = 400
_FRAMES = 4


def kinds_of_place(results: Results) -> dict[str, str]:
    """The kinds of event to map, with a heading each: the game's choice, or the commonest."""
    places = results.places
    if named := results.variant.entry.hooks.statistics.PLACES:
        return {kind: heading for kind, heading in named.items() if kind in places}
    commonest = sorted(places, key=lambda kind: -sum(places[kind].values()))
    return {kind: kind.replace("_", " ").capitalize() for kind in commonest}


def heat_map(results: Results, kind: str, title: str) -> Iterator[Picture]:
    """Nothing, if the game brings no layout or the event never happened."""
    variant, times = results.variant, results.places.get(kind)
    layout = find_layout(variant)
    if not layout or not times:
        return
    total, most = sum(times.values()), max(times.values())
    # The middling space gets a middling colour, whether the spread is flat or has one peak.
    contrast = min(2.5, max(0.4, log(0.4) / log(min(0.99, median(times.values()) / most))))
    shapes, labels = [], []
    for space in (space for space in layout.spaces if space.name in times):
        heat = (times[space.name] / most) ** contrast
        paint = {"fill": _colour(heat), "fill_opacity": 0.6 + 0.35 * heat}
        shapes.append(tag("polygon", points=points(space.outline), **paint))
        if len(layout.spaces) <= _MOST_LABELLED and (
            share := round(100 * times[space.name] / total)
        ):
            size = 0.36 * min(max(ends) - min(ends) for ends in zip(*space.outline, strict=True))
            halo = {"stroke": "#1d232b", "stroke_width": size / 5, "paint_order": "stroke"}
            look = {"fill": "#fff", "font_weight": "bold", "stroke_linejoin": "round"}
            labels.append(text(f"{share}%", space.x, space.y, size, **halo, **look))
    busiest = sorted(times, key=lambda name: -times[name])[:3]
    where = listed([f"{name} ({percent(times[name] / total)})" for name in busiest])
    note = f"{total / results.games:,.2f} a game; most on {where}."
    yield Picture(title, _address(overlaid(_board(variant, layout), shapes + labels)), note)


def _board(variant: Variant, layout: Layout) -> str:
    """The game's own picture if every space lies within it, and else the bare spaces."""
    xs, ys = zip(*(corner for space in layout.spaces for corner in space.outline), strict=True)
    if variant.entry.hook("art", "draw", None):
        picture = Game(variant).view().svg()
        if box := _VIEW_BOX.search(picture.partition("<svg")[2].partition(">")[0]):
            left, top, width, height = map(float, box.groups())
            across = left - 1 <= min(xs) and max(xs) <= left + width + 1
            if across and top - 1 <= min(ys) and max(ys) <= top + height + 1:
                return picture
    margin = max(layout.width, layout.height) / 100
    left, top = min(0, *xs) - margin, min(0, *ys) - margin
    width, height = max(layout.width, *xs) + margin - left, max(layout.height, *ys) + margin - top
    look = {"fill": "#f6f2e8", "stroke": "#868c96", "stroke_width": margin / 3}
    spaces = [tag("polygon", points=points(space.outline), **look) for space in layout.spaces]
    view_box = f"{left:g} {top:g} {width:g} {height:g}"
    return tag("svg", *spaces, xmlns=SVG, viewBox=view_box, font_family=FONT)


def _colour(heat: float) -> str:
    cool, hot, mix = (*_RAMP[:2], 2 * heat) if heat < 0.5 else (*_RAMP[1:], 2 * heat - 1)
    return "#" + "".join(f"{round(a + (b - a) * mix):02x}" for a, b in zip(cool, hot, strict=True))


def _address(content: str, kind: str = "image/svg+xml") -> str:
    return f"data:{kind};base64,{b64encode(content.encode(errors='replace')).decode()}"


def record_address(record: Record) -> str:
    return _address(str(record), "application/toml")


def sample_games(results: Results, most: int, label: str = "") -> list[Replay]:
    """A game with the commonest ending, the greatest comeback, the shortest, and other endings."""
    endings = results.happened("ending")
    titles = dict.fromkeys(endings[:1], "A game with the commonest ending")
    titles |= {"comeback": "The greatest comeback", "shortest": "The shortest game"}
    titles |= dict.fromkeys(endings[1:], "A game with another ending")
    chosen: dict[int, tuple[str, Sample]] = {}
    for reason, title in titles.items():
        if sample := results.tally.samples.get(reason):
            chosen.setdefault(sample.number, (f"{title}: {label}" if label else title, sample))
    return [replay(results, title, sample) for title, sample in list(chosen.values())[:most]]


def replay(results: Results, title: str, sample: Sample) -> Replay:
    variant, batch = results.variant, results.batch
    game, skip = Game(variant, sample.moves), len(batch.opening) if batch else 0
    turns = judge_record(game, skip).numbers["turns"]
    chances = follow_chances(game, skip, turns)
    result = game.outcome.text if game.outcome else "It was not played to its end."
    notes: dict[str, object] = {"result": result}
    source = results.sources[sample.number] if results.sources else f"Game {sample.number}"
    if batch:
        notes["players"] = players = batch.seatings[sample.number % batch.rotations]
        if batch.rotations > 1:
            source += f" ({', '.join(players)}, in seat order)"
    story = [
        event.text
        for index in range(skip, min(len(game.played), skip + 10 * _MOST_LINES))
        for event in game.told(index)
    ]
    if len(story) > _MOST_LINES:
        story[_MOST_LINES:] = ["… and so on: the record has every move."]
    return Replay(
        title,
        f"{source}, {counted(turns, 'turn')}. {result}",
        list(_frames(game, [played for played, _ in chances])),
        _chart_chances(game, chances),
        story,
        record_address(game.record(**notes)),
        f"{variant.entry.name}-{sample.number}.toml",
    )


def _frames(game: Game, turns: list[int]) -> Iterator[Picture]:
    """Positions spread over the game. `turns` is how many moves precede each turn."""
    stops = [turns[round(at * (len(turns) - 1) / _FRAMES)] for at in range(1, _FRAMES + 1)]
    for played in dict.fromkeys(stops):
        position = game.after(played)
        last = played == len(game.played) and position.state.to_move != CHANCE
        yield Picture(
            "The end" if last else f"After move {played:,}", _address(position.view().svg())
        )


def _chart_chances(game: Game, chances: list[tuple[int, list[float]]]) -> Chart:
    entry = game.variant.entry
    series = [
        plots.Line(
            entry.seat_name(seat),
            plots.seat_colour(entry, seat) if game.variant.seats > 1 else plots.PLAIN,
            [(played, Estimate.exactly(each[seat - 1])) for played, each in chances],
        )
        for seat in range(1, game.variant.seats + 1)
    ]
    title, moves = "Estimated chances", plots.whole_ticks(chances[0][0], chances[-1][0])
    plot = plots.lines(title, series, moves, is_rate=True, whole=True)
    return Chart(title, plot, "Moves played", [(line.name, line.colour) for line in series])
