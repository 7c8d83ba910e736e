"""What all studies share: a question that plays games, and its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from wartable.lab.running.batch import Batch
from wartable.lab.running.runner import Runner
from wartable.lab.statistics.results import Results

FORMAT = 1
"""The version of what `to_json` gives."""


class TextTable(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    prose: bool = False
    """Whether the cells are sentences, and not figures."""


class Step(NamedTuple):
    """How far a study has come."""

    doing: str
    done: float
    total: float


@dataclass(frozen=True, repr=False)
class Study:
    """An answer, as data and sentences. `wartable.lab.report` draws it."""

    step: Step | None
    """None once it is complete."""

    kind: ClassVar[str]
    """The command that makes such a study."""

    @property
    def readings(self) -> tuple[Results, ...]:
        """The games of each variant."""
        raise NotImplementedError

    @property
    def complete(self) -> bool:
        return self.step is None

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def method(self) -> str:
        """Who played how many games, in a sentence."""
        raise NotImplementedError

    @property
    def command(self) -> str:
        """The command that gives this answer again."""
        raise NotImplementedError

    @property
    def findings(self) -> list[str]:
        raise NotImplementedError

    @property
    def summary(self) -> list[str]:
        """What a report opens with."""
        return self.findings

    def tables(self) -> list[TextTable]:
        raise NotImplementedError

    def facts(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        about = {"complete": self.complete, "findings": self.findings, "command": self.command}
        return {"format": FORMAT, "study": self.kind} | self.facts() | about

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}>"


S_co = TypeVar("S_co", bound=Study, covariant=True)


class Question(Protocol[S_co]):
    """All that decides an answer, and nothing of how the work is shared out."""

    @property
    def batches(self) -> tuple[Batch, ...]: ...

    @property
    def details(self) -> bool: ...

    def answer(self, runner: Runner) -> Iterator[S_co]:
        """The answer as it fills in. The last is complete."""
