"""JSON as the table sends it. A `Fragment` is a part that has been encoded already."""

from collections.abc import Iterable
from typing import Any

import orjson

Json = dict[str, Any]


def encode(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)


def array_of(encoded: Iterable[bytes]) -> orjson.Fragment:
    return orjson.Fragment(b"[%b]" % b",".join(filter(None, encoded)))
