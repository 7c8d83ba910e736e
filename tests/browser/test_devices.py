"""One player with several devices, and notices to a closed tab."""

import json

import pytest
from playwright.sync_api import expect

from tests.push_service import PushService
from tests.serving import Table, body_of, until

pytestmark = pytest.mark.slow

# A real subscription would come from the browser's own push service, which tests must not reach.
SUBSCRIBE = """
const given = %s;
const subscription = { ...given, toJSON: () => given, unsubscribe: async () => true };
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribedWith = applicationServerKey;
  return subscription;
};
PushManager.prototype.getSubscription = async () => localStorage.subscribedWith && subscription;
"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.getRegistration("static/")).getNotifications();
  return shown.map(({ title, body, data }) => [title, body, data]);
}"""


def use_code(screen, code):
    screen.go("#/devices").page.get_by_label("Link code or recovery code").fill(code)
    screen.click("Use the code")


def test_a_link_lets_two_devices_play_all_games_until_one_is_cut_off(screens, table):
    red, yellow = table.match("connect_four", ["human"] * 2)
    laptop, phone = screens().sit(red), screens(phone=True)
    laptop.go("#/").click("Devices and notices", "Link another device")
    link = laptop.page.get_by_label("Link for your other device").input_value()
    phone.go(link).click("Link this device")
    laptop.sees("The other device is linked.", ".toasts")
    phone.click("Your move in 1 game")
    phone.press("drop 1")
    yellow.wait()
    yellow.play("drop 2")
    laptop.go(f"#/match/{red.match}").press("drop 1")
    phone.shows(yellow.wait())

    phone.go("#/new/icbm").click("Start the game")
    solo = phone.viewer
    laptop.go("#/").find(f'.match-row[data-match="{solo.match}"] a').click()
    laptop.headline("Your move")

    laptop.go("#/devices").find('[aria-label^="Cut off"]').click()
    laptop.click("Cut it off")
    phone.sees("you are a spectator")
    phone.go("#/").sees("This device has been cut off.", ".toasts")
    phone.forgive("401")
    assert solo.get().status_code == 401
    laptop.go(f"#/match/{solo.match}").headline("Your move")


def test_a_recovery_code_brings_the_games_back_to_a_cleared_browser(screens, table):
    red, _ = table.match("connect_four", ["human"] * 2)
    old = screens(phone=True).sit(red)
    old.go("#/devices").click("Make a recovery code")
    code = old.find(".code").inner_text()
    assert code in old.saves("Save as a file").path().read_text("utf-8")
    old.click("I have kept it")
    old.audit()
    old.click("Leave")
    old.find("dialog .primary").click()
    expect(old.find(".device-rows")).to_have_count(0)
    old.go("#/").sees("Games that you start or join will wait for you here.")
    old.forgive("401")

    use_code(old, code[:-4])
    old.sees("This table has no such code.")
    old.forgive("403")
    use_code(old, code.lower().replace("-", " "))
    old.sees("Your move in 1 game")


def test_a_notice_reaches_a_closed_tab_and_names_the_match(screens, tmp_path):
    with (
        PushService(tmp_path) as service,
        Table(tmp_path, *service.flags, "--limit", "notice_seconds=1", env=service.env) as table,
    ):
        inbox = service.inbox(body_of(table.http.get("/api/push"))["key"])
        red, yellow = table.match("connect_four", ["human"] * 2, pace="slow")
        phone = screens(table, phone=True, permissions=["notifications"])
        phone.context.add_init_script(SUBSCRIBE % json.dumps(inbox.subscription))
        phone.sit(yellow).click("Tell me when it is my move")
        expect(phone.button("Tell me when it is my move")).to_have_count(0)
        assert phone.page.evaluate("localStorage.subscribedWith") == inbox.server_key
        phone.page.goto("about:blank")
        red.play("drop 1")
        notice = inbox.next()

        devtools, workers = phone.context.new_cdp_session(phone.page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda said: workers.extend(said["registrations"]),
        )
        devtools.send("ServiceWorker.enable")
        until(lambda: phone.page.evaluate("true") and workers)
        message = {"origin": table.url, "registrationId": workers[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", {**message, "data": json.dumps(notice)})
        phone.go("#/devices").sees("On for this device")
        shown = until(lambda: phone.page.evaluate(SHOWN))
        assert shown == [["Your move in Connect Four", "Against Red.", f"#/match/{red.match}"]]
        phone.click("Switch notices off")
        expect(phone.button("Switch notices on")).to_be_visible()
        phone.page.goto("about:blank")
