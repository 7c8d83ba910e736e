"""The one property suite, which `wartable check` runs too, over every game in the catalogue."""

import pytest

from wartable.checking.runner import check_variants
from wartable.engine import Variant, catalogue
from wartable.engine.variant import telling_variants

SHORT = {"nanobots": {"turn_limit": 12}, "airships": {"hull": 3}}


@pytest.mark.rules
@pytest.mark.parametrize("entry", catalogue(), ids=lambda entry: entry.name)
def test_a_short_game_keeps_every_promise(entry):
    assert check_variants([Variant.of(entry, None, SHORT.get(entry.name))], games=1) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant",
    [variant for entry in catalogue() for variant in telling_variants(entry)],
    ids=lambda variant: f"{variant.entry.name}: {variant.label}",
)
def test_every_preset_and_each_end_of_each_option_keeps_every_promise(variant):
    assert check_variants([variant], games=1, seed=1) == []
