"""Switching notices on and off."""

from functools import partial
from typing import Annotated, cast

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from wartable.table.api.access import NEEDS_TOKEN, seated
from wartable.table.api.guard import answer
from wartable.table.api.routes.players.devices import device_of, spend_a_try
from wartable.table.api.routes.requests import Word
from wartable.table.api.routes.responses import Answer
from wartable.table.push.delivery import Notice
from wartable.table.push.notifier import Notifier
from wartable.table.refusal import RefusalError
from wartable.table.storage.push import Subscription

router = APIRouter(prefix="/api", tags=["Notices"])
_route = partial(router.api_route, response_model=Answer, openapi_extra=NEEDS_TOKEN)


class BrowserKeys(BaseModel):
    p256dh: Word
    auth: Word


class BrowserSubscription(BaseModel):
    """What a browser's `PushSubscription.toJSON` gives."""

    endpoint: Annotated[str, Field(max_length=2_000)]
    keys: BrowserKeys


class PushKey(Answer):
    key: str
    """The `applicationServerKey` to subscribe with."""


def _notifier(request: Request) -> Notifier:
    return cast(Notifier, request.app.state.notifier)


@router.get("/push", response_model=PushKey)
async def get_push_key(request: Request) -> Response:
    """The table's public key for Web Push."""
    return answer({"key": (await _notifier(request).outbox.keys()).application_server_key})


@_route("/player/subscription", methods=["PUT"])
async def subscribe(request: Request, body: BrowserSubscription) -> Response:
    """Send this device the notices of all its player's seats. Takes a device's token."""
    device_of(request)
    outbox = _notifier(request).outbox
    subscription = Subscription(body.endpoint, body.keys.p256dh, body.keys.auth)
    await outbox.check(subscription)
    outbox.store.subscribe(device_of(request).id, subscription)
    return answer({})


@_route("/player/subscription", methods=["DELETE"])
async def unsubscribe(request: Request) -> Response:
    """Send this device no more notices."""
    store = _notifier(request).outbox.store
    if subscription := store.subscription(device_of(request).id):
        store.unsubscribe(subscription.endpoint)
    return answer({})


@_route("/player/subscription/test", methods=["POST"])
async def send_test_notice(request: Request) -> Response:
    """Send this device a notice, to see whether it arrives."""
    outbox, device = _notifier(request).outbox, device_of(request)
    spend_a_try(request)
    if outbox.store.subscription(device.id) is None:
        raise RefusalError("not_now", "Notices are switched off for this device.")
    outbox.send(device.id, Notice("test", "Notices work", "You will hear when a game needs you."))
    return answer({})


@_route("/matches/{match_id}/seen", methods=["POST"])
async def note_seen(request: Request, match_id: str) -> Response:
    """Say, with a seat's token, that its player is looking, and needs no notice of what is new."""
    _notifier(request).note_seen(*await seated(request, match_id))
    return answer({})
