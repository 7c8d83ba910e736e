"""How hard each bot thinks, and which mistakes it makes. Budgets count work, never time."""

from dataclasses import dataclass, replace

from ..rules.notation import ROLL, STEADY
from ..rules.pieces import SHIP_NAMES


@dataclass(frozen=True)
class Level:
    drafts: int = 1
    """How many whole turns it tries."""
    finalists: int = 1
    """How many of them meet the enemy's replies."""
    trials: int = 0
    """The assaults that it plans in search of a win, its own or the enemy's."""
    solving: int = 0
    """The solver's work on a win of its own."""
    vetting: int = 0
    """The work that it has in all to search its best turns for a win of the enemy's."""
    parries: int = 0
    """How often it starts on more drafts, when the enemy has a win against the best so far."""
    reckless: bool = False
    """Whether it attacks without a thought for its own core."""
    lapses: float = 0.0
    """The chance that it overlooks what a ship could attack."""
    combines: bool = True
    """Whether it thinks of clusters and of feeding a ship."""
    on_boarding: int | None = None
    """STEADY or ROLL, for a bot that always says so."""
    shunned: int = 0
    """A size of ship to do without."""


LADDER = {
    "beginner": Level(trials=4, reckless=True, combines=False),
    "easy": Level(trials=8, reckless=True, lapses=0.07),
    "casual": Level(drafts=15, trials=12, lapses=0.05),
    "medium": Level(drafts=36, trials=400, parries=2),
    "strong": Level(drafts=80, finalists=5, trials=2_000, vetting=150_000, parries=4),
    "expert": Level(
        drafts=260, finalists=12, trials=12_000, solving=1_000_000, vetting=1_000_000, parries=12
    ),
}


def experiments(level: Level) -> dict[str, Level]:
    """Bots that answer a designer's questions, by each keeping to one habit."""
    return {
        "always-steady": replace(level, on_boarding=STEADY),
        "always-roll": replace(level, on_boarding=ROLL),
        **{
            f"no-{name.lower()}": replace(level, shunned=size)
            for size, name in enumerate(SHIP_NAMES)
            if size
        },
    }
