import pytest

from tests.serving import Table


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    """A table with its default limits, shared by the tests that leave it running."""
    with Table(tmp_path_factory.mktemp("table")) as running:
        yield running
        assert "Traceback" not in running.log.read_text("utf-8")


@pytest.fixture
def pair(table):
    """Red and Yellow, at the start of Connect Four."""
    return table.match("connect_four", ["human", "human"])
