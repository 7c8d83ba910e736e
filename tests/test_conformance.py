"""Replay agrees at every position with traces from a separate implementation of the rules."""

import gzip
import json
from pathlib import Path

import pytest

from wartable.engine import read_record
from wartable.engine.game import positions

pytestmark = pytest.mark.rules

RECORDS = sorted((Path(__file__).parent / "conformance").glob("*.toml"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_replay_agrees_with_the_trace(path):
    with gzip.open(path.with_suffix(".trace.jsonl.gz"), "rt") as lines:
        trace = [json.loads(line) for line in lines]
    for played, (game, expected) in enumerate(
        zip(positions(read_record(path)), trace, strict=True)
    ):
        found = json.loads(json.dumps(game.position()))
        found["legal"].sort()
        expected["legal"].sort()
        found["state"] = {key: found["state"][key] for key in expected["state"]}
        assert {key: found[key] for key in expected} == expected, f"after {played} moves"
