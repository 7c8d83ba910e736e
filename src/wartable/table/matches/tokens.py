"""Tokens and invites. They have 192 random bits, so a plain hash is enough to store them safely."""

import secrets
from hashlib import sha256

_ID_LETTERS = "abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def new_token() -> str:
    return secrets.token_hex(24)


def derive_token(invite: str, key: str) -> str:
    """The same token for the same invite and key, so that a claim can be repeated."""
    return digest(f"{digest(invite)} {key}")[:48]


def digest(token: str) -> str:
    """What the table keeps in place of a token."""
    return sha256(token.encode(errors="replace")).hexdigest()


def new_match_id() -> str:
    """Unguessable too, since whoever knows it may watch."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))
