"""What the bots learnt from self-play. `./run nanobots_training` writes the file."""

import json
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path

from .evaluation import Network
from .style import Style

FILE = Path(__file__).with_name("learnt.json")


@dataclass(frozen=True)
class Knowledge:
    styles: list[dict[str, float]]
    """The portfolio. The first is calm."""
    reckless: dict[str, float]
    """The style of the weakest bots, which training leaves alone."""
    direct: list[float]
    hidden: list[list[float]]
    calibration: list[float]

    @classmethod
    def read(cls, path: Path) -> "Knowledge":
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")

    @cached_property
    def network(self) -> Network:
        return Network(self.direct, self.hidden)

    @cached_property
    def portfolio(self) -> list[Style]:
        return [Style(weights) for weights in self.styles]


@cache
def shipped() -> Knowledge:
    return Knowledge.read(FILE)
