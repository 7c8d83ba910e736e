"""When a notice is sent, and what it says."""

import pytest

from tests.devices import Device
from tests.serving import Table, Viewer, body_of

pytestmark = pytest.mark.slow


def said(inbox):
    notice = inbox.next()
    return f"{notice['title']}: {notice['body']}"


def test_a_move_a_question_a_result_and_a_rematch_reach_each_device(table, service):
    red, yellow = table.match("connect_four", ["human"] * 2, clock={"seconds": 259_200})
    red.post("/name", name="Zoë <b>")
    phone = Device(table, yellow)
    inbox, second = phone.subscribe(service), phone.linked().subscribe(service)
    red.play("drop 1")
    your_move = "Your move in Connect Four: Against Zoë <b>. You have 3 days left."
    assert said(inbox) == said(second) == your_move
    red.post("/draw")
    assert said(inbox) == "A question in Connect Four: Zoë <b> offers a draw."
    red.post("/resign")
    assert said(inbox).startswith("You won at Connect Four: Against Zoë <b>. Yellow wins")
    rematch = body_of(red.post("/rematch"))["id"]
    notice = inbox.next()
    assert (notice["title"], notice["match"]) == ("A rematch of Connect Four is waiting", rematch)


def test_a_player_hears_that_a_new_link_is_asked_for_their_seat(table, service):
    made = table.create("connect_four", ["human"] * 2)
    red = table.claim(made["id"], made["invites"][0])
    red.play("drop 1")
    inbox = Device(table, red).subscribe(service)
    Viewer(table, red.match, made["organiser"]).post("/links", seat=1)
    assert "A new link was asked" in said(inbox)


def test_a_clock_about_to_run_out_is_urgent_and_a_subscription_outlasts_a_kill(tmp_path, service):
    with Table(tmp_path, *service.flags, "--limit", "absent_seconds=1", env=service.env) as table:
        phone, made = (
            Device(table),
            table.create("connect_four", ["human"] * 2, clock={"seconds": 5}),
        )
        inbox = phone.subscribe(service)
        table.restart()
        phone.share(table.claim(made["id"], made["invites"][0]))
        table.claim(made["id"], made["invites"][1])
        # Should a starved machine let the clock run out first, Red's next turn brings another.
        while (notice := inbox.next())["kind"] != "clock":
            pass
    assert notice["title"] == "Time is running out in Connect Four"
    assert inbox.last.headers["Urgency"] == "high" and int(inbox.last.headers["TTL"]) <= 3


def test_no_notice_goes_to_a_device_that_is_switched_off_or_cut_off(table, service, pair):
    phone = Device(table, pair[1])
    off, lost = phone.linked(), phone.linked()
    silent = off.subscribe(service), lost.subscribe(service)
    inbox = phone.subscribe(service)
    body_of(off.ask("DELETE", "/subscription"))
    body_of(phone.cut_off(lost))
    pair[0].play("drop 1")
    inbox.next()
    pair[0].post("/resign")
    assert inbox.next()["kind"] == "result" and all(each.pushes.empty() for each in silent)


def test_a_player_who_is_looking_is_not_told(table, service, pair):
    red, yellow = pair
    phone = Device(table, yellow)
    inbox = phone.subscribe(service)
    inbox.answers.append((503, {"Retry-After": "1"}))
    inbox.may_answer.clear()  # Holds the queue, so that the test need not race the table.
    phone.ask("POST", "/subscription/test")
    inbox.next()
    red.play("drop 1")
    body_of(yellow.post("/seen"))
    red.post("/draw")
    inbox.may_answer.set()
    assert {inbox.next()["kind"], inbox.next()["kind"]} == {"test", "proposal"}


def test_secret_moves_change_neither_what_a_rival_is_told_nor_when(table, service):
    told = []
    for *hidden, last in (["item", "d6 1"], ["item", "d6 2"], ["item", "d6 3", "crew dfn"]):
        red, blue = table.match("airships", ["human"] * 2, options={"players": 2}, dice="real")
        phone = Device(table, blue)
        inbox = phone.subscribe(service)
        red.play(*hidden)
        phone.ask("POST", "/subscription/test")
        assert inbox.next()["kind"] == "test"
        red.play(last)
        told.append((said(inbox), len(inbox.last.body), inbox.last.headers["TTL"]))
        red.post("/resign")
        assert inbox.next()["kind"] == "result", "the turn brought one notice and no more"
    assert len(set(told)) == 1
