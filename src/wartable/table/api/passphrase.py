"""The passphrase that a host may ask of whoever starts a match."""

import unicodedata
from hmac import compare_digest
from urllib.parse import unquote_to_bytes

from wartable.engine import WartableError
from wartable.table.limits import Allowance
from wartable.table.refusal import RefusalError

HEADER = "wartable-passphrase"
_MOST_CHARACTERS = 200
_GUESSES_A_MINUTE = 10
_APOSTROPHES = str.maketrans("‘’“”", "''\"\"")


class Passphrase:
    def __init__(self, text: str) -> None:
        self._expected = _as_typed_anywhere(text)
        if not self._expected or len(text) > _MOST_CHARACTERS:
            raise WartableError(f"a passphrase has 1 to {_MOST_CHARACTERS} characters")
        rate, limit = _GUESSES_A_MINUTE, f"{_GUESSES_A_MINUTE} guesses at the passphrase a minute"
        self._guesses = Allowance(rate / 60, rate, limit)

    def check(self, header: str | None, address: str | None) -> None:
        """Refuse unless the header holds it, percent-encoded or not. Only wrong guesses count."""
        if not header:
            detail = "This table asks for a passphrase to start a game. Its host can tell you."
            raise RefusalError("passphrase", detail)
        self._guesses.spend(address)
        sent = header.encode("latin-1")
        readings = (raw.decode(errors="replace") for raw in (sent, unquote_to_bytes(sent)))
        if not any(compare_digest(_as_typed_anywhere(text), self._expected) for text in readings):
            raise RefusalError("passphrase", "That is not this table's passphrase.")
        self._guesses.spend(address, -1)


def _as_typed_anywhere(text: str) -> bytes:
    """A phone's keyboard adds capitals, spaces and curly quotes of its own."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_APOSTROPHES)
    return " ".join(plain.split()).encode(errors="replace")
