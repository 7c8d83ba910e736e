"""A plain install stays small."""

import tomllib
from importlib import metadata

from packaging.requirements import Requirement

from tools.dev.environments import ROOT

MOST_MEGABYTES = 260
COMPILED_MODULES = 15_000_000
"""An allowance for Wartable's own, which an editable install lacks."""


def needed(requirements, extras=("",)):
    """The installed distributions that these requirements bring, by name."""
    found = {}
    for wanted in map(Requirement, requirements):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": each}) for each in extras):
            installed = metadata.distribution(wanted.name)
            found |= {
                installed.name: installed,
                **needed(installed.requires or (), ("", *wanted.extras)),
            }
    return found


def test_a_plain_install_is_under_260_megabytes():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    sizes = {
        name: sum(file.size or 0 for file in installed.files)
        for name, installed in needed(project["dependencies"]).items()
    }
    own = (path for path in (ROOT / "src").rglob("*") if path.is_file() and path.suffix != ".pyc")
    sizes["wartable"] = sum(path.stat().st_size for path in own) + COMPILED_MODULES
    assert sum(sizes.values()) < MOST_MEGABYTES * 10**6, sizes
