import os

import pytest
from hypothesis import HealthCheck, settings
from platformdirs import user_cache_path

from wartable.engine.building import BUILD

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart():
    """A run that is meant for one build must not quietly test the other."""
    assert os.environ.get("WARTABLE_EXPECT", BUILD) == BUILD, f"the rules are {BUILD}"


@pytest.fixture(autouse=True, scope="session")
def folders_of_nobody(tmp_path_factory):
    """Keep caches and saved games out of the folders of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UV_CACHE_DIR", os.environ.get("UV_CACHE_DIR", str(user_cache_path("uv"))))
        for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name.lower())))
        yield
