"""The host's page, and the passphrase."""

import pytest
from playwright.sync_api import expect

from tests.serving import Table, code_of

pytestmark = pytest.mark.slow


def test_the_host_gives_a_new_link_and_ends_and_deletes_a_game(screens, table):
    red, _ = table.match("connect_four", ["human", "human"])
    red.post("/name", name="<b>Ann</b>")
    host = screens(phone=True).go("#/host")
    page = host.page
    page.get_by_label("The host's token").fill(table.host_token)
    page.keyboard.press("Enter")
    row = page.locator(f'[data-match="{red.match}"]')
    expect(row).to_contain_text("Connect Four: <b>Ann</b> and Yellow")
    host.audit()

    row.get_by_role("button", name="New link").click()
    page.get_by_role("button", name="(Red)").click()
    invite = page.get_by_role("textbox").input_value().partition("invite=")[2]
    assert table.claim(red.match, invite).seat == 1
    page.keyboard.press("Escape")

    row.get_by_role("button", name="End:").click()
    page.get_by_role("button", name="End it").click()
    expect(row).to_have_count(0)
    page.get_by_role("radio").last.check()
    expect(row).to_contain_text("host ended this match")
    row.get_by_role("button", name="Delete:").click()
    page.get_by_role("button", name="Delete it").click()
    expect(row).to_have_count(0)
    assert code_of(red.spectator.get()) == (404, "not_found")


def test_the_passphrase_is_asked_for_once(screens, tmp_path):
    with Table(tmp_path, "--passphrase", "öppna dig") as table:
        visitor = screens(table).go("#/learn/icbm")
        page = visitor.page
        for typed in ("sesame", "Öppna dig"):
            page.get_by_role("textbox", name="Passphrase").fill(typed)
            page.keyboard.press("Enter")
            if typed == "sesame":
                expect(page.get_by_role("alert").filter(has_text="not it")).to_be_visible()
        expect(page.locator(".stage")).to_be_visible()
        with page.expect_response("**/api/matches") as made:
            visitor.go("#/learn/airships")
        assert made.value.status == 200
        visitor.forgive("401")
        page.close()
