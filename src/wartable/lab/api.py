"""The lab's commands as functions."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from os import PathLike
from typing import Any, TypeVar

from wartable.engine import Game, Record, Variant, find_entry
from wartable.lab.auditing.study import Inspect
from wartable.lab.reported import Audit, Comparison, Playtests, Reported, Simulation, Sweep, Tuning
from wartable.lab.run_study import Interrupted, RunSettings
from wartable.lab.running.batch import Batch, Bots
from wartable.lab.studies.comparison import Compare, Contender, read_contenders
from wartable.lab.studies.playtest_files import Source
from wartable.lab.studies.playtests import study_playtests
from wartable.lab.studies.ranges import Vary
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.simulation import Simulate
from wartable.lab.studies.study import Question, Study
from wartable.lab.studies.sweep import SweepOver
from wartable.lab.studies.tuning import Tune

R = TypeVar("R", bound=Reported)
Rules = str | Variant | Game
"""A game's name, a variant such as the pick of `tune`, or a game in progress."""


def audit(
    game: Rules,
    *,
    quick: bool = False,
    bots: Bots | None = None,
    seed: int = 0,
    preset: str | None = None,
    **settings: Any,
) -> Audit:
    """Find a game's flaws, and for each the smallest change of options that mends it."""
    variant, _, run = _settle(game, preset, settings)
    return _answer(run, Inspect.of(variant, seed, quick, bots), Audit)


def simulate(
    game: Rules,
    bots: Bots = "easy",
    games: int | None = None,
    *,
    precision: float | str | None = None,
    seed: int = 0,
    measures: Sequence[str] = (),
    details: bool = False,
    preset: str | None = None,
    **settings: Any,
) -> Simulation:
    """Play a batch. Given a `Game`, every game starts from its position."""
    variant, _, run = _settle(game, preset, settings)
    start = Game(variant, game.moves if isinstance(game, Game) else ())
    batch = Batch.of(start, bots, seed)
    question = Simulate.of(batch, SampleSize.of(games, precision), details, measures)
    return _answer(run, question, Simulation)


def compare(
    game: Rules,
    *variants: Contender | list[Contender],
    bots: Bots = "easy",
    games: int | None = None,
    precision: float | str | None = None,
    seed: int = 0,
    measures: Sequence[str] = (),
    details: bool = False,
    preset: str | None = None,
    **settings: Any,
) -> Comparison:
    """Play variants, such as "hard", "hit=5" or `{"hit": 5}`, on paired seeds against the first."""
    base, options, run = _settle(game, preset, settings)
    named = [one for each in variants for one in (each if isinstance(each, list) else [each])]
    rivals = read_contenders(named, base, base.overrides | options)
    question = Compare.of(rivals, bots, seed, SampleSize.of(games, precision), details, measures)
    return _answer(run, question, Comparison)


def sweep(
    game: Rules,
    vary: Vary,
    *,
    bots: Bots = "easy",
    games: int | None = None,
    precision: float | str | None = None,
    seed: int = 0,
    measures: Sequence[str] = (),
    details: bool = False,
    preset: str | None = None,
    **settings: Any,
) -> Sweep:
    """Play every value of one or two options, such as `{"markers": range(2, 7)}`."""
    base, _, run = _settle(game, preset, settings)
    size = SampleSize.of(games, precision)
    question = SweepOver.of(base, vary, bots, seed, size, details, measures)
    return _answer(run, question, Sweep)


def tune(
    game: Rules,
    vary: Vary,
    targets: str | Sequence[str],
    *,
    bots: Bots = "easy",
    games: int | None = None,
    tries: int | None = None,
    seed: int = 0,
    details: bool = False,
    preset: str | None = None,
    **settings: Any,
) -> Tuning:
    """Find the smallest change that meets targets such as "draws under 5%", and confirm it."""
    base, _, run = _settle(game, preset, settings)
    question = Tune.of(base, vary, targets, bots, seed, games, tries, details)
    return _answer(run, question, Tuning)


def playtests(game: str, records: Source | Iterable[Source], *, details: bool = False) -> Playtests:
    """Study finished games: files, folders of them, or `Game` objects."""
    single = isinstance(records, str | PathLike | Record | Game)
    sources: list[Any] = [records] if single else list(records)  # type: ignore[arg-type]
    paths = [str(each) for each in sources if isinstance(each, str | PathLike)]
    return Playtests.of(study_playtests(find_entry(game), sources, details, paths or ["FOLDER"]))


def _answer(run: RunSettings, question: Question[Study], kind: type[R]) -> R:
    try:
        return kind.of(run.answer(question))
    except Interrupted as stop:
        stop.study = stop.study and kind.of(stop.study)
        raise


def _settle(
    game: Rules, preset: str | None, settings: dict[str, Any]
) -> tuple[Variant, dict[str, Any], RunSettings]:
    """The variant, the options among `settings`, and the way to run that the others describe."""
    running = {field.name for field in fields(RunSettings)}
    options = {name: value for name, value in settings.items() if name not in running}
    run = RunSettings(**{name: value for name, value in settings.items() if name in running})
    if isinstance(game, str):
        return Variant.of(game, preset, options), options, run
    rules = game.variant if isinstance(game, Game) else game
    return Variant.of(rules.entry, preset or rules.preset, rules.overrides | options), options, run
