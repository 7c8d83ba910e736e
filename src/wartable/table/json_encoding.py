"""JSON as the table sends it. A `Raw` is a part that has been encoded already."""

from collections.abc import Iterable
from typing import Any

from msgspec import Raw, json

Json = dict[str, Any]

encode = json.Encoder().encode


def array_of(encoded: Iterable[bytes]) -> Raw:
    return Raw(b"[%b]" % b",".join(filter(None, encoded)))
