"""Which endpoints are accepted. These tests only read text, and connect to nothing."""

import time
from email.utils import formatdate

import pytest

from wartable.engine import WartableError
from wartable.table.push.delivery import seconds_to_wait
from wartable.table.push.settings import PushSettings


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a-b_c:d",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb%3d",
    ],
)
def test_the_browsers_services_are_accepted(endpoint):
    assert "".join(PushSettings().split(endpoint)) == endpoint


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://examplepush.apple.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a b",
        "https://127.0.0.1/a",
        "https://push.example.org:444/a",
        "",
    ],
)
def test_any_other_endpoint_is_refused(endpoint):
    with pytest.raises(WartableError, match="known push services"):
        PushSettings.read(["https://push.example.org"], None, None).split(endpoint)


def test_the_host_adds_a_service_and_a_contact_as_people_type_them():
    settings = PushSettings.read([" HTTPS://Push.example.org:443/ "], " host@example.org", None)
    assert settings.split("https://push.example.org/a") == ("https://push.example.org", "/a")
    assert settings.contact == "mailto:host@example.org"
    assert PushSettings.read([], None, "https://example.org").contact == "https://example.org"
    assert PushSettings.read([], None, "http://example.org").contact is None
    for given in (
        "push.example.org",
        "http://push.example.org",
        "https://example.org/a",
        "https://example.org:0",
    ):
        with pytest.raises(WartableError, match="--push-service takes"):
            PushSettings.read([given], None, None)
    with pytest.raises(WartableError, match="--push-contact takes"):
        PushSettings.read([], "me", None)


def test_retry_after_is_seconds_or_a_date():
    assert seconds_to_wait(" 120") == 120
    assert 3_000 < seconds_to_wait(formatdate(time.time() + 3_600, usegmt=True)) <= 3_600
    assert {seconds_to_wait(text) for text in ("", "soon", "-5", formatdate(0, usegmt=True))} == {0}
