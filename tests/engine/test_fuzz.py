"""Damaged records and moves are read, or refused in one short line; they never crash."""

import random

import pytest

from tools.trials.fuzz import damage_moves, damage_records

pytestmark = pytest.mark.slow


def test_damaged_records():
    assert set(damage_records(random.Random(1), 1_500)) >= {"read", "bad_record", "bad_notation"}


@pytest.mark.rules
def test_damaged_moves():
    assert set(damage_moves(random.Random(1), 4_000)) == {"read", "bad_notation", "illegal_move"}
