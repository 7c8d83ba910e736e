"""The finished games of a study, on disk, so that it goes on after Ctrl-C or a crash.

A study asks for the same runs of games in the same order each time. The file holds the totals of
each run so far, and a study that starts again is handed those instead of playing.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path

from wartable.engine import WartableError
from wartable.engine.errors import too_new
from wartable.engine.files.textfiles import decode, tidy, write_whole
from wartable.lab.running.tally import Totals

FORMAT = 1


@dataclass(frozen=True)
class Checkpoint:
    study: str
    """A digest of what was asked, and of the code that answers."""
    runs: tuple[Totals, ...] = field(default=())
    csv_bytes: int = 0
    """How much of the CSV file belongs to these games."""

    @property
    def games(self) -> int:
        return sum(tally.games for run in self.runs for tally in run.tallies)

    def save(self, path: Path) -> None:
        kept = {"format": FORMAT, "study": self.study, "csv_bytes": self.csv_bytes}
        write_whole(path, json.dumps(kept | {"runs": [run.to_json() for run in self.runs]}))


def read_checkpoint(path: Path) -> Checkpoint:
    try:
        kept = json.loads(tidy(decode(path.read_bytes())))
        if (version := kept["format"]) <= FORMAT:
            runs = tuple(map(Totals.from_json, kept["runs"]))
            return Checkpoint(str(kept["study"]), runs, int(kept["csv_bytes"]))
    except OSError as error:
        raise WartableError(f"cannot read {path}: {error.strerror or error}") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise WartableError(f"{path} is not a checkpoint of the lab, or it is damaged") from None
    raise WartableError(f"{path}: {too_new(version, FORMAT)}")


def usual_place(study: str) -> Path:
    """Where a study's checkpoint goes unless the user names a file."""
    from platformdirs import user_cache_path

    return user_cache_path("wartable", appauthor=False) / "lab" / f"{study}.json"
