import pytest

from tests.push_service import PushService
from tests.serving import Table


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="session")
def table(tmp_path_factory, service):
    """A table that may send to the mock, and waits only a second for a player who is present."""
    flags = [*service.flags, "--push-contact", "host@example.org", "--limit", "notice_seconds=1"]
    with Table(tmp_path_factory.mktemp("table"), *flags, env=service.env) as running:
        yield running
        assert "Traceback" not in running.log.read_text("utf-8")
