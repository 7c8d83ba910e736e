"""The lab's commands as functions."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from os import PathLike
from typing import TYPE_CHECKING, Any

from wartable.engine import Game, Record, Variant, find_entry
from wartable.lab.running.batch import Batch, Bots
from wartable.lab.running.run_study import Run
from wartable.lab.running.sample_size import Size
from wartable.lab.studies.simulation import Simulate, Simulation

# The other studies load when first wanted, so that a plain simulation starts sooner.
if TYPE_CHECKING:
    from wartable.lab.studies.comparison import Comparison, Contender
    from wartable.lab.studies.playtests import Playtests, Source
    from wartable.lab.studies.ranges import Vary
    from wartable.lab.studies.sweep import Sweep
    from wartable.lab.studies.tuning import Tuning

Rules = str | Variant | Game
"""A game's name, a variant such as the pick of `tune`, or a game in progress."""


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
    return run.conduct(Simulate.of(batch, Size.of(games, precision), details, measures))


def compare(
    game: Rules,
    *variants: "Contender | list[Contender]",
    bots: Bots = "easy",
    games: int | None = None,
    precision: float | str | None = None,
    seed: int = 0,
    measures: Sequence[str] = (),
    details: bool = False,
    preset: str | None = None,
    **settings: Any,
) -> "Comparison":
    """Play variants, such as "hard", "hit=5" or `{"hit": 5}`, on paired seeds against the first."""
    from wartable.lab.studies.comparison import Compare, read_contenders

    base, options, run = _settle(game, preset, settings)
    named = [one for each in variants for one in (each if isinstance(each, list) else [each])]
    rivals = read_contenders(named, base, base.overrides | options)
    return run.conduct(Compare.of(rivals, bots, seed, Size.of(games, precision), details, measures))


def sweep(
    game: Rules,
    vary: "Vary",
    *,
    bots: Bots = "easy",
    games: int | None = None,
    precision: float | str | None = None,
    seed: int = 0,
    measures: Sequence[str] = (),
    details: bool = False,
    preset: str | None = None,
    **settings: Any,
) -> "Sweep":
    """Play every value of one or two options, such as `{"markers": range(2, 7)}`."""
    from wartable.lab.studies.sweep import SweepOver

    base, _, run = _settle(game, preset, settings)
    size = Size.of(games, precision)
    return run.conduct(SweepOver.of(base, vary, bots, seed, size, details, measures))


def tune(
    game: Rules,
    vary: "Vary",
    targets: str | Sequence[str],
    *,
    bots: Bots = "easy",
    games: int | None = None,
    tries: int | None = None,
    seed: int = 0,
    details: bool = False,
    preset: str | None = None,
    **settings: Any,
) -> "Tuning":
    """Find the smallest change that meets targets such as "draws under 5%", and confirm it."""
    from wartable.lab.studies.tuning import Tune

    base, _, run = _settle(game, preset, settings)
    return run.conduct(Tune.of(base, vary, targets, bots, seed, games, tries, details))


def playtests(
    game: str, records: "Source | Iterable[Source]", *, details: bool = False
) -> "Playtests":
    """Study finished games: files, folders of them, or `Game` objects."""
    from wartable.lab.studies.playtests import study_playtests

    single = isinstance(records, str | PathLike | Record | Game)
    sources: list[Any] = [records] if single else list(records)  # type: ignore[arg-type]
    paths = [str(each) for each in sources if isinstance(each, str | PathLike)]
    return study_playtests(find_entry(game), sources, details, paths or ["FOLDER"])


def _settle(
    game: Rules, preset: str | None, settings: dict[str, Any]
) -> tuple[Variant, dict[str, Any], Run]:
    """The variant, the options among `settings`, and the way to run that the others describe."""
    running = {field.name for field in fields(Run)}
    options = {name: value for name, value in settings.items() if name not in running}
    run = Run(**{name: value for name, value in settings.items() if name in running})
    if isinstance(game, str):
        return Variant.of(game, preset, options), options, run
    rules = game.variant if isinstance(game, Game) else game
    return Variant.of(rules.entry, preset or rules.preset, rules.overrides | options), options, run
