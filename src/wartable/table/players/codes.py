"""Codes that a person may have to type, such as K7QM-2XWP-9RTD.

They use Crockford's base 32, which has no letter that looks like a digit. Twelve characters hold 60
bits, which is enough for a code that soon expires; one that lasts has 24.
"""

import secrets
import unicodedata

from wartable.table.matches.tokens import digest

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUP = 4


def new_code(groups: int) -> str:
    return "-".join(
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP)) for _ in range(groups)
    )


def code_digest(typed: str) -> str:
    """The same for a code however it was typed: in any case, with any dashes or spaces."""
    letters = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return digest("".join(filter(str.isalnum, letters)))
