import os

from hypothesis import HealthCheck, settings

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
    from wartable.engine import state

    running = "interpreted" if state.__file__.endswith(".py") else "compiled"
    assert os.environ.get("WARTABLE_EXPECT", running) == running, f"the rules are {running}"
