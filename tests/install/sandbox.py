"""A user's folder and Python environment, in which Wartable is installed already.

What a test installs there, such as a game from outside, is seen by no other test.
"""

import os
import re
import subprocess
import sysconfig
import venv
from pathlib import Path

from tools.dev.environments import program


class Sandbox:
    def __init__(self, root):
        self.folder = root / "work"
        self.folder.mkdir(parents=True)
        environment = root / "venv"
        venv.create(environment, symlinks=os.name != "nt")
        self.python = program(environment, "python")
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
        ours = f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})\n"
        (self.packages / "ours.pth").write_text(ours, encoding="utf-8")
        self.variables = os.environ | {
            "PATH": f"{self.python.parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(root / "cache"),
            "XDG_DATA_HOME": str(root / "data"),
            "COLUMNS": "100",
            "NO_COLOR": "1",
            "PYTHONUTF8": "1",
            "PIP_NO_INDEX": "1",
            "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backwards: 0 turns isolation off
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        }

    @property
    def import_path(self):
        """A PYTHONPATH that shows the tests' own interpreter what is installed here."""
        return os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(self.packages)]))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def run(self, command, typed="", status=0):
        """All that a shell command prints. It must end with `status`."""
        done = subprocess.run(
            through_python(command),
            shell=True,
            cwd=self.folder,
            env=self.variables,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=900,
        )
        assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout}"
        return done.stdout


def through_python(command):
    """The sandbox has no scripts of its own, so `wartable` becomes `python -m wartable`."""
    return re.sub(r"(^|\| |&& )(wartable|pip) ", r"\1python -m \2 ", command)
