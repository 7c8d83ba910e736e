"""What `./run` does: finds a command in this folder, sets up what it lacks, and starts it."""

import ast
import os
import subprocess
import sys

from tools.workshop import COMPILED, DEVELOPMENT, ROOT, program, set_up_compiled


def commands() -> dict[str, str]:
    """Each module here that can be run, with the first line of its docstring."""
    texts = {path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("tools/*.py"))}
    return {
        name: (ast.get_docstring(ast.parse(text)) or "").partition("\n")[0]
        for name, text in texts.items()
        if '\nif __name__ == "__main__":' in text
    }


def main() -> None:
    name, *arguments = sys.argv[1:] or ["--help"]
    if name not in commands():
        print("Usage: ./run NAME [--help], where NAME is one of these:\n")
        for known, summary in commands().items():
            print(f"  {known:20} {summary}")
        sys.exit(0 if name in ("-h", "--help") else 2)
    set_up_compiled()
    command = [str(program(DEVELOPMENT, "python")), "-m", f"tools.{name}", *arguments]
    path = os.pathsep.join([str(COMPILED), str(ROOT)])
    sys.exit(subprocess.call(command, env=os.environ | {"PYTHONPATH": path}))
