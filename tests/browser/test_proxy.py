"""The manual's set-up for nginx, run for real on loopback, with TLS and under a sub-path."""

import re
import socket
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tests.serving import PATIENCE, Table, until
from tools.dev.environments import ROOT

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs" / "hosting.md").read_text("utf-8")
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path spool; proxy_temp_path spool;
    fastcgi_temp_path spool; uwsgi_temp_path spool; scgi_temp_path spool;
    server { listen 127.0.0.1:%d ssl; ssl_certificate cert; ssl_certificate_key key; %s }
}
"""
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out cert"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, location):
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(CONFIGURATION % (port, location))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            until(lambda: proxy.poll() is not None or is_listening(port))
            yield
        finally:
            proxy.kill()


def test_a_game_is_played_through_nginx(screens, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    origin = f"https://127.0.0.1:{port}"
    with Table(tmp_path / "table", "--public-url", f"{origin}/games") as table:
        location = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
        location = location.replace("8420", str(table.port))
        with nginx(tmp_path, port, location):
            screen = screens(SimpleNamespace(url=origin), ignore_https_errors=True)
            asked = []
            screen.page.on("request", lambda request: asked.append(request.url))
            made = table.create("airships", ["human"] * 2, options={"players": 2})
            first = table.claim(made["id"], made["invites"][0])
            screen.go(f"{origin}/games#/match/{made['id']}?invite={made['invites'][1]}")
            screen.page.get_by_role("textbox").fill("Bo")
            screen.page.keyboard.press("Enter")
            screen.sees("Bo", ".players")
            first.play("pass")
            screen.press("pass")
            first.wait(lambda state: state["version"] == 2)
            assert {url.startswith((f"{origin}/games", "data:")) for url in asked} == {True}

            with httpx.Client(
                base_url=f"{origin}/games", timeout=PATIENCE, verify=False, trust_env=False
            ) as web:
                assert web.get("/api/table").json()["address"] == f"{origin}/games/"
                for path in ("/healthz", "/docs", "/games/icbm/page.js"):
                    assert web.get(path).status_code == 200
                record = 'game = "icbm"\n' + "# a long comment\n" * 70_000
                assert web.post("/api/records", content=record).status_code == 200
            screen.page.close()
