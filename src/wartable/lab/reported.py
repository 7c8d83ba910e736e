"""Studies as the Python API returns them: the data, with methods that draw its report."""

from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Self

from wartable.engine.files.textfiles import write_whole
from wartable.lab.auditing import study as audit
from wartable.lab.studies import comparison, playtests, simulation, sweep, tuning
from wartable.lab.studies.study import Study


class Reported(Study):
    """In a notebook a study shows its report, and `print` gives its summary.

    The report's libraries load only when it is first wanted.
    """

    @classmethod
    def of(cls, study: Study) -> Self:
        return cls(**{field.name: getattr(study, field.name) for field in fields(study)})

    def html(self) -> str:
        """The report: one page that needs no other file."""
        from wartable.lab.report import whole_page

        return whole_page(self)

    def save_report(self, path: str | PathLike[str]) -> None:
        write_whole(Path(path), self.html())

    def __str__(self) -> str:
        from wartable.lab.report.terminal import plain_text

        return plain_text(self)

    def _repr_html_(self) -> str:
        from wartable.lab.report import framed

        return framed(self)


class Audit(audit.Audit, Reported):
    pass


class Simulation(simulation.Simulation, Reported):
    pass


class Comparison(comparison.Comparison, Reported):
    pass


class Sweep(sweep.Sweep, Reported):
    pass


class Tuning(tuning.Tuning, Reported):
    pass


class Playtests(playtests.Playtests, Reported):
    pass
