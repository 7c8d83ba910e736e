"""A push service on loopback that is also the browser: it checks and decrypts what it gets.

It is written from RFCs 8030, 8291 and 8292, and shares no code with the library that the table
sends with. A test holds its decryption to the example in RFC 8291.
"""

import hmac
import ipaddress
import json
import re
import secrets
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tests.serving import PATIENCE


def to_base64(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def from_base64(text):
    return urlsafe_b64decode(f"{text}==")


def point_of(private_key):
    form = serialization.PublicFormat.UncompressedPoint
    return private_key.public_key().public_bytes(serialization.Encoding.X962, form)


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


def decrypt(body, private_key, auth):
    salt, record_size, sender, record = body[:16], body[16:20], body[21:86], body[86:]
    assert body[20] == len(sender) and len(record) < int.from_bytes(record_size)
    shared = private_key.exchange(ec.ECDH(), key_at(sender))
    secret = hkdf(auth, shared, b"WebPush: info\0" + point_of(private_key) + sender, 32)
    key = hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
    nonce = hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def verify(authorization, server_key):
    """The claims of a VAPID header that this key has signed."""
    token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", authorization).groups()
    head, claims, signature = map(from_base64, token.split("."))
    assert key == server_key and json.loads(head)["alg"] == "ES256"
    halves = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
    signed = token.rpartition(".")[0].encode()
    key_at(from_base64(key)).verify(
        utils.encode_dss_signature(*halves), signed, ec.ECDSA(hashes.SHA256())
    )
    return json.loads(claims)


@dataclass
class Push:
    headers: Message
    body: bytes
    at: float


class Inbox:
    """One browser's subscription. `answers` has the `(status, headers)` for its next requests."""

    def __init__(self, origin, server_key):
        self.origin, self.server_key = origin, server_key
        self.path = f"/push/{secrets.token_urlsafe()}"
        self.private_key, self.auth = (
            ec.generate_private_key(ec.SECP256R1()),
            secrets.token_bytes(16),
        )
        self.pushes, self.answers = Queue(), []
        self.may_answer = threading.Event()
        self.may_answer.set()

    @property
    def subscription(self):
        """As a browser's `PushSubscription.toJSON` gives it."""
        keys = {"p256dh": to_base64(point_of(self.private_key)), "auth": to_base64(self.auth)}
        return {"endpoint": self.origin + self.path, "expirationTime": None, "keys": keys}

    def next(self):
        """The next notice, once its request has passed a push service's checks."""
        self.last = push = self.pushes.get(timeout=PATIENCE)
        self.claims = verify(push.headers["Authorization"], self.server_key)
        assert self.claims["aud"] == self.origin
        assert 0 < self.claims["exp"] - time.time() <= 86_400
        assert push.headers["Content-Encoding"] == "aes128gcm" and len(push.body) <= 4_096
        assert push.headers["TTL"].isdigit() and push.headers["Urgency"] in ("normal", "high")
        assert re.fullmatch(r"[\w-]{1,32}", push.headers["Topic"], re.ASCII)
        return json.loads(decrypt(push.body, self.private_key, self.auth))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox = self.server.inboxes[self.path]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers = inbox.answers.pop(0) if inbox.answers else (201, {})
        inbox.pushes.put(Push(self.headers, body, time.monotonic()))
        inbox.may_answer.wait(PATIENCE)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        """A client that followed a redirect would come here."""
        self.do_POST()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    """Serves HTTPS. Start a table with `flags` and `env` to let it send here."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        certificate = write_certificate(folder / "push-service.pem")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.origin = f"https://127.0.0.1:{self.server_port}"
        self.flags, self.env = ["--push-service", self.origin], {"SSL_CERT_FILE": str(certificate)}
        self.inboxes = {}

    def inbox(self, server_key):
        inbox = Inbox(self.origin, server_key)
        self.inboxes[inbox.path] = inbox
        return inbox

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def write_certificate(path):
    """A self-signed certificate for loopback, with its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=mock")
    now, day = datetime.now(UTC), timedelta(days=1)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(loopback, critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path
