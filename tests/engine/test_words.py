"""Numbers and lists in sentences."""

import pytest

from wartable.engine.words import counted, listed


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((1, "city"), "1 city"),
        ((3, "city"), "3 cities"),
        ((2, "day"), "2 days"),
        ((10_000, "game"), "10,000 games"),
        ((0, "die", "dice"), "0 dice"),
    ],
)
def test_a_count_has_the_right_plural(arguments, text):
    assert counted(*arguments) == text


def test_a_list_ends_with_and():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
