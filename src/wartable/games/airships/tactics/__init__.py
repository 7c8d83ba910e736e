"""The bots of Airships, and its estimate of who will win."""

from dataclasses import replace
from functools import partial

from wartable.engine import BotMaker, Stream
from wartable.engine.view import Sampler

from ..rules.game import Airships, Rules
from .bots import CaptainBot, ExpertBot
from .heuristic import Captain
from .playouts import mean_standings
from .styles import BRAWLER, HUNTER, SKIRMISHER, medium_style

_ESTIMATE_WORK = 12_000

BOTS: dict[str, BotMaker] = {
    "easy": partial(CaptainBot, style=BRAWLER),
    "medium": CaptainBot,
    "expert": ExpertBot,
    "hunter": partial(CaptainBot, style=HUNTER),
    # Crew policies to study: the same captains, with every Crew put on one side.
    **{
        f"{name}-{side}": partial(CaptainBot, style=replace(style, atk_share=share))
        for name, style in (("easy", BRAWLER), ("medium", SKIRMISHER), ("hunter", HUNTER))
        for side, share in (("atk", 1.0), ("dfn", 0.0))
    },
}


def win_chances(state: Airships) -> list[float]:
    """Each seat's expected score if medium bots play on."""
    return estimate(lambda _: state.copy(), state.rules)


def estimate(sample: Sampler, rules: Rules) -> list[float]:
    """Likewise, over positions that are drawn from `sample`."""
    return mean_standings(sample, Captain(medium_style(rules), Stream(0)), _ESTIMATE_WORK)
