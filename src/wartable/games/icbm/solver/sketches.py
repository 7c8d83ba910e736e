"""The sketched tables of a layout, and the promise by which layouts are ranked.

Working them out takes a browser many seconds, so those of the presets ship in `sketches.npz`, which
`./run icbm_sketches` writes. A layout and its mirror image share one sketch.
"""

from functools import cache, lru_cache
from math import prod
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..rules.game import Scenario
from .induction import SKETCH, Study
from .layouts import mirrored
from .limits import choices_a_wave, collect
from .tables.stages import Stage, Timetable
from .tables.table import Table
from .tables.volleys import CityVolley, Volley
from .tables.wave import Numbers
from .upper_bounds import promise

SHIPPED: Final = Path(__file__).with_name("sketches.npz")
_MOST_WORK: Final = 16_000_000
"""Stages times the choices of a wave: some seconds of sketching."""
_MOST_STAGES: Final = 200

Tables = dict[Stage, Table]
Arrays = dict[str, NDArray[Any]]


@lru_cache(maxsize=64)
def promise_of(timetable: Timetable, layout: int) -> float:
    layout = min(layout, mirrored(layout, timetable.scenario.grid.columns))
    shipped = _shipped(timetable.scenario, "promises")
    return promise(timetable, layout) if shipped is None else float(shipped[layout])


@lru_cache(maxsize=24)
def tables_of(timetable: Timetable, layout: int) -> Tables:
    """The table of each stage, the last stage first. Raises OutOfReachError if they are many."""
    study = study_of(timetable, layout)
    twin = mirrored(layout, timetable.scenario.grid.columns)
    if twin < layout:
        return _reflect(study, tables_of(timetable, twin))
    return _unpack(study, layout) or dict(study.tables(lambda share: None))


def study_of(timetable: Timetable, layout: int) -> Study:
    most = min(_MOST_STAGES, _MOST_WORK // choices_a_wave(timetable.scenario))
    legs = collect(timetable.legs(Stage(layout, 1, (1,)), [timetable.wave.arrivals]), most)
    return Study(timetable, legs, SKETCH)


def _reflect(study: Study, twins: Tables) -> Tables:
    """A layout's tables from those of its mirror image."""
    timetable, tables = study.timetable, {}
    wave = timetable.wave
    states = np.array([wave.states.numbers[way[::-1]] for way in wave.states.numbers])

    def images(volley: Volley, image: Volley) -> Numbers:
        """For each outcome of a volley, its mirror image among those of the other."""
        if isinstance(volley, CityVolley) and isinstance(image, CityVolley):
            fates = [image.fates.index(mirrored(fate, wave.columns)) for fate in volley.fates]
            return np.array([*fates, len(fates)])
        return states

    for stage in reversed(study.legs):
        twin = stage._replace(cities=mirrored(stage.cities, wave.columns))
        tables[stage] = table = Table(twins[twin].core, study.axes(stage))
        outcomes = map(images, timetable.volleys(stage), timetable.volleys(twin))
        for axis, other, image in zip(table.axes, twins[twin].axes, outcomes, strict=True):
            assert other.basis is not None
            axis.basis = other.basis[other.places()[image[axis.outcomes]]]
    return tables


def pack(timetable: Timetable, layouts: list[int]) -> Arrays:
    """What ships for a game, worked out afresh: each layout's promise, and the best's tables."""
    scenario = timetable.scenario
    promises = np.zeros(2**scenario.grid.columns)
    promises[layouts] = [promise(timetable, layout) for layout in layouts]
    best = int(promises.argmax())
    tables = [table for _, table in study_of(timetable, best).tables(lambda share: None)]
    blocks: list[Any] = [b for each in tables for b in (each.core, *(a.basis for a in each.axes))]
    return {
        _key(scenario, "promises"): promises,
        _key(scenario, f"ranks-{best}"): np.concatenate([table.core.shape for table in tables]),
        _key(scenario, f"entries-{best}"): np.concatenate(blocks, axis=None).astype(np.float32),
    }


def _unpack(study: Study, layout: int) -> Tables:
    """The tables that ship for a layout, if any do."""
    scenario, tables = study.timetable.scenario, Tables()
    ranks, entries = (_shipped(scenario, f"{part}-{layout}") for part in ("ranks", "entries"))
    if ranks is None or entries is None:
        return tables
    next_rank, rest = iter(ranks.tolist()).__next__, entries.astype(float)

    def take(*shape: int) -> NDArray[Any]:
        nonlocal rest
        block, rest = np.split(rest, [prod(shape)])
        return block.reshape(shape)

    for stage in reversed(study.legs):
        tables[stage] = table = Table(take(*[next_rank() for _ in stage.rows]), study.axes(stage))
        for axis, rank in zip(table.axes, table.core.shape, strict=True):
            axis.basis = take(len(axis), rank)
    return tables


def _key(scenario: Scenario, part: str) -> str:
    return "-".join([*(str(value) for _, value in sorted(scenario.options.items())), part])


@cache
def _names() -> frozenset[str]:
    with np.load(SHIPPED) as arrays:
        return frozenset(arrays.files)


@lru_cache(maxsize=8)
def _shipped(scenario: Scenario, part: str) -> NDArray[Any] | None:
    if _key(scenario, part) not in _names():
        return None
    with np.load(SHIPPED) as arrays:
        return np.asarray(arrays[_key(scenario, part)])
