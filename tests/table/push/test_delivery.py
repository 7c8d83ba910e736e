"""How notices are handed to a push service: a mock on loopback, which decrypts them."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from tests.devices import Device
from tests.push_service import PushService, decrypt, from_base64
from tests.serving import body_of, code_of, until

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(table, pair):
    """Yellow's."""
    return Device(table, pair[1])


@pytest.fixture
def inbox(phone, service):
    return phone.subscribe(service)


def send_test(device):
    body_of(device.ask("POST", "/subscription/test"))


def test_the_mock_decrypts_the_example_in_rfc_8291():
    body = from_base64(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
        "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
        "lcy4a-fN"
    )
    secret = int.from_bytes(from_base64("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    key, auth = ec.derive_private_key(secret, ec.SECP256R1()), from_base64("BTBZMqHH6r4Tts7J_aSIgg")
    assert decrypt(body, key, auth) == b"When I grow up, I want to be a watermelon"


def test_a_notice_is_signed_and_the_service_learns_neither_its_kind_nor_its_match(
    phone, inbox, pair
):
    send_test(phone)
    assert inbox.next()["kind"] == "test"
    length = len(inbox.last.body)
    pair[0].play("drop 1")
    assert inbox.next()["match"] == pair[0].match
    assert inbox.claims["sub"] == "mailto:host@example.org"
    assert len(inbox.last.body) == length and pair[0].match not in str(inbox.last.headers)


def test_a_service_that_the_host_has_not_added_and_unusable_keys_are_refused(
    phone, service, tmp_path
):
    with PushService(tmp_path) as other:
        refusal = phone.ask("PUT", "/subscription", **other.inbox("").subscription)
    assert "known push services" in refusal.json()["detail"]
    sound = service.inbox("").subscription
    for keys in ({"auth": "abc"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "é"}, {"p256dh": ""}):
        answer = phone.ask("PUT", "/subscription", **sound | {"keys": sound["keys"] | keys})
        assert code_of(answer) == (400, "bad_input")
    assert not phone.player()["devices"][0]["notices"]


def test_a_redirect_is_not_followed(phone, inbox, service, pair):
    elsewhere = service.inbox(inbox.server_key)
    for status in (302, 307):
        inbox.answers.append((status, {"Location": elsewhere.subscription["endpoint"]}))
        send_test(phone)
        inbox.next()
    pair[0].play("drop 1")
    assert inbox.next()["kind"] == "move" and elsewhere.pushes.empty()


def test_retry_after_holds_back_that_device_and_no_other(phone, inbox, service, pair):
    other = phone.linked().subscribe(service)
    other.answers.append((429, {"Retry-After": "3600"}))
    inbox.answers.append((429, {"Retry-After": "3"}))
    pair[0].play("drop 1")
    refused, refused_at = inbox.next(), inbox.last.at
    assert other.next() == refused
    send_test(phone)
    assert inbox.next() == refused and inbox.last.at - refused_at > 2.9
    assert inbox.next()["kind"] == "test" and other.pushes.empty()


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(phone, inbox, status):
    inbox.answers.append((status, {}))
    send_test(phone)
    until(lambda: not phone.player()["devices"][0]["notices"])
    assert code_of(phone.ask("POST", "/subscription/test")) == (409, "not_now")


def test_a_service_that_hangs_delays_no_move_and_a_stale_notice_is_not_sent_again(
    phone, inbox, pair
):
    red, yellow = pair
    inbox.may_answer.clear()
    inbox.answers.append((503, {"Retry-After": "1"}))
    red.play("drop 1")
    assert inbox.next()["kind"] == "move"
    yellow.play("drop 2")
    assert "cannot be reached" not in phone.table.log.read_text("utf-8"), "the move waited it out"
    inbox.may_answer.set()
    send_test(phone)
    assert inbox.next()["kind"] == "test"
    red.post("/resign")
    assert inbox.next()["kind"] == "result"
