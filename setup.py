"""Adds to the package what pyproject.toml cannot name: compiled rules, and games from outside.

An editable install is never compiled, because an extension beside its source would hide every
edit. See tools/packaging.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

from tools.packaging.backend import compile_rules
from tools.packaging.outside_games import GROUP, outside_projects

OUTSIDE = [] if "sdist" in sys.argv else outside_projects()


class Wartable(Distribution):
    def parse_config_files(self: Any, *arguments: Any, **named: Any) -> None:
        super().parse_config_files(*arguments, **named)
        for project in OUTSIDE:
            games = [f"{name} = {target}" for name, target in project.entry_points.items()]
            self.entry_points[GROUP] = [*self.entry_points[GROUP], *games]
            self.install_requires += project.requirements
            self.metadata.install_requires = self.install_requires

    def has_ext_modules(self) -> bool:
        return compiled is not None


class AddFiles(build_py):
    def run(self) -> None:
        super().run()
        for project in OUTSIDE:
            for path, place in project.files():
                Path(self.build_lib, place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, Path(self.build_lib, place))
        if compiled:
            shutil.copytree(compiled, self.build_lib, dirs_exist_ok=True)


# Building in a fresh folder keeps the files of one build out of the next.
with tempfile.TemporaryDirectory() as folder:
    is_wheel = "bdist_wheel" in sys.argv
    compiled = compile_rules(OUTSIDE, Path(folder)) if is_wheel else None
    options = {"build": {"build_base": str(Path(folder, "build"))}}
    if is_wheel:
        # An editable install reads src/wartable.egg-info, which must not list outside games.
        options["egg_info"] = {"egg_base": folder}
    setup(distclass=Wartable, cmdclass={"build_py": AddFiles}, options=options)
