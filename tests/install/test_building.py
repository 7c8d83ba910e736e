"""How a wheel is built: the choice of compiler, the cache, and games from outside."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.packaging import backend, extensions
from tools.packaging.compilers import Zig
from tools.packaging.outside_games import outside_projects

RULES = """# wartable: compiled
from toy.numbers import GOAL

def goal() -> int:
    return GOAL
"""
PROJECT = '[project.entry-points."wartable.games"]\n{} = "toy:ENTRY"\n'


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A package with a compiled module, one that it imports, and one that it does not."""
    package = tmp_path / "toy"
    package.mkdir()
    files = {"__init__": "", "rules": RULES, "art": ""}
    files["numbers"] = "from typing import Final\nGOAL: Final = 100\n"
    for name, text in files.items():
        (package / f"{name}.py").write_text(text)
    monkeypatch.chdir(tmp_path)
    return Path("toy")


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.delenv("WARTABLE_PURE", raising=False)
    for variable in ("CC", "LDSHARED"):
        monkeypatch.setenv(variable, "there-is-no-compiler")
    monkeypatch.setattr(backend.build_meta, "get_requires_for_build_wheel", lambda _: [])


class Counter:
    name, runs = "counter", 0

    def compile(self, extensions, out):
        self.runs += 1


@pytest.mark.slow
def test_the_rules_are_compiled_again_only_when_their_c_would_change(toy, tmp_path_factory):
    compiler, cache = Counter(), tmp_path_factory.mktemp("cache")

    def runs_after(name, text):
        """How often the compiler has run, and whether mypyc ran this time."""
        (toy / name).write_text(text)
        scratch = tmp_path_factory.mktemp("scratch")
        extensions.build([toy], compiler, cache, scratch)
        return compiler.runs, (scratch / "c").exists()

    assert runs_after("page.css", "") == (1, True)
    assert runs_after("page.css", "svg { fill: red }") == (1, False)
    assert runs_after("art.py", "SIZE = 2") == (1, False)
    assert runs_after("numbers.py", "from typing import Final\nGOAL: Final = 100\n#") == (1, True)
    assert runs_after("numbers.py", "from typing import Final\nGOAL: Final = 50\n") == (2, True)


@pytest.mark.slow
def test_zig_is_asked_for_only_where_no_compiler_works(no_compiler, monkeypatch):
    assert backend.get_requires_for_build_wheel() == [backend.ZIG]
    for variable in ("CC", "LDSHARED"):
        monkeypatch.delenv(variable)
    assert backend.get_requires_for_build_wheel() == []


@pytest.mark.slow
def test_zig_compiles_with_no_other_compiler_to_be_found(toy, no_compiler, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    (toy / "art.py").write_text("# wartable: compiled\n")
    (tmp_path / "wartable").mkdir()  # The home of the shared library.
    (tmp_path / "wartable" / "__init__.py").touch()
    built = extensions.build([toy], Zig(), tmp_path / "cache", tmp_path / "scratch")
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    script = "import toy.rules as rules; print(rules.goal(), type(rules.goal).__name__)"
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.split() == ["100", "builtin_function_or_method"]


def test_with_no_compiler_at_all_the_rules_stay_interpreted(monkeypatch, tmp_path, capsys):
    monkeypatch.delenv("WARTABLE_PURE", raising=False)
    monkeypatch.setattr(backend, "works", lambda compiler: False)
    assert backend.compile_rules([], tmp_path) is None
    assert "will run interpreted" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[project", "Cannot read"),
        ('[project]\nname = "toy"', "declares no game"),
        (PROJECT.format("icbm"), "that name is taken"),
        (PROJECT.format("toy").replace("toy:", "other:"), "The package other is neither in"),
    ],
)
def test_a_folder_that_holds_no_game_is_refused(toy, monkeypatch, settings, words):
    Path("pyproject.toml").write_text(settings)
    monkeypatch.setenv("WARTABLE_WITH", str(Path.cwd()))
    with pytest.raises(SystemExit, match=words):
        outside_projects()


def test_a_game_brings_its_files_and_its_dependencies_but_wartable(toy, monkeypatch):
    needs = '[project]\ndependencies = ["wartable>=0.1", "wartable-dice"]\n'
    Path("pyproject.toml").write_text(needs + PROJECT.format("toy"), "utf-8-sig")
    (toy / "rules.md").touch()
    (toy / "rules.cpython-311-x86_64-linux-gnu.so").touch()
    monkeypatch.setenv("WARTABLE_WITH", str(Path.cwd()))
    [project] = outside_projects()
    assert project.requirements == ["wartable-dice"]
    names = [place.name for _, place in project.files()]
    assert names == ["__init__.py", "art.py", "numbers.py", "rules.md", "rules.py"]
