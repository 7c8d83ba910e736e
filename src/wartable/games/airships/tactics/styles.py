"""The captains' characters. Their numbers come from self-play at the standard size."""

from dataclasses import replace

from ..rules.game import Rules
from .heuristic import Style

BRAWLER = Style(
    atk_share=0.5,
    greed=1.1,
    sated=0.7,
    grind=0.7,
    envy=0.7,
    bulk=0.45,
    finish=0.25,
    spite=0.1,
    fear=0.0,
    chase=0.5,
    whim=0.3,
)
"""Easy: goes for the strongest ship that it can hurt, and never minds who can hurt it."""

SKIRMISHER = Style(
    atk_share=0.5,
    greed=1.2,
    sated=0.7,
    grind=0.4,
    envy=0.8,
    bulk=0.6,
    finish=0.6,
    spite=0.2,
    fear=0.3,
    chase=0.3,
    whim=0.05,
)
"""Medium: picks its fights, and keeps out of range where it can."""

HUNTER = replace(BRAWLER, greed=9.0, grind=0.4, envy=0.0, finish=0.0, spite=0.0)
"""A yardstick: fills its hold whatever happens, then shoots at whoever is easiest to hit."""

_LURKER = replace(SKIRMISHER, atk_share=0.0, greed=1.5, envy=1.2, finish=1.1, fear=0.55, chase=0.0)
_VULTURE = replace(SKIRMISHER, atk_share=0.6, envy=-0.5, finish=3.0, spite=0.6, fear=0.45)
_GUNNER = replace(SKIRMISHER, atk_share=1.0, envy=0.6, finish=1.1, spite=0.4, fear=0.55, chase=0.0)
_WARY = replace(SKIRMISHER, atk_share=0.45)


def _hiding_pays(rules: Rules) -> bool:
    return rules.most_hull_wins and not rules.wear


def medium_style(rules: Rules) -> Style:
    return _WARY if _hiding_pays(rules) else SKIRMISHER


def expert_styles(rules: Rules) -> list[Style]:
    """The one to trust comes first."""
    if _hiding_pays(rules):
        return [_LURKER, _VULTURE, _GUNNER, SKIRMISHER]
    return [_GUNNER, _VULTURE, _LURKER, SKIRMISHER]
