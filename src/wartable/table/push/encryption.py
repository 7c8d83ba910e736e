"""Encrypts a notice for one browser (RFC 8291) and signs the request (RFC 8292).

The `webpush` library does the encryption. Its own signature is not used: it leaves the port out of
`aud`, which has to be the whole origin, and it takes no `https:` address for `sub`.

This module is slow to import and is absent from the static edition, so import it only when needed.
"""

import time
from base64 import urlsafe_b64decode

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from wartable.engine import WartableError
from wartable.table.storage.push import KeyPair, Subscription

_SIGNATURE_SECONDS = 12 * 3600
_AUTH_BYTES = 16
_POINT_BYTES = 65
_PADDED_BYTES = 2_048
"""Every notice has this length, so a push service cannot tell one kind from another by its size."""


def new_key_pair() -> KeyPair:
    private, public, application_server_key = VAPID.generate_keys()
    return KeyPair(private.decode(), public.decode(), application_server_key)


def check_keys(subscription: Subscription) -> None:
    """Refuse the keys of a subscription if nothing could be encrypted for them."""
    try:
        point, auth = (
            urlsafe_b64decode(f"{key}==") for key in (subscription.p256dh, subscription.auth)
        )
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        is_sound = (len(point), len(auth)) == (_POINT_BYTES, _AUTH_BYTES)
    except ValueError:
        is_sound = False
    if not is_sound:
        raise WartableError("a subscription needs a P-256 point in p256dh and 16 bytes in auth")


def encrypt(json: bytes, subscription: Subscription, keys: KeyPair) -> bytes:
    """The body of a request, in the `aes128gcm` coding."""
    browser = {"auth": subscription.auth, "p256dh": subscription.p256dh}
    target = WebPushSubscription.model_validate(
        {"endpoint": subscription.endpoint, "keys": browser}
    )
    sender = WebPush(keys.private_pem.encode(), keys.public_pem.encode(), subscriber="unused")
    return bytes(sender.get(json.ljust(_PADDED_BYTES), target).encrypted)


def authorization(origin: str, contact: str | None, keys: KeyPair) -> str:
    """The `Authorization` header for the push service at `origin`."""
    claims = {"aud": origin, "exp": int(time.time()) + _SIGNATURE_SECONDS}
    token = jwt.encode(claims | ({"sub": contact} if contact else {}), keys.private_pem, "ES256")
    return f"vapid t={token}, k={keys.application_server_key}"
